//! Mends the layout's routes: it pinches loops, and lays edges between the same neighbours on one line.

use std::collections::BTreeMap;

use super::arrange::Placed;
use super::canvas::Route;
use super::read::Diagram;

const PARALLEL_GAP: f64 = 10.0;
const LEAST_LOOP: f64 = 16.0;

pub fn mend(routes: &mut [Route], diagram: &Diagram, nodes: &[Placed]) {
    let mut bundles: BTreeMap<(usize, usize), Vec<&mut Route>> = BTreeMap::new();
    for route in routes {
        let (from, to, _) = &diagram.edges[route.edge];
        if from.0 == to.0 {
            round_loop(route, &nodes[from.0]);
        } else if route.points.len() == 4 && from.1.is_none() && to.1.is_none() {
            bundles.entry((from.0.min(to.0), from.0.max(to.0))).or_default().push(route);
        }
    }
    for ((low, high), bundle) in bundles {
        let (across, middle) = ((nodes[high].centre - nodes[low].centre).unit().normal(), bundle.len() - 1);
        let gap = PARALLEL_GAP.min(3.0 * PARALLEL_GAP / bundle.len() as f64);
        for (rank, route) in bundle.into_iter().enumerate() {
            let aside = across * ((rank as f64 - middle as f64 / 2.0) * gap);
            for (point, share) in route.points.iter_mut().zip([0.9, 2.2, 2.2, 0.9]) {
                *point = *point + aside * share;
            }
        }
    }
}

fn round_loop(route: &mut Route, node: &Placed) {
    let rim = route.points[0];
    let out = (rim - node.centre).unit();
    let height = rim.distance(route.points[3]).max(LEAST_LOOP);
    let half = [(-1.5, 7.0), (0.35 * height, 13.0), (height, 15.0)];
    let other_half = half.into_iter().rev().map(|(up, aside)| (up, -aside));
    let outline = half.into_iter().chain([(height, 0.0)]).chain(other_half);
    route.points = outline.map(|(up, aside)| rim + out * up + out.normal() * aside).collect();
}
