//! Places a connected graph, in units of one edge's length.
//!
//! Stress majorization makes distances on the page follow distances in the graph. It starts from several
//! seeded places, then moves single vertices to undo crossings, and the tidiest result wins.

use fastrand::Rng;

use crate::render::picture::point::{Point, bounds, segments_cross};

/// The least room between two vertices, and between a vertex and an edge that passes it.
const VERTEX_ROOM: f64 = 0.7;
const EDGE_ROOM: f64 = 0.38;
/// What one crossing costs, against the stress of a stretched edge.
const CROSSING: f64 = 0.7;
/// Roughly the steps of arithmetic that one graph may take; larger graphs get fewer tries.
const BUDGET: usize = 4_000_000;
const ROUNDS: usize = 60;
const PATH_ROW: usize = 7;

struct Graph {
    hops: Vec<Vec<f64>>,
    edges: Vec<(usize, usize)>,
}

/// `hops` holds the fewest edges between each two vertices.
pub fn place(hops: Vec<Vec<f64>>) -> Vec<Point> {
    let count = hops.len();
    if let Some(from_end) = hops.iter().find(|row| row.contains(&(count as f64 - 1.0))) {
        return from_end.iter().map(|&step| along_path(step as usize)).collect();
    }
    let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    let graph = Graph { edges: pairs.filter(|&(a, b)| hops[a][b] == 1.0).collect(), hops };
    let edges = graph.edges.len();
    let tries = (BUDGET / (4 * ROUNDS * count * count)).clamp(2, 10);
    let cost_of_a_move = (2 * edges / count + 1) * (edges + count) + edges + count;
    let moves = (BUDGET / tries / cost_of_a_move).min(150 * count);
    let mut rng = Rng::with_seed(1);
    let attempts = (0..tries).map(|_| {
        let mut places: Vec<Point> = (0..count).map(|_| jitter(&mut rng) * count as f64).collect();
        (0..ROUNDS).for_each(|_| graph.relax(&mut places));
        graph.untangle(&mut places, moves, &mut rng);
        ((0..count).map(|vertex| graph.cost(vertex, &places)).sum::<f64>(), places)
    });
    let mut places = attempts.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1;
    graph.spread(&mut places);
    graph.turn(&places)
}

/// A graph that is one path runs straight, and turns back at the end of each row.
fn along_path(step: usize) -> Point {
    let (row, column) = (step / PATH_ROW, step % PATH_ROW);
    Point::new(if row % 2 == 0 { column } else { PATH_ROW - 1 - column } as f64, row as f64)
}

fn jitter(rng: &mut Rng) -> Point {
    Point::new(rng.f64() - 0.5, rng.f64() - 0.5) * 2.0
}

impl Graph {
    fn others(&self, vertex: usize) -> impl Iterator<Item = (usize, f64)> {
        self.hops[vertex].iter().copied().enumerate().filter(move |(other, _)| *other != vertex)
    }

    /// Where all the others would have a vertex be, with near ones counting most.
    fn wanted_place(&self, vertex: usize, places: &[Point]) -> Point {
        let (mut sum, mut total) = (Point::default(), 0.0);
        for (other, hops) in self.others(vertex) {
            let weight = 1.0 / (hops * hops);
            sum = sum + (places[other] + (places[vertex] - places[other]).unit() * hops) * weight;
            total += weight;
        }
        sum * (1.0 / total)
    }

    fn relax(&self, places: &mut [Point]) {
        for vertex in 0..places.len() {
            // Overshooting converges in far fewer rounds.
            places[vertex] = places[vertex].toward(self.wanted_place(vertex, places), 1.6);
        }
    }

