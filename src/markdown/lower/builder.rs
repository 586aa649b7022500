//! Builds one container's nodes from start and end tags in any order.
//!
//! Wherever a browser would end an element early, it ends here too. Otherwise the end tag that is written
//! for it later could close a part of the page around the note.

use super::heading;
use super::media::described;
use crate::diagnostic::Span;
use crate::markdown::html::{Kind, is_void, known};
use crate::markdown::limits::MAX_ELEMENT_DEPTH;
use crate::markdown::{Element, Node, plain_text};

#[derive(Default)]
pub struct Builder {
    nodes: Vec<Node>,
    open: Vec<Open>,
    /// The elements around this builder.
    depth: usize,
    serial: usize,
    pub overflowed: bool,
}

struct Open {
    element: Element,
    origin: Origin,
}

enum Origin {
    Markdown {
        serial: usize,
    },
    Html {
        name: &'static str,
        is_paired: bool,
        span: Span,
    },
    /// A cell made for content that stood directly in a table.
    Implied,
}

const TABLE_FRAME: [&str; 6] = ["table", "thead", "tbody", "tfoot", "tr", "colgroup"];

fn kind_of(tag: &str) -> Kind {
    known(tag).map_or(Kind::Inline, |(_, kind)| kind)
}

impl Builder {
    pub fn nested(&self) -> Self {
        Self { depth: self.depth + self.open.len() + 2, ..Self::default() }
    }

    pub fn finish(mut self) -> Vec<Node> {
        self.close_from(0);
        self.nodes
    }

    fn children(&mut self) -> &mut Vec<Node> {
        self.open.last_mut().map_or(&mut self.nodes, |open| &mut open.element.children)
    }

    fn innermost(&self) -> &str {
        self.open.last().map_or("", |open| &open.element.tag)
    }

    fn find(&self, tags: &[&str]) -> Option<usize> {
        self.open.iter().rposition(|open| tags.contains(&&*open.element.tag))
    }

    pub fn is_in_link(&self) -> bool {
        self.find(&["a"]).is_some()
    }

    /// Whether the innermost element is the note's own, and can hold no paragraph.
    pub fn takes_only_phrases(&self) -> bool {
        let tag = self.innermost();
        matches!(tag, "p" | "summary" | "figcaption" | "caption" | "dt" | "span")
            || heading::level_of(tag).is_some()
    }

    /// The element that ended just now, with nothing after it.
    pub fn last_element(&mut self) -> Option<&mut Element> {
        match self.children().last_mut()? {
            Node::Element(element) => Some(element),
            _ => None,
        }
    }

    pub fn text(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        if TABLE_FRAME.contains(&self.innermost()) && !text.trim_ascii().is_empty() {
            self.enter_cell();
        }
        let starts_pre = self.innermost() == "pre";
        match self.children().last_mut() {
            Some(Node::Text(last)) => last.push_str(text),
            // A browser drops the line break right after `<pre>`.
            None if starts_pre && text == "\n" => {}
            None if starts_pre => {
                self.children().push(Node::Text(text.strip_prefix('\n').unwrap_or(text).to_owned()))
            }
            _ => self.children().push(Node::Text(text.to_owned())),
        }
    }

    pub fn phrase(&mut self, node: Node) {
        self.make_room("span");
        self.children().push(node);
    }

    pub fn trusted(&mut self, html: &str) {
        self.children().push(Node::TrustedHtml(html.to_owned()));
    }

    pub fn block(&mut self, node: Node) {
        self.make_room("div");
        self.children().push(node);
    }

    /// Returns what [`Builder::close_markdown`] takes.
    pub fn open_markdown(&mut self, element: Element) -> usize {
        self.make_room(&element.tag);
        self.serial += 1;
        self.push_open(element, Origin::Markdown { serial: self.serial });
        self.serial
    }

    pub fn close_markdown(&mut self, opened: usize) {
        let is_it = |open: &Open| matches!(open.origin, Origin::Markdown { serial } if serial == opened);
        if let Some(index) = self.open.iter().rposition(is_it) {
            self.close_from(index);
        }
    }

