//! What graphs and trees share: a list of edges as judges write it, and the look of vertices and weights.

use super::svg::{Svg, Text, text_width};
use super::{Line, Misfit, Point};

pub const EDGE_COLOUR: &str = "var(--muted)";
pub const EDGE_STYLE: &str = "stroke:var(--muted);stroke-width:1.5";
const VERTEX_STYLE: &str =
    "fill:color-mix(in srgb,var(--accent) 12%,var(--background));stroke:var(--accent);stroke-width:1.5";
const VERTEX_TEXT: Text = Text::new(14.0, "font-weight:600");
const WEIGHT_TEXT: Text = Text::new(12.5, "");
/// For a vertex's name, a value or a weight.
const MAX_LABEL_CHARS: usize = 24;

#[derive(Clone, Copy, Debug)]
pub struct Edge<'a> {
    pub from: usize,
    pub to: usize,
    /// Whatever follows the two ends: a weight, or a capacity and a cost.
    pub weights: &'a [&'a str],
}

impl Edge<'_> {
    pub fn label(&self) -> Option<String> {
        (!self.weights.is_empty()).then(|| self.weights.join(" / "))
    }
}

pub struct EdgeList<'a> {
    pub names: Vec<String>,
    pub edges: Vec<Edge<'a>>,
}

/// Reads one edge a line. Vertices count from 0 if an edge says 0, else from 1, unless they have names.
pub fn read<'a>(lines: &'a [Line<'a>], vertices: usize) -> Result<EdgeList<'a>, Misfit> {
    for line in lines {
        if !(2..=4).contains(&line.words.len()) {
            return Err(Misfit::at(line.index, "this line is no edge"));
        }
        if line.words.len() != lines[0].words.len() {
            return Err(Misfit::at(line.index, "this edge has other fields than the first one"));
        }
        check_labels(&line.words)?;
    }
    let ends = || lines.iter().flat_map(|line| &line.words[..2]);
    let is_named = !lines.is_empty() && ends().all(|end| end.parse::<i64>().is_err());
    let base = usize::from(!ends().any(|end| end.parse() == Ok(0)));
    let mut names: Vec<String> = Vec::new();
    if !is_named {
        names.extend((base..base + vertices).map(|number| number.to_string()));
    }
    let mut edges = Vec::new();
    for line in lines {
        let mut vertex = |word: &str| {
            if is_named && names.len() < vertices && !names.iter().any(|name| name == word) {
                names.push(word.to_owned());
            }
            let found = match word.parse::<usize>() {
                Ok(number) => Some(number - base).filter(|&index| index < vertices),
                Err(_) => names.iter().position(|name| name == word),
            };
            let range = if is_named { String::new() } else { format!(", which count from {base}") };
            found.ok_or_else(|| {
                Misfit::at(line.index, format!("`{word}` is not among the {vertices} vertices{range}"))
            })
        };
        edges.push(Edge {
            from: vertex(line.words[0])?,
            to: vertex(line.words[1])?,
            weights: &line.words[2..],
        });
    }
    names.resize(vertices, String::new());
    Ok(EdgeList { names, edges })
}

pub fn check_labels(labels: &[&str]) -> Result<(), Misfit> {
    let longest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    Misfit::unless_within(longest, MAX_LABEL_CHARS, "characters in a label")
}

/// One radius that holds each of these labels.
pub fn radius(labels: &[String]) -> f64 {
    labels.iter().map(|label| text_width(label, VERTEX_TEXT.size) / 2.0 + 5.0).fold(16.0, f64::max)
}

pub fn draw_vertex(svg: &mut Svg, at: Point, radius: f64, label: &str) {
    svg.circle(at, radius, VERTEX_STYLE);
    svg.text(at, label, VERTEX_TEXT);
}

pub fn weight_size(label: &str) -> Point {
    Point::new((text_width(label, WEIGHT_TEXT.size) + 8.0).max(17.0), 17.0)
}

/// A weight sits on its edge, so there is no doubt whose it is.
pub fn draw_weight(svg: &mut Svg, at: Point, label: &str) {
    svg.rectangle(at, weight_size(label), 5.0, "fill:var(--background);stroke:var(--border)");
    svg.text(at, label, WEIGHT_TEXT);
}
