//! Headings, written in Markdown or in HTML.

use std::ops::Range;

use super::{Builder, Lowering, docsify};
use crate::diagnostic::Span;
use crate::markdown::blocks::without_closing_hashes;
use crate::markdown::html::decode;
use crate::markdown::scan::Mode;
use crate::markdown::source::Run;
use crate::markdown::{Element, Heading, Node, attributes, parse_label};

impl Lowering<'_> {
    pub(super) fn heading(&mut self, level: u8, mut text: Run, place: Range<usize>, out: &Builder) -> Node {
        let mut element = Element::new("h");
        if let Some((list, start)) = trailing_attributes(&text.text) {
            self.set_attributes(&mut element, list, text.positions(start..text.text.len()));
            text.truncate(without_closing_hashes(&text.text[..start]).len());
        }
        element.children = self.inlines(&text, Mode::Prose, out);
        from_element(level, element, self.source.span(place))
    }
}

fn trailing_attributes(text: &str) -> Option<(attributes::Attributes, usize)> {
    let mdx_id = || {
        let (before, id) = text.strip_suffix(" */}")?.rsplit_once("{/* #")?;
        Some((vec![("id".to_owned(), id.to_owned())], before.len()))
    };
    attributes::trailing_list(text).or_else(|| docsify::heading_option(text)).or_else(mdx_id)
}

pub fn level_of(tag: &str) -> Option<u8> {
    match tag.as_bytes() {
        [b'h', digit @ b'1'..=b'6'] => Some(digit - b'0'),
        _ => None,
    }
}

/// A heading with no id gets one later.
pub fn from_element(level: u8, element: Element, span: Span) -> Node {
    let attribute = |name| element.text_attribute(name);
    Node::Heading(Box::new(Heading {
        level,
        id: attribute("id").unwrap_or_default().to_owned(),
        aliases: Vec::new(),
        classes: attribute("class").unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
        toc_label: attribute("data-toc-label").map(|label| parse_label(&decode(&with_dollars(label)), &span)),
        children: element.children,
    }))
}

/// MkDocs takes no Markdown in such a label, so its authors write formulas as MathJax's scripts.
fn with_dollars(label: &str) -> String {
    let mut parts = label.split("<script");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |done, part| {
        match part.split_once('>').and_then(|(_, rest)| rest.split_once("</script>")) {
            Some((tex, rest)) => done + &format!(r"\({tex}\){rest}"),
            None => done + "<script" + part,
        }
    })
}
