//! What the rest of the site needs to know of a note. It is cached, so the tree need not be kept.

use serde::{Deserialize, Serialize};

use super::summary::{self, Listed};
use crate::diagnostic::{Diagnostic, Spanned};
use crate::markdown::{self, BlockId, Heading, Node, Reference};
use crate::note::Note;
use crate::note::checks::Role;
use crate::note::problem::Problem;
use crate::source::history::Dates;

const DESCRIPTION_CHARACTERS: usize = 180;

/// A title or a link's text, for places with markup and places without.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Label {
    pub text: String,
    pub html: String,
}

impl Label {
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), html: html_escape::encode_text(text).into_owned() }
    }
}

/// Typesets inline nodes.
pub type Labeller<'a> = &'a (dyn Fn(&[Node], &mut Vec<Diagnostic>) -> Label + Sync);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Outline {
    /// From the front matter, or from a heading that stands over the whole note.
    pub title: Option<Label>,
    /// The index of that heading among the top-level nodes.
    pub title_heading: Option<usize>,
    /// The first heading, where it heads only a section. A label in the navigation goes before it.
    pub first_section: Option<Label>,
    pub description: Option<String>,
    pub author: Option<String>,
    pub tags: Vec<String>,
    pub dates: Dates,
    pub order: Option<f64>,
    pub aliases: Vec<Spanned<String>>,
    pub references: Vec<Reference>,
    /// Sorted.
    pub anchors: Vec<String>,
    pub problems: Vec<Problem>,
    /// The published blocks that hold code.
    pub code_blocks: Vec<BlockId>,
    /// The navigation that this note gives, if it is a `SUMMARY.md` or its like.
    pub summary: Vec<Listed>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Outline {
    /// `name` is the note's path within the content folder.
    pub fn of(note: &Note, name: &str, label: Labeller) -> Self {
        let (keys, document) = (&note.front_matter, &note.document);
        let mut diagnostics = note.diagnostics.clone();
        let given =
            keys.title.as_ref().map(|t| label(&markdown::parse_label(&t.value, &t.span), &mut diagnostics));
        let heading = main_heading(&document.nodes);
        // The body reports any bad TeX in its headings.
        let heading_label = heading.as_ref().map(|main| label(&main.heading.children, &mut Vec::new()));
        let heading_label = heading_label.filter(|label| !label.text.is_empty());
        let title_heading = heading.filter(|main| main.is_title(given.as_ref(), heading_label.as_ref()));
        let (own, first_section) =
            if title_heading.is_some() { (heading_label, None) } else { (None, heading_label) };

        let summary = summary::read(name, document, label);
        let opening = || summary.is_empty().then(|| opening_words(&document.nodes)).flatten();
        let mut anchors = document.anchors.clone();
        anchors.sort_unstable();
        let blocks = note.checks.blocks.iter().enumerate();
        Self {
            title: given.filter(|label| !label.text.is_empty()).or(own),
            title_heading: title_heading.map(|main| main.index),
            first_section,
            description: keys.description.clone().or_else(opening),
            author: keys.author.clone(),
            tags: keys.tags.clone(),
            dates: Dates { written: keys.date.clone(), changed: keys.updated.clone().or(keys.date.clone()) },
            order: keys.order,
            aliases: keys.aliases.clone(),
            references: document.references.clone(),
            anchors,
            problems: note.checks.problems.clone(),
            code_blocks: blocks
                .filter(|(_, block)| block.role == Role::Code && !block.hidden)
                .map(|(id, _)| id)
                .collect(),
            summary,
            diagnostics,
        }
    }

    pub fn has_anchor(&self, anchor: &str) -> bool {
        self.anchors.binary_search_by(|known| known.as_str().cmp(anchor)).is_ok()
    }
}

struct MainHeading<'a> {
    index: usize,
    heading: &'a Heading,
    /// No words come before it.
    opens: bool,
    /// No other heading is of its level or above.
    alone: bool,
}

/// The first heading of level 1, else the first heading.
fn main_heading(nodes: &[Node]) -> Option<MainHeading<'_>> {
    let headings = || {
        nodes.iter().enumerate().filter_map(|(index, node)| match node {
            Node::Heading(heading) => Some((index, &**heading)),
            _ => None,
        })
    };
    let (index, heading) =
        headings().find(|(_, heading)| heading.level == 1).or_else(|| headings().next())?;
    let opens = (0..index).all(|before| markdown::plain_text(&nodes[before..=before]).is_empty());
    let alone = headings().filter(|(_, other)| other.level <= heading.level).count() == 1;
    Some(MainHeading { index, heading, opens, alone })
}

impl MainHeading<'_> {
    fn is_title(&self, given: Option<&Label>, own: Option<&Label>) -> bool {
        let top = self.heading.level == 1;
        match (given, own) {
            (_, None) => false,
            (Some(given), Some(own)) => self.opens && (given.text == own.text || (top && self.alone)),
            (None, Some(_)) if top => self.opens || self.alone,
            (None, Some(_)) => self.opens && self.alone,
        }
    }
}

/// The start of the first paragraph that is prose, and not just a link or a picture.
fn opening_words(nodes: &[Node]) -> Option<String> {
    let is_words = |node: &Node| matches!(node, Node::Text(text) if text.chars().any(char::is_alphabetic));
    let paragraph = nodes.iter().find_map(|node| match node {
        Node::Element(element) if element.tag == "p" && element.children.iter().any(is_words) => {
            Some(element).filter(|element| !element.is_hidden())
        }
        _ => None,
    })?;
    let text = markdown::plain_text(&paragraph.children);
    let Some((end, _)) = text.char_indices().nth(DESCRIPTION_CHARACTERS) else { return Some(text) };
    let word_end = text[..end].rfind(' ').filter(|space| *space > end / 2).unwrap_or(end);
    Some(format!("{}…", text[..word_end].trim_end_matches([',', '.', ';', ':'])))
}
