//! Code spans, and labels for the table of contents and the navigation.

use crate::diagnostic::Diagnostic;
use crate::markdown::{Element, Math, Node};
use crate::render::html::push_text;
use crate::render::math::NoteMath;

/// The elements that keep their meaning in a label. Any other gives only its content.
const KEPT_IN_LABELS: [&str; 11] = ["b", "code", "del", "em", "i", "kbd", "s", "strong", "sub", "sup", "var"];

pub fn push_code(out: &mut String, code: &str) {
    out.push_str("<code>");
    push_text(out, code);
    out.push_str("</code>");
}

pub fn label(nodes: &[Node], math: &mut NoteMath, diagnostics: &mut Vec<Diagnostic>) -> String {
    let mut label = Label { out: String::new(), math, diagnostics };
    label.nodes(nodes);
    label.out
}

struct Label<'a, 'b> {
    out: String,
    math: &'a mut NoteMath<'b>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Label<'_, '_> {
    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Text(text) => push_text(&mut self.out, text),
                Node::Code(code) => push_code(&mut self.out, code),
                Node::Math(math) => {
                    let in_line = Math { display: false, ..Math::clone(math) };
                    self.math.write(&in_line, &mut self.out, self.diagnostics);
                }
                Node::Element(element) => self.element(element),
                other => other.each_child_list(&mut |children| self.nodes(children)),
            }
        }
    }

    fn element(&mut self, element: &Element) {
        match &*element.tag {
            "br" => self.out.push(' '),
            "img" => push_text(&mut self.out, element.text_attribute("alt").unwrap_or_default()),
            "sup" if element.text_attribute("class") == Some("footnote-ref") => {}
            tag if KEPT_IN_LABELS.contains(&tag) => {
                self.out.extend(["<", tag, ">"]);
                self.nodes(&element.children);
                self.out.extend(["</", tag, ">"]);
            }
            _ => self.nodes(&element.children),
        }
    }
}