    pub fn open_html(&mut self, name: &'static str, mut element: Element, is_paired: bool, span: Span) {
        if !self.make_room(name) {
            match name {
                "li" | "dd" | "dt" => element.tag = "div".into(),
                _ => return self.text(" "),
            }
            self.make_room("div");
        }
        if is_void(name) {
            self.children().push(element.around(Vec::new()));
        } else {
            self.push_open(element, Origin::Html { name, is_paired, span });
        }
    }

    pub fn close_html(&mut self, wanted: &str) {
        let is_it = |open: &Open| matches!(open.origin, Origin::Html { name, .. } if name == wanted);
        if let Some(index) = self.open.iter().rposition(is_it) {
            self.close_from(index);
        }
    }

    /// Ends the paragraphs and phrases that have no end tag, so that they do not take in the Markdown below.
    pub fn close_unpaired_phrases(&mut self) {
        while let Some(Open { origin: Origin::Html { name, is_paired: false, .. }, .. }) = self.open.last()
            && (kind_of(name) != Kind::Block || *name == "pre" || self.takes_only_phrases())
        {
            self.close_from(self.open.len() - 1);
        }
    }

    fn push_open(&mut self, element: Element, origin: Origin) {
        if self.depth + self.open.len() < MAX_ELEMENT_DEPTH {
            self.open.push(Open { element, origin });
        } else {
            self.overflowed = true;
        }
    }

    /// Ends the elements that cannot hold `tag`, and tells whether it may stand here at all.
    fn make_room(&mut self, tag: &str) -> bool {
        let parents: &[&str] = match tag {
            "li" => &["ul", "ol"],
            "dd" | "dt" => &["dl"],
            "td" | "th" => &TABLE_FRAME[..5],
            "tr" => &TABLE_FRAME[..4],
            "col" => &["table", "colgroup"],
            "thead" | "tbody" | "tfoot" | "caption" | "colgroup" => &["table"],
            _ => return self.make_room_in_flow(tag),
        };
        self.find(parents).map(|parent| self.close_from(parent + 1)).is_some()
    }

    fn make_room_in_flow(&mut self, tag: &str) -> bool {
        if self.open.is_empty() && tag == "p" {
            return true;
        }
        let kind = kind_of(tag);
        let picture = self.open.iter().position(|open| matches!(&*open.element.tag, "svg" | "math"));
        if kind == Kind::Foreign && !matches!(tag, "svg" | "math") {
            // These hold HTML, where a `title` would swallow the page.
            return picture.is_some()
                && !matches!(self.innermost(), "title" | "desc" | "mi" | "mn" | "mo" | "ms" | "mtext")
                && (tag != "title" || self.find(&["math"]).is_none());
        }
        if let Some(picture) = picture.filter(|_| {
            tag != "a" && tag != "svg" || self.innermost() == "title" || self.innermost() == "desc"
        }) {
            self.close_from(picture);
        }
        let ended = match kind {
            Kind::Block => self.find(&["p", "h1", "h2", "h3", "h4", "h5", "h6"]),
            _ if tag == "a" => self.find(&["a"]),
            _ => None,
        };
        if let Some(ended) = ended {
            self.close_from(ended);
        }
        if TABLE_FRAME.contains(&self.innermost()) {
            self.enter_cell();
        }
        true
    }

    fn enter_cell(&mut self) {
        self.make_room("td");
        self.push_open(Element::new("td"), Origin::Implied);
    }

    fn close_from(&mut self, index: usize) {
        while let Some(Open { mut element, origin }) =
            (self.open.len() > index).then(|| self.open.pop()).flatten()
        {
            let is_blank = |node: &Node| matches!(node, Node::Text(text) if text.trim_ascii().is_empty());
            let node = match (origin, heading::level_of(&element.tag)) {
                (Origin::Html { span, .. }, Some(level)) => heading::from_element(level, element, span),
                (Origin::Markdown { .. }, _)
                    if element.tag == "p"
                        && element.attributes.is_empty()
                        && element.children.iter().all(is_blank) =>
                {
                    continue;
                }
                _ if element.tag == "img" && self.find(&["img"]).is_some() => {
                    Node::Text(plain_text(&element.children))
                }
                _ if element.tag == "img" => {
                    let description = plain_text(&std::mem::take(&mut element.children));
                    described(element, &description)
                }
                _ => Node::Element(Box::new(element)),
            };
            self.children().push(node);
        }
    }
}
