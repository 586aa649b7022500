//! `view=graph`: `n m`, then the edges.

mod layout;
mod pack;

use std::collections::BTreeMap;

use super::edges::{self, EDGE_COLOUR, EDGE_STYLE, Edge, EdgeList};
use super::svg::{ARROW_LENGTH, Svg, on_curve};
use super::{Line, Misfit, Point, counted, lines};

const MAX_VERTICES: usize = 100;
const MAX_EDGES: usize = 300;
/// Between the middles of edges that join the same two vertices.
const PARALLEL_GAP: f64 = 26.0;

/// A cubic curve from one vertex's rim to another's.
type Route = [Point; 4];

pub fn draw(text: &str, directed: bool) -> Result<String, Misfit> {
    let lines = lines(text);
    let EdgeList { names, edges } = read(&lines)?;
    let radius = edges::radius(&names);
    let labels: Vec<Option<String>> = edges.iter().map(Edge::label).collect();
    let widest_label = labels.iter().flatten().map(|label| edges::weight_size(label).x).fold(0.0, f64::max);
    // Where many edges cross, their weights need room between the crossings.
    let crowding = (edges.len() as f64 / names.len() as f64 - 1.4).clamp(0.0, 1.0);
    let for_weights = widest_label + if widest_label > 0.0 { 80.0 * crowding } else { 0.0 };
    let edge_length = 2.0 * radius + 40.0 + for_weights + if directed { ARROW_LENGTH } else { 0.0 };
    let links: Vec<(usize, usize)> = edges.iter().map(|edge| (edge.from, edge.to)).collect();
    let places: Vec<Point> = pack::place(names.len(), &links).into_iter().map(|p| p * edge_length).collect();
    let routes = routes(&edges, &places, radius);

    let mut svg = Svg::default();
    for mut route in routes.iter().copied() {
        if directed {
            let direction = (route[3] - on_curve(&route, 0.9)).unit();
            svg.arrowhead(route[3], direction, EDGE_COLOUR);
            route[3] = route[3] - direction * (ARROW_LENGTH * 0.8);
        }
        svg.curve(&route, EDGE_STYLE);
    }
    draw_weights(&mut svg, &labels, &routes, &places, radius);
    names.iter().zip(&places).for_each(|(name, &at)| edges::draw_vertex(&mut svg, at, radius, name));
    let description = format!(
        "{} graph with {} and {}",
        if directed { "A directed" } else { "An undirected" },
        counted(names.len(), "vertex", "vertices"),
        counted(edges.len(), "edge", "edges")
    );
    Ok(svg.finish("picture", &description))
}

/// Lines after the edges, such as queries, are no part of the graph.
fn read<'a>(lines: &'a [Line<'a>]) -> Result<EdgeList<'a>, Misfit> {
    let (header, rest) = lines.split_first().ok_or_else(|| Misfit::new("it is empty"))?;
    let count = |index: usize| header.words.get(index)?.parse::<usize>().ok();
    let (Some(vertices @ 1..), Some(edges)) = (count(0), count(1)) else {
        return Err(Misfit::at(header.index, "this line does not count its vertices and edges"));
    };
    Misfit::unless_within(vertices, MAX_VERTICES, "vertices")?;
    Misfit::unless_within(edges, MAX_EDGES, "edges")?;
    let promised =
        || format!("this line promises {}, and {} follow", counted(edges, "edge", "edges"), rest.len());
    edges::read(rest.get(..edges).ok_or_else(|| Misfit::at(header.index, promised()))?, vertices)
}

fn routes(edges: &[Edge], places: &[Point], radius: f64) -> Vec<Route> {
    let mut bundles: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
    for (index, edge) in edges.iter().enumerate() {
        bundles.entry((edge.from.min(edge.to), edge.from.max(edge.to))).or_default().push(index);
    }
    let mut routes = vec![Route::default(); edges.len()];
    for (&(low, high), bundle) in &bundles {
        for (rank, &index) in bundle.iter().enumerate() {
            let (from, to) = (places[edges[index].from], places[edges[index].to]);
            routes[index] = if low == high {
                loop_route(from, free_side(low, edges, places), radius, rank)
            } else {
                let bend = (rank as f64 - (bundle.len() - 1) as f64 / 2.0) * PARALLEL_GAP;
                let aside = (places[high] - places[low]).unit().normal() * (bend * 1.6);
                let control = from.toward(to, 0.5) + aside;
                let [start, end] = [from, to].map(|centre| centre + (control - centre).unit() * radius);
                [start, start.toward(control, 2.0 / 3.0), end.toward(control, 2.0 / 3.0), end]
            };
        }
    }
    routes
}

/// The direction from a vertex that is farthest from all of its edges.
fn free_side(vertex: usize, edges: &[Edge], places: &[Point]) -> Point {
    let ends = edges.iter().filter(|edge| (edge.from == vertex) != (edge.to == vertex));
    let taken: Vec<Point> =
        ends.map(|edge| (places[edge.from + edge.to - vertex] - places[vertex]).unit()).collect();
    let nearness = |side: &Point| taken.iter().map(|direction| direction.dot(*side)).fold(-1.0, f64::max);
    let sides = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    let sides = sides.into_iter().map(|(x, y)| Point::new(f64::from(x), f64::from(y)).unit());
    sides.min_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or_default()
}

fn loop_route(centre: Point, side: Point, radius: f64, rank: usize) -> Route {
    let [out, back] = [-0.6, 0.6].map(|lean| (side + side.normal() * lean).unit());
    let reach = radius + 42.0 + rank as f64 * 30.0;
    [centre + out * radius, centre + out * reach, centre + back * reach, centre + back * radius]
}

/// Slides each weight along its edge to the first place that is clear, else to the clearest.
fn draw_weights(svg: &mut Svg, labels: &[Option<String>], routes: &[Route], places: &[Point], radius: f64) {
    let mut obstacles: Vec<(Point, f64)> = places.iter().map(|&place| (place, radius + 4.0)).collect();
    for (index, label) in labels.iter().enumerate() {
        let Some(label) = label else { continue };
        let reach = edges::weight_size(label).x / 2.0;
        let crowding = |at: Point| {
            let others = routes.iter().enumerate().filter(|(other, _)| *other != index);
            let to_edges = others.map(|(_, route)| {
                let middle = on_curve(route, 0.5);
                at.distance_to_segment(route[0], middle).min(at.distance_to_segment(middle, route[3]))
            });
            let on_edges: f64 = to_edges.map(|distance| (reach + 3.0 - distance).max(0.0)).sum();
            let overlaps =
                obstacles.iter().map(|(centre, room)| (reach + room - at.distance(*centre)).max(0.0));
            on_edges + 4.0 * overlaps.sum::<f64>()
        };
        let spots =
            [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18].map(|share| on_curve(&routes[index], share));
        let best = spots.into_iter().map(|at| (crowding(at), at)).min_by(|a, b| a.0.total_cmp(&b.0));
        let at = best.unwrap_or_default().1;
        obstacles.push((at, reach + 2.0));
        edges::draw_weight(svg, at, label);
    }
}
