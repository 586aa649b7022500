//! What a note says, whichever tool's spelling said it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Span, Spanned};

#[derive(Clone, Debug, Default)]
pub struct Document {
    pub nodes: Vec<Node>,
    /// Every link and image target, indexed by [`Value::Reference`].
    pub references: Vec<Reference>,
    /// Every `id` that the page will hold.
    pub anchors: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub enum Node {
    /// Plain text, not escaped. A soft line break is `\n`.
    Text(String),
    /// A code span.
    Code(String),
    Math(Box<Math>),
    /// Any safe HTML element: paragraphs, lists, links, footnotes and the note's own HTML alike.
    Element(Box<Element>),
    Heading(Box<Heading>),
    CodeBlock(Box<CodeBlock>),
    Tabs(Vec<Tab>),
    Callout(Box<Callout>),
    Table(Box<Table>),
    Claim(Box<Claim>),
    /// Written to the page as it is. Made only under `html = "trusted"`, for scripts and styles.
    TrustedHtml(String),
}

#[derive(Clone, Debug)]
pub struct Math {
    pub tex: String,
    pub display: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Element {
    pub tag: Cow<'static, str>,
    pub attributes: Vec<(Cow<'static, str>, Value)>,
    pub children: Vec<Node>,
}

impl Element {
    pub fn new(tag: impl Into<Cow<'static, str>>) -> Self {
        Self { tag: tag.into(), attributes: Vec::new(), children: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.attributes.push((name.into(), Value::Text(value.into())));
        self
    }

    pub fn text_attribute(&self, wanted: &str) -> Option<&str> {
        self.attributes.iter().find_map(|(name, value)| match value {
            Value::Text(text) if name == wanted => Some(text.as_str()),
            _ => None,
        })
    }

    /// Whether its own attributes keep a browser from showing it.
    pub fn is_hidden(&self) -> bool {
        let style = self.text_attribute("style").unwrap_or_default();
        self.text_attribute("hidden").is_some() || style.replace(' ', "").contains("display:none")
    }

    pub fn around(self, children: Vec<Node>) -> Node {
        Node::Element(Box::new(Self { children, ..self }))
    }
}

#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    /// An index into [`Document::references`].
    Reference(usize),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reference {
    /// As written, with Markdown escapes and entities resolved and any percent-encoding kept.
    pub target: String,
    pub kind: ReferenceKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReferenceKind {
    Link,
    /// An image, a video or anything else that the page loads.
    Image,
    /// `[[Name#Heading]]`: found by name anywhere in the site.
    WikiLink,
    /// `![[name.png]]`
    WikiImage,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub level: u8,
    pub id: String,
    /// Other ids that lead here, such as the one that MkDocs would give.
    pub aliases: Vec<String>,
    pub classes: Vec<String>,
    /// The label that the author chose for the table of contents.
    pub toc_label: Option<Vec<Node>>,
    pub children: Vec<Node>,
}

/// Counts a note's code blocks from 0, in the order of [`walk`]. Tables and claims have counts of their own.
pub type BlockId = usize;

#[derive(Clone, Debug)]
pub struct CodeBlock {
    pub id: BlockId,
    /// The canonical lower-case name: `cpp` for `C++`, `python` for `py`, `input1` for `Input1`.
    pub language: Option<String>,
    pub flags: Vec<Flag>,
    pub code: Listing,
    /// The opening fence, from its first backtick. For a block with no fence, its first line.
    pub span: Span,
    /// The line of the closing fence, in the file of `span`.
    pub closing_line: Option<u32>,
}

/// `name` or `name=value` after a fence's language. The name is in lower case.
#[derive(Clone, Debug)]
pub struct Flag {
    pub name: String,
    pub value: Option<String>,
    pub span: Span,
}

/// Text that knows where each of its lines was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// Empty, or ends with a line break.
    pub text: String,
    /// Ordered by `index`. Each holds until the next one.
    pub origins: Vec<Origin>,
}

/// Line `index` of a listing (from 0) stands at `span`, and the following lines stand below it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub index: u32,
    pub span: Span,
}

impl Listing {
    /// Where line `index` (from 0) was written.
    pub fn span_of_line(&self, index: u32) -> Option<Span> {
        let origin = self.origins[..self.origins.partition_point(|origin| origin.index <= index)].last()?;
        Some(Span { line: origin.span.line + (index - origin.index), ..origin.span.clone() })
    }

    pub fn append(&mut self, other: &Listing) {
        let lines = memchr::memchr_iter(b'\n', self.text.as_bytes()).count() as u32;
        self.origins
            .extend(other.origins.iter().map(|o| Origin { index: o.index + lines, span: o.span.clone() }));
        self.text.push_str(&other.text);
    }
}

#[derive(Clone, Debug)]
pub struct Tab {
    pub label: Vec<Node>,
    /// Shown first, before the reader has chosen.
    pub selected: bool,
    pub children: Vec<Node>,
}

/// A box: an admonition, an alert or a callout.
#[derive(Clone, Debug)]
pub struct Callout {
    /// In lower case, as the author named it: `note`, `warning`, `lemma`.
    pub kind: String,
    /// Empty only where the author asked for no title.
    pub title: Vec<Node>,
    pub fold: Option<Fold>,
    pub children: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Open,
    Closed,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub id: usize,
    /// The trimmed text of an HTML comment right above the table, such as `output: Answer(k)`.
    pub comment: Option<Spanned<String>>,
    pub alignments: Vec<Option<Alignment>>,
    pub head: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub children: Vec<Node>,
    /// The exact source bytes of the cell, without the padding around them.
    pub span: Span,
}

/// `[92]{sample=empty}`
#[derive(Clone, Debug)]
pub struct Claim {
    pub id: usize,
    pub sample: String,
    pub children: Vec<Node>,
    /// The exact source bytes between the brackets.
    pub span: Span,
}

/// Visits every node in reading order, each before its children.
pub fn walk<'a>(nodes: &'a [Node], visit: &mut impl FnMut(&'a Node)) {
    for node in nodes {
        visit(node);
        node.each_child_list(&mut |children| walk(children, visit));
    }
}

/// As [`walk`], for changing nodes in place.
pub fn walk_mut(nodes: &mut [Node], visit: &mut impl FnMut(&mut Node)) {
    for node in nodes {
        visit(node);
        let mut enter = |children: &mut Vec<Node>| walk_mut(children, visit);
        match node {
            Node::Text(_) | Node::Code(_) | Node::Math(_) | Node::CodeBlock(_) | Node::TrustedHtml(_) => {}
            Node::Element(element) => enter(&mut element.children),
            Node::Heading(heading) => enter(&mut heading.children),
            Node::Claim(claim) => enter(&mut claim.children),
            Node::Callout(callout) => [&mut callout.title, &mut callout.children].into_iter().for_each(enter),
            Node::Tabs(tabs) => {
                tabs.iter_mut().flat_map(|tab| [&mut tab.label, &mut tab.children]).for_each(enter)
            }
            Node::Table(table) => {
                let cells = table.head.iter_mut().chain(table.rows.iter_mut().flatten());
                cells.for_each(|cell| enter(&mut cell.children));
            }
        }
    }
}

impl Node {
    /// Gives each list of nodes directly inside this one, in reading order.
    pub fn each_child_list<'a>(&'a self, visit: &mut dyn FnMut(&'a [Node])) {
        match self {
            Node::Text(_) | Node::Code(_) | Node::Math(_) | Node::CodeBlock(_) | Node::TrustedHtml(_) => {}
            Node::Element(element) => visit(&element.children),
            Node::Heading(heading) => visit(&heading.children),
            Node::Claim(claim) => visit(&claim.children),
            Node::Callout(callout) => {
                [&callout.title, &callout.children].into_iter().for_each(|list| visit(list))
            }
            Node::Tabs(tabs) => {
                tabs.iter().flat_map(|tab| [&tab.label, &tab.children]).for_each(|list| visit(list))
            }
            Node::Table(table) => {
                table.head.iter().chain(table.rows.iter().flatten()).for_each(|cell| visit(&cell.children));
            }
        }
    }
}

/// Inline nodes as one readable line, for places that can hold no markup.
pub fn plain_text(nodes: &[Node]) -> String {
    let mut text = String::new();
    walk(nodes, &mut |node| match node {
        Node::Text(part) | Node::Code(part) => text.push_str(part),
        Node::Math(math) => text.push_str(&crate::tex::plain_text(&math.tex)),
        Node::Element(element) if element.tag == "br" => text.push(' '),
        _ => {}
    });
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
