//! Numbers footnotes in the order that they are referred to, and lists them at the end.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Builder, Lowering};
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::blocks::Footnote;
use crate::markdown::{Element, Node};

#[derive(Default)]
pub struct Footnotes {
    definitions: Vec<Footnote>,
    by_label: FxHashMap<String, usize>,
    /// For each definition: its number, or 0, and how often it is referred to.
    uses: Vec<(usize, usize)>,
    /// The definitions, by number.
    order: Vec<usize>,
}

impl Footnotes {
    pub fn new(definitions: Vec<Footnote>) -> Self {
        let labels =
            definitions.iter().enumerate().rev().map(|(index, note)| (note.label.to_lowercase(), index));
        Self {
            by_label: labels.collect(),
            uses: vec![(0, 0); definitions.len()],
            order: Vec::new(),
            definitions,
        }
    }

    fn number(&mut self, index: usize) -> usize {
        if self.uses[index].0 == 0 {
            self.order.push(index);
            self.uses[index].0 = self.order.len();
        }
        self.uses[index].0
    }
}

impl Lowering<'_> {
    pub(super) fn footnote_reference(&mut self, label: &str, place: Range<usize>) -> Option<Node> {
        let Some(&index) = self.footnotes.by_label.get(&label.to_lowercase()) else {
            // `[^abc]` may be a regular expression.
            let is_word = !self.footnotes.definitions.is_empty() && label.chars().all(char::is_alphanumeric);
            if is_word || label.parse::<u32>().is_ok() {
                let help = format!("add a line that starts with `[^{label}]:`");
                self.warn(Code::BadFootnote, place, format!("the footnote `{label}` has no text"), &help);
            }
            return None;
        };
        let number = self.footnotes.number(index);
        self.footnotes.uses[index].1 += 1;
        let id = match self.footnotes.uses[index].1 {
            1 => format!("fnref-{number}"),
            count => format!("fnref-{number}-{count}"),
        };
        let link = Element::new("a").with("href", format!("#fn-{number}")).with("id", id);
        let link = link.around(vec![Node::Text(number.to_string())]);
        Some(Element::new("sup").with("class", "footnote-ref").around(vec![link]))
    }

    pub(super) fn footnote_section(&mut self) -> Option<Node> {
        let mut items = Vec::new();
        let mut unused = 0..self.footnotes.definitions.len();
        // A footnote may refer to another, so the order grows meanwhile.
        while let Some(index) =
            self.footnotes.order.get(items.len()).copied().or_else(|| self.next_unused(&mut unused))
        {
            items.push(self.footnote_item(index));
        }
        let section = Element::new("section").with("class", "footnotes").with("aria-label", "Footnotes");
        (!items.is_empty()).then(|| section.around(vec![Element::new("ol").around(items)]))
    }

    fn next_unused(&mut self, candidates: &mut Range<usize>) -> Option<usize> {
        let index = candidates.find(|index| self.footnotes.uses[*index].0 == 0)?;
        let Footnote { label, span, .. } = &self.footnotes.definitions[index];
        let (message, help) = if self.footnotes.by_label[&label.to_lowercase()] == index {
            (
                format!("nothing refers to the footnote `{label}`"),
                format!("write `[^{label}]` in the text, or remove this"),
            )
        } else {
            (format!("the footnote `{label}` is defined twice"), "give this one another label".to_owned())
        };
        self.document.diagnostics.push(Diagnostic::new(Code::BadFootnote, span.clone(), message).help(help));
        Some(index)
    }

    fn footnote_item(&mut self, index: usize) -> Node {
        let number = self.footnotes.number(index);
        let blocks = std::mem::take(&mut self.footnotes.definitions[index].blocks);
        let mut children = self.blocks(blocks, &Builder::default(), false);
        if self.footnotes.uses[index].1 > 0 {
            let back =
                Element::new("a").with("class", "footnote-back").with("href", format!("#fnref-{number}"));
            let back = back.with("aria-label", format!("Back to reference {number}"));
            let line = match children.last_mut() {
                Some(Node::Element(last)) if last.tag == "p" => &mut last.children,
                _ => &mut children,
            };
            line.extend([Node::Text(" ".to_owned()), back.around(vec![Node::Text("↩\u{fe0e}".to_owned())])]);
        }
        Element::new("li").with("id", format!("fn-{number}")).around(children)
    }
}
