//! Lays out each connected part of a graph, and sets the parts in rows.

use super::layout;
use crate::render::picture::point::{Point, bounds};

/// In edge lengths, as is everything here.
const ROW_WIDTH: f64 = 6.0;
const GAP: f64 = 0.9;

pub fn place(vertices: usize, links: &[(usize, usize)]) -> Vec<Point> {
    let hops = hops(vertices, links);
    let mut places = vec![Point::default(); vertices];
    let mut rows: Vec<Vec<(Vec<usize>, Point)>> = Vec::new();
    let mut row_width = f64::INFINITY;
    for first in (0..vertices).filter(|&vertex| hops[vertex][..vertex].iter().all(|hops| hops.is_infinite()))
    {
        let members: Vec<usize> = (first..vertices).filter(|&other| hops[first][other].is_finite()).collect();
        let part =
            layout::place(members.iter().map(|&a| members.iter().map(|&b| hops[a][b]).collect()).collect());
        let (min, max) = bounds(part.iter().copied());
        let size = max - min;
        if row_width + size.x > ROW_WIDTH {
            rows.push(Vec::new());
            row_width = 0.0;
        }
        members
            .iter()
            .zip(part)
            .for_each(|(&vertex, at)| places[vertex] = at - min + Point::new(row_width, 0.0));
        row_width += size.x + GAP;
        rows.last_mut().into_iter().for_each(|row| row.push((members.clone(), size)));
    }
    let mut top = 0.0;
    for row in rows {
        let height = row.iter().map(|(_, size)| size.y).fold(0.0, f64::max);
        for (members, size) in row {
            members.into_iter().for_each(|vertex| places[vertex].y += top + (height - size.y) / 2.0);
        }
        top += height + GAP;
    }
    places
}

/// The fewest edges between each two vertices, whichever way the edges point.
fn hops(vertices: usize, links: &[(usize, usize)]) -> Vec<Vec<f64>> {
    let mut hops = vec![vec![f64::INFINITY; vertices]; vertices];
    links.iter().for_each(|&(a, b)| (hops[a][b], hops[b][a]) = (1.0, 1.0));
    (0..vertices).for_each(|vertex| hops[vertex][vertex] = 0.0);
    for via in 0..vertices {
        let onward = hops[via].clone();
        for row in &mut hops {
            let there = row[via];
            row.iter_mut().zip(&onward).for_each(|(known, rest)| *known = known.min(there + rest));
        }
    }
    hops
}
