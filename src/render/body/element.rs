//! HTML elements, with their links resolved.

use super::Writer;
use crate::markdown::{self, Element, Node, ReferenceKind, Value};
use crate::site::Link;

impl Writer<'_> {
    pub(super) fn element(&mut self, element: &Element) {
        match &*element.tag {
            // The page has one of each, and they are the theme's.
            "article" | "main" => self.element_as("div", element),
            "table" => {
                self.out.push_str("<div class=\"table\">");
                self.element_as("table", element);
                self.out.push_str("</div>");
            }
            tag => self.element_as(tag, element),
        }
    }

    fn element_as(&mut self, tag: &str, element: &Element) {
        self.out.extend(["<", tag]);
        // Only a verdict gives a status: a note's own HTML cannot claim one.
        for (name, value) in element.attributes.iter().filter(|(name, _)| name != "data-status") {
            match value {
                Value::Text(text) => self.attribute(name, text),
                Value::Reference(index) => self.reference(name, *index),
            }
        }
        for (name, value) in default_attributes(element) {
            if !has_attribute(element, name) {
                self.attribute(name, value);
            }
        }
        self.out.push('>');
        if !markdown::is_void(tag) {
            self.nodes(&element.children);
            self.out.extend(["</", tag, ">"]);
        }
    }

    fn reference(&mut self, attribute: &str, index: usize) {
        match &self.input.links[index] {
            Link::To(url) => self.attribute(attribute, url),
            Link::Broken(written) => {
                // A wiki link holds a name, which nothing has vetted as a URL.
                let kind = self.input.note.document.references[index].kind;
                if matches!(kind, ReferenceKind::Link | ReferenceKind::Image) {
                    self.attribute(attribute, written);
                }
                self.out.push_str(" data-broken");
            }
            Link::Withheld => {}
        }
    }
}

fn default_attributes(element: &Element) -> &'static [(&'static str, &'static str)] {
    match &*element.tag {
        "img" => &[("alt", ""), ("loading", "lazy")],
        "pre" if is_aligned(&element.children) => &[("data-aligned", "")],
        "input" if element.text_attribute("type") == Some("checkbox") => &[("aria-label", "Done")],
        _ => &[],
    }
}

/// Whether this is a drawn table or indented code, which wrapping would garble, and not a judge's prose.
fn is_aligned(nodes: &[Node]) -> bool {
    let mut aligned = false;
    markdown::walk(nodes, &mut |node| {
        aligned |=
            matches!(node, Node::Text(text) if ["   ", "\t", "+--"].iter().any(|sign| text.contains(sign)));
    });
    aligned
}

fn has_attribute(element: &Element, wanted: &str) -> bool {
    element.attributes.iter().any(|(name, _)| name == wanted)
}