    fn untangle(&self, places: &mut [Point], moves: usize, rng: &mut Rng) {
        if (0..places.len()).all(|vertex| self.clutter(vertex, places) == 0.0) {
            return;
        }
        for step in 0..moves {
            let vertex = step % places.len();
            let (before, cost) = (places[vertex], self.cost(vertex, places));
            let wanted = self.wanted_place(vertex, places);
            places[vertex] = match rng.u8(..4) {
                0 => before.toward(wanted, rng.f64()),
                1 => before + jitter(rng) * 0.15,
                2 => before + jitter(rng) * 0.5,
                _ => before + jitter(rng) * 2.0,
            };
            if self.cost(vertex, places) >= cost {
                places[vertex] = before;
            }
        }
    }

    fn cost(&self, vertex: usize, places: &[Point]) -> f64 {
        let strain = |(other, hops): (usize, f64)| places[vertex].distance(places[other]) / hops - 1.0;
        let stress: f64 = self.others(vertex).map(strain).map(|strain| strain * strain).sum();
        stress + self.clutter(vertex, places)
    }

    /// The crossings and near misses that a vertex and its edges take part in.
    fn clutter(&self, vertex: usize, places: &[Point]) -> f64 {
        let lack = |distance: f64, room: f64| (1.0 - distance / room).max(0.0) * 5.0;
        let at = places[vertex];
        let far_edges = || self.edges.iter().filter(|&&(a, b)| a != vertex && b != vertex);
        let mut clutter: f64 =
            far_edges().map(|&(a, b)| lack(at.distance_to_segment(places[a], places[b]), EDGE_ROOM)).sum();
        for (other, hops) in self.others(vertex) {
            clutter += lack(at.distance(places[other]), VERTEX_ROOM);
            if hops == 1.0 {
                let crossed = far_edges().filter(|&&(a, b)| {
                    a != other && b != other && segments_cross((at, places[other]), (places[a], places[b]))
                });
                clutter += CROSSING * crossed.count() as f64;
                let passed = self.others(vertex).filter(|(third, _)| *third != other);
                let distances = passed.map(|(third, _)| places[third].distance_to_segment(at, places[other]));
                clutter += distances.map(|distance| lack(distance, EDGE_ROOM)).sum::<f64>();
            }
        }
        clutter
    }

    /// Enlarges a crowded graph until its vertices and its shortest edge have room.
    fn spread(&self, places: &mut [Point]) {
        let room = |hops: f64| if hops == 1.0 { 0.85 } else { VERTEX_ROOM * 0.9 };
        let pairs = (0..places.len()).flat_map(|a| self.others(a).map(move |(b, hops)| (a, b, hops)));
        let factor = pairs.map(|(a, b, hops)| room(hops) / places[a].distance(places[b])).fold(1.0, f64::max);
        places.iter_mut().for_each(|place| *place = *place * factor.min(2.5));
    }

    /// Turns the graph to lie flat, with its first vertex at the left and its second near the top.
    fn turn(&self, places: &[Point]) -> Vec<Point> {
        let along = |axis: Point| places.iter().map(move |p| Point::new(p.dot(axis), p.dot(axis.normal())));
        let height = |axis: Point| {
            let (min, max) = bounds(along(axis));
            let level = self.edges.iter().map(|&(a, b)| (places[a] - places[b]).unit().dot(axis).abs());
            let square = level.filter(|cosine| !(0.02..0.9998).contains(cosine)).count();
            (max.y - min.y) * (1.0 - 0.15 * square as f64 / self.edges.len() as f64)
        };
        let pairs = (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let axes =
            pairs.take(500).chain(self.edges.iter().copied()).map(|(a, b)| (places[a] - places[b]).unit());
        let axis =
            axes.map(|axis| (height(axis), axis)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1;
        let (min, max) = bounds(along(axis));
        let centred: Vec<Point> = along(axis).map(|place| place - min.toward(max, 0.5)).collect();
        let flip = |side: f64| if side > 0.0 { -1.0 } else { 1.0 };
        let (x, y) = (flip(centred[0].x), flip(centred[1].y));
        centred.into_iter().map(|place| Point::new(place.x * x, place.y * y)).collect()
    }
}
