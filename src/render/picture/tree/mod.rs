//! `view=tree`: a rooted tree, drawn from the top down.

mod read;

use super::edges::{self, EDGE_STYLE};
use super::svg::{Svg, Text, text_width};
use super::{Misfit, Point, counted};
use read::Tree;

const NUMBER_TEXT: Text = Text { anchor: 0.0, ..Text::new(11.0, "fill:var(--muted)") };

/// A subtree's least and greatest place on each of its levels, measured from its root.
type Outline = Vec<(f64, f64)>;

pub fn draw(text: &str) -> Result<String, Misfit> {
    let tree = read::tree(text)?;
    let radius = edges::radius(&tree.labels);
    let widest_weight = tree.weights.iter().flatten().map(|w| edges::weight_size(w).x).fold(0.0, f64::max);
    let widest_number = tree.numbers.iter().map(|n| text_width(n, NUMBER_TEXT.size)).fold(0.0, f64::max);
    let column = (2.0 * radius + 14.0 + 2.0 * widest_number).max(widest_weight * 1.6 + 12.0);
    let mut offsets = vec![0.0; tree.labels.len()];
    arrange(&tree, tree.root, &mut offsets);
    // Wide fans need taller levels, or their edges would graze the vertices below.
    let widest_fan = offsets.iter().map(|offset| offset.abs() * column).fold(0.0, f64::max);
    let level =
        2.0 * radius + (widest_fan / 4.0).clamp(26.0, 90.0) + if widest_weight > 0.0 { 20.0 } else { 0.0 };

    let (mut svg, mut above) = (Svg::default(), Svg::default());
    let mut stack = vec![(tree.root, Point::default())];
    while let Some((vertex, at)) = stack.pop() {
        edges::draw_vertex(&mut above, at, radius, &tree.labels[vertex]);
        if let Some(number) = tree.numbers.get(vertex) {
            // On the side where the edge from its parent does not come in.
            let (side, anchor) = if offsets[vertex] < 0.0 { (-1.0, 1.0) } else { (1.0, 0.0) };
            above.text(
                at + Point::new(side * (radius + 1.0), -radius * 0.7),
                number,
                Text { anchor, ..NUMBER_TEXT },
            );
        }
        for &child in tree.children[vertex].iter().rev().flatten() {
            let below = at + Point::new(offsets[child] * column, level);
            // A shallow edge aims above its child's centre, to pass over the siblings.
            let slope = (below.x - at.x).abs() / level;
            let end = below - Point::new(0.0, radius * (slope - 1.2).clamp(0.0, 0.95));
            svg.polyline(&[at, end], EDGE_STYLE);
            if let Some(weight) = &tree.weights[child] {
                edges::draw_weight(&mut above, at.toward(end, 0.54), weight);
            }
            stack.push((child, below));
        }
    }
    svg.overlay(above);
    let vertices = counted(tree.labels.len(), "vertex", "vertices");
    Ok(svg.finish("picture", &format!("A tree with {vertices} and {} at its root", tree.labels[tree.root])))
}

/// Sets each descendant's offset from its parent, in columns, as tight as their outlines allow.
fn arrange(tree: &Tree, vertex: usize, offsets: &mut [f64]) -> Outline {
    let children = &tree.children[vertex];
    let outline_of =
        |child: &Option<usize>| child.map_or(vec![(0.0, 0.0)], |child| arrange(tree, child, offsets));
    let outlines: Vec<Outline> = children.iter().map(outline_of).collect();
    let mirrored: Vec<Outline> = outlines
        .iter()
        .rev()
        .map(|outline| outline.iter().map(|&(left, right)| (-right, -left)).collect())
        .collect();
    // Packed from both sides and averaged, a small subtree sits evenly between two large ones.
    let from_right = pack(&mirrored);
    let places: Vec<f64> =
        pack(&outlines).iter().zip(from_right.iter().rev()).map(|(a, b)| (a - b) / 2.0).collect();
    let middle = places.first().zip(places.last()).map_or(0.0, |(first, last)| (first + last) / 2.0);
    let mut below = Outline::new();
    for ((child, outline), place) in children.iter().zip(&outlines).zip(places) {
        if let Some(child) = child {
            offsets[*child] = place - middle;
            merge(&mut below, outline, place - middle);
        }
    }
    below.insert(0, (0.0, 0.0));
    below
}

/// The leftmost place for each outline in turn.
fn pack(outlines: &[Outline]) -> Vec<f64> {
    let mut taken = Outline::new();
    let place = |outline: &Outline| {
        let place = taken.iter().zip(outline).map(|(taken, own)| taken.1 + 1.0 - own.0).fold(0.0, f64::max);
        merge(&mut taken, outline, place);
        place
    };
    outlines.iter().map(place).collect()
}

fn merge(into: &mut Outline, outline: &Outline, place: f64) {
    for (depth, (left, right)) in outline.iter().enumerate() {
        match into.get_mut(depth) {
            Some(level) => *level = (level.0.min(left + place), level.1.max(right + place)),
            None => into.push((left + place, right + place)),
        }
    }
}
