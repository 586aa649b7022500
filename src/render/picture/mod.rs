//! Grids, graphs, trees and diagrams as SVG.

mod dot;
mod edges;
mod graph;
mod grid;
mod point;
mod svg;
mod tree;

use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::CodeBlock;
use crate::note::checks::View;
pub(super) use point::Point;
pub(super) use svg::{Svg, Text};

/// The longest text that is drawn.
const MAX_BYTES: usize = 64 << 10;

/// One `<svg class="picture" role="img">`, coloured by `currentColor` and the theme's variables.
pub fn draw(view: View, block: &CodeBlock) -> Result<String, Diagnostic> {
    draw_text(view, &block.code.text).map_err(|misfit| {
        let line = misfit.line.and_then(|line| block.code.span_of_line(line as u32));
        let (what, help) = match view {
            View::Grid => ("a grid", "a grid is rows of equal length, after an optional line with its size"),
            View::Graph { .. } => ("a graph", "a graph is a line `n m`, then m lines `u v` or `u v weight`"),
            View::Tree => {
                ("a tree", "a tree is a line `n`, optionally a line of values, then n-1 lines `u v`")
            }
            View::Diagram => ("a diagram", "a diagram reads like `digraph { a -> b }`"),
        };
        let help = match view {
            View::Diagram if misfit.too_large => "draw less, or mark the fence `ignore` to show its text",
            _ if misfit.too_large => "draw a smaller sample, or remove `view`",
            _ => help,
        };
        let message = format!("this is not drawn as {what}: {}", misfit.reason);
        Diagnostic::new(Code::BadPicture, line.unwrap_or_else(|| block.span.clone()), message).help(help)
    })
}

fn draw_text(view: View, text: &str) -> Result<String, Misfit> {
    Misfit::unless_within(text.len(), MAX_BYTES, "bytes")?;
    match view {
        View::Grid => grid::draw(text),
        View::Graph { directed } => graph::draw(text, directed),
        View::Tree => tree::draw(text),
        View::Diagram => dot::draw(text),
    }
}

/// Why a text cannot be drawn.
#[derive(Debug)]
struct Misfit {
    /// Counted from 0.
    line: Option<usize>,
    reason: String,
    too_large: bool,
}

impl Misfit {
    fn new(reason: impl Into<String>) -> Self {
        Self { line: None, reason: reason.into(), too_large: false }
    }

    fn at(line: usize, reason: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new(reason) }
    }

    fn unless_within(count: usize, limit: usize, things: &str) -> Result<(), Self> {
        if count <= limit {
            return Ok(());
        }
        Err(Self { too_large: true, ..Self::new(format!("it has more than the limit of {limit} {things}")) })
    }
}

/// A line that is not blank.
struct Line<'a> {
    /// Counted from 0, with the blank lines.
    index: usize,
    text: &'a str,
    words: Vec<&'a str>,
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let line = |(index, text)| Line {
        index,
        text: str::trim_end(text),
        words: str::split_whitespace(text).collect(),
    };
    text.lines().enumerate().map(line).filter(|line| !line.words.is_empty()).collect()
}

/// `1 edge`, `2 edges`
fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
