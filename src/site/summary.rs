//! A navigation that the author wrote, as the lists of a note or as `nav` in `mkdocs.yml`.

use serde::{Deserialize, Serialize};

use super::outline::{Label, Labeller};
use super::{Link, url};
use crate::config::NavItem;
use crate::diagnostic::Diagnostic;
use crate::markdown::{self, Document, Element, Node, Reference, ReferenceKind, Value};

/// In the order that they are preferred.
pub const FILE_NAMES: [&str; 3] = ["summary.md", "navigation.md", "_sidebar.md"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Listed {
    pub label: Option<Label>,
    pub target: Option<Reference>,
    pub children: Vec<Listed>,
}

pub fn from_config(items: &[NavItem], label: Labeller, diagnostics: &mut Vec<Diagnostic>) -> Vec<Listed> {
    let listed = |item: &NavItem| Listed {
        label: item
            .label
            .as_ref()
            .map(|text| label(&markdown::parse_label(&text.value, &text.span), diagnostics)),
        target: item.target.as_ref().map(|target| Reference {
            target: target.value.clone(),
            kind: ReferenceKind::Link,
            span: target.span.clone(),
        }),
        children: from_config(&item.children, label, diagnostics),
    };
    items.iter().map(listed).collect()
}

/// Empty unless the note has one of [`FILE_NAMES`] and is mostly links to other notes.
pub fn read(name: &str, document: &Document, label: Labeller) -> Vec<Listed> {
    if !FILE_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known)) {
        return Vec::new();
    }
    let reader = Reader { document, label };
    let mut items: Vec<Listed> = Vec::new();
    let (mut in_part, mut prose) = (false, 0);
    for (index, node) in document.nodes.iter().enumerate() {
        let found = match node {
            // The first heading names the file; later ones head parts of the book.
            Node::Heading(_) if index == 0 => continue,
            Node::Heading(heading) => {
                items.push(Listed {
                    label: reader.label(&heading.children),
                    target: None,
                    children: Vec::new(),
                });
                in_part = true;
                continue;
            }
            Node::Element(element) if element.tag == "hr" => {
                in_part = false;
                continue;
            }
            Node::Element(element) if is_list(element) => reader.list(element),
            Node::Element(element) if element.tag == "p" && element.children.iter().all(is_link_or_space) => {
                element.children.iter().filter_map(|child| reader.link(child)).collect()
            }
            Node::Text(_) => continue,
            _ => {
                prose += 1;
                continue;
            }
        };
        match items.last_mut() {
            Some(part) if in_part => part.children.extend(found),
            _ => items.extend(found),
        }
    }
    if internal_links(&items) > prose { items } else { Vec::new() }
}

fn internal_links(items: &[Listed]) -> usize {
    let is_internal =
        |target: &Reference| !url::is_external(&target.target) && !target.target.starts_with('#');
    let count = |item: &Listed| usize::from(item.target.as_ref().is_some_and(is_internal));
    items.iter().map(|item| count(item) + internal_links(&item.children)).sum()
}

struct Reader<'a> {
    document: &'a Document,
    label: Labeller<'a>,
}

impl Reader<'_> {
    fn list(&self, list: &Element) -> Vec<Listed> {
        list.children.iter().filter_map(as_element).map(|item| self.item(item)).collect()
    }

    fn item(&self, item: &Element) -> Listed {
        let is_sublist = |node: &Node| as_element(node).is_some_and(is_list);
        let own = &item.children[..item.children.iter().position(is_sublist).unwrap_or(item.children.len())];
        let own =
            own.iter().filter_map(as_element).find(|element| element.tag == "p").map_or(own, |p| &p.children);
        let mut link = None;
        markdown::walk(own, &mut |node| link = link.take().or_else(|| self.link(node)));
        let sublists = item.children.iter().filter_map(as_element).filter(|element| is_list(element));
        Listed {
            children: sublists.flat_map(|list| self.list(list)).collect(),
            ..link.unwrap_or_else(|| Listed { label: self.label(own), target: None, children: Vec::new() })
        }
    }

    fn link(&self, node: &Node) -> Option<Listed> {
        let target = self.document.references[reference_of(node)?].clone();
        Some(Listed {
            label: self.label(&as_element(node)?.children),
            target: Some(target),
            children: Vec::new(),
        })
    }

    fn label(&self, nodes: &[Node]) -> Option<Label> {
        Some((self.label)(nodes, &mut Vec::new())).filter(|label| !label.text.is_empty())
    }
}

/// Takes private notes, titles and all, out of the page of a note that gives the navigation.
pub fn drop_private_entries(nodes: &mut Vec<Node>, links: &[Link]) {
    nodes.retain_mut(|node| {
        let withheld = reference_of(node).is_some_and(|index| links[index] == Link::Withheld);
        let Node::Element(element) = node else { return true };
        let had_children = !element.children.is_empty();
        drop_private_entries(&mut element.children, links);
        let emptied = had_children && element.children.is_empty();
        !withheld && !emptied
    });
}

fn reference_of(node: &Node) -> Option<usize> {
    as_element(node).filter(|element| element.tag == "a")?.attributes.iter().find_map(
        |(_, value)| match value {
            Value::Reference(index) => Some(*index),
            Value::Text(_) => None,
        },
    )
}

fn as_element(node: &Node) -> Option<&Element> {
    match node {
        Node::Element(element) => Some(element),
        _ => None,
    }
}

fn is_list(element: &Element) -> bool {
    element.tag == "ul" || element.tag == "ol"
}

fn is_link_or_space(node: &Node) -> bool {
    reference_of(node).is_some() || matches!(node, Node::Text(text) if text.trim().is_empty())
}
