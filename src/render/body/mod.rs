//! A note's tree to the HTML inside its `<article>`.

mod code;
mod containers;
mod element;
mod heading;
mod inline;
mod status;
mod table;

use super::context::TocEntry;
use super::html::{push_attribute, push_text};
use super::math::{NoteMath, Typesetter};
use super::plot;
use crate::diagnostic::Diagnostic;
use crate::markdown::{self, BlockId, Node};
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

/// Most pages fit, so the buffer seldom has to move.
const USUAL_PAGE_BYTES: usize = 32 << 10;

pub fn render(input: &Input) -> Body {
    let mut writer = Writer {
        input,
        out: String::with_capacity(USUAL_PAGE_BYTES),
        math: input.typesetter.for_note(),
        statuses: status::Statuses::new(input),
        outline: heading::Outline::default(),
        inside_tab: false,
        has_math: false,
        diagnostics: Vec::new(),
    };
    let heading = writer.document();
    let Writer { out, outline, has_math, diagnostics, .. } = writer;
    Body { heading, html: out, toc: outline.entries, has_math, diagnostics }
}

/// Inline nodes as HTML that may stand inside a link: math and code stay, links and ids go.
/// Its math may use the macros that the formulas in `body` define.
pub fn label(
    nodes: &[Node],
    body: &[Node],
    typesetter: &Typesetter,
    diagnostics: &mut Vec<Diagnostic>,
) -> String {
    let (mut math, mut faults) = (typesetter.for_note(), Vec::new());
    let html = inline::label(nodes, &mut math, &mut faults);
    if faults.is_empty() {
        return html;
    }
    markdown::walk(body, &mut |node| {
        if let Node::Math(formula) = node {
            math.write(formula, &mut String::new(), &mut faults);
        }
    });
    inline::label(nodes, &mut math, diagnostics)
}

struct Writer<'a> {
    input: &'a Input<'a>,
    out: String,
    math: NoteMath<'a>,
    statuses: status::Statuses<'a>,
    outline: heading::Outline,
    inside_tab: bool,
    has_math: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Writer<'_> {
    /// Writes the whole note with its plots, and returns its title heading apart.
    fn document(&mut self) -> Option<String> {
        let Input { note, growth, title_heading, .. } = *self.input;
        let nodes = &note.document.nodes;
        let mut title = None;
        let mut written = 0;
        for (index, node) in nodes.iter().enumerate() {
            if let Node::Heading(heading) = node
                && title_heading == Some(index)
            {
                self.nodes(&nodes[written..index]);
                written = index + 1;
                title = Some(self.title(heading));
            }
            for growth in growth.iter().filter(|growth| holds_block(node, growth.after)) {
                self.nodes(&nodes[written..index + 1]);
                written = index + 1;
                self.out.push_str(&plot::figure(growth));
            }
        }
        self.nodes(&nodes[written..]);
        title
    }

    fn nodes(&mut self, mut nodes: &[Node]) {
        while let Some(node) = nodes.first() {
            let mut taken = 1;
            match node {
                Node::Text(text) => push_text(&mut self.out, text),
                Node::Code(code) => inline::push_code(&mut self.out, code),
                Node::Math(math) => {
                    self.has_math = true;
                    self.math.write(math, &mut self.out, &mut self.diagnostics);
                }
                Node::Element(element) => self.element(element),
                Node::Heading(heading) => self.heading(heading),
                Node::CodeBlock(_) => taken = self.code_blocks(nodes),
                Node::Tabs(tabs) => self.tabs(tabs),
                Node::Callout(callout) => self.callout(callout),
                Node::Table(table) => self.table(table),
                Node::Claim(claim) => self.claim(claim),
                Node::TrustedHtml(html) => self.out.push_str(html),
            }
            nodes = &nodes[taken..];
        }
    }

    fn wrap(&mut self, open: &str, children: &[Node], close: &str) {
        self.out.push_str(open);
        self.nodes(children);
        self.out.push_str(close);
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.out.extend([" ", name, "=\""]);
        push_attribute(&mut self.out, value);
        self.out.push('"');
    }
}

fn holds_block(node: &Node, id: BlockId) -> bool {
    let mut found = false;
    markdown::walk(std::slice::from_ref(node), &mut |node| {
        found |= matches!(node, Node::CodeBlock(block) if block.id == id);
    });
    found
}

fn is_blank(node: &Node) -> bool {
    matches!(node, Node::Text(text) if text.trim().is_empty())
}
