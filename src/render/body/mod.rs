//! A note's tree to the HTML inside its `<article>`.

use super::context::TocEntry;
use super::math::Typesetter;
use crate::diagnostic::Diagnostic;
use crate::markdown::{self, Node};
use crate::measure::Growth;
use crate::note::Note;
use crate::site::Link;
use crate::verify::Marks;

pub struct Input<'a> {
    pub note: &'a Note,
    /// Where each of the document's references leads.
    pub links: &'a [Link],
    pub marks: &'a Marks,
    pub growth: &'a [Growth],
    pub typesetter: &'a Typesetter,
    /// The index in `document.nodes` of the heading that serves as the page's title.
    pub title_heading: Option<usize>,
}

#[derive(Default)]
pub struct Body {
    /// The title heading as a whole `<h1>`, with its ids. It is left out of `html` and `toc`.
    pub heading: Option<String>,
    pub html: String,
    pub toc: Vec<TocEntry>,
    pub has_math: bool,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn render(input: &Input) -> Body {
    // PENDING
    let html = super::html::escape(&markdown::plain_text(&input.note.document.nodes)).into_owned();
    Body { html, ..Body::default() }
}

/// Inline nodes as HTML that may stand inside a link: math and code stay, links and ids go.
pub fn label(nodes: &[Node], _typesetter: &Typesetter, _diagnostics: &mut Vec<Diagnostic>) -> String {
    super::html::escape(&markdown::plain_text(nodes)).into_owned() // PENDING
}
