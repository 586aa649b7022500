//! One note's words, and the lines that its excerpts are cut from.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Field, RANKS, json, words};
use crate::markdown::{self, CodeBlock, Element, Heading, Node};
use crate::note::Note;
use crate::note::checks::View;

/// What search needs of one note's body. It is cached, so the tree need not be kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    /// Each word once, followed by its rank as a control character.
    words: String,
    /// As JSON, ready for a shard: `[anchor, heading, lines]` for each section.
    sections: String,
}

const _: () = assert!(RANKS <= b' ');

impl Entry {
    pub(super) fn ranked_words(&self) -> impl Iterator<Item = (&str, u8)> {
        let mut rest = self.words.as_str();
        std::iter::from_fn(move || {
            let end = rest.bytes().position(|byte| byte < RANKS)?;
            let ranked = (&rest[..end], rest.as_bytes()[end]);
            rest = &rest[end + 1..];
            Some(ranked)
        })
    }

    pub(super) fn sections(&self) -> &str {
        &self.sections
    }
}

pub fn entry(note: &Note) -> Entry {
    let mut reader = Reader {
        note,
        uses: FxHashMap::with_capacity_and_hasher(512, Default::default()),
        line: String::new(),
        section: Section::default(),
        sections: Vec::new(),
    };
    for name in note.front_matter.aliases.iter().filter(|alias| !alias.value.contains('/')) {
        reader.count(&name.value, Field::Tag, PROSE);
    }
    reader.read_line(note.front_matter.description.as_deref().unwrap_or_default(), PROSE);
    reader.read_block(&note.document.nodes);
    reader.finish()
}

/// What one use of a word counts for. Code says its names again and again, and in each language.
const PROSE: u32 = 3;
const CODE: u32 = 1;

/// Elements that may stand inside a word. Every other one starts a line of its own.
const INLINE_TAGS: [&str; 25] = [
    "a", "abbr", "b", "bdi", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "kbd", "mark", "q", "s",
    "samp", "small", "span", "strike", "strong", "time", "tt", "u", "var",
];

#[derive(Clone, Copy)]
struct Use {
    field: Field,
    points: u32,
}

#[derive(Default)]
struct Section {
    anchor: String,
    heading: String,
    /// Each ends with a line break.
    lines: String,
}

struct Reader<'a> {
    note: &'a Note,
    uses: FxHashMap<Box<str>, Use>,
    /// The prose read since the last block began or ended.
    line: String,
    section: Section,
    sections: Vec<(String, String, String)>,
}

impl Reader<'_> {
    fn read_block(&mut self, nodes: &[Node]) {
        self.end_line();
        self.read(nodes);
        self.end_line();
    }

    fn read(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Text(text) | Node::Code(text) => self.line.push_str(text),
                Node::Math(math) => {
                    let gap = if math.display { " " } else { "" };
                    self.line.extend([gap, &crate::tex::plain_text(&math.tex), gap]);
                }
                Node::Element(element) => self.read_element(element),
                Node::Claim(claim) => self.read(&claim.children),
                Node::Heading(heading) => self.start_section(heading),
                Node::CodeBlock(block) => self.read_code(block),
                Node::Tabs(tabs) => {
                    for tab in tabs {
                        if !tab.children.iter().all(|child| self.is_hidden(child)) {
                            self.read_block(&tab.label);
                            self.read_block(&tab.children);
                        }
                    }
                }
                Node::Callout(_) | Node::Table(_) => node.each_child_list(&mut |list| self.read_block(list)),
                Node::TrustedHtml(_) => {}
            }
        }
    }

    fn read_element(&mut self, element: &Element) {
        match &*element.tag {
            _ if element.is_hidden() => return,
            "sup" => self.line.push('^'),
            "sub" => self.line.push('_'),
            tag if INLINE_TAGS.contains(&tag) => {}
            _ => return self.read_block(&element.children),
        }
        self.read(&element.children);
    }

    fn is_hidden(&self, node: &Node) -> bool {
        matches!(node, Node::CodeBlock(block) if self.note.checks.blocks[block.id].hidden)
    }

    fn read_code(&mut self, block: &CodeBlock) {
        self.end_line();
        let usage = &self.note.checks.blocks[block.id];
        if !usage.hidden && usage.view != Some(View::Diagram) {
            for line in usage.title.as_deref().into_iter().chain(block.code.text.lines()) {
                self.read_line(line, CODE);
            }
        }
    }

    fn start_section(&mut self, heading: &Heading) {
        self.end_section();
        let label = markdown::plain_text(&heading.children);
        self.count(&label, Field::Heading, PROSE);
        self.section = Section { anchor: heading.id.clone(), heading: label, lines: String::new() };
    }

    fn end_section(&mut self) {
        self.end_line();
        let Section { anchor, heading, lines } = std::mem::take(&mut self.section);
        self.sections.push((anchor, heading, lines));
    }

    fn end_line(&mut self) {
        if !self.line.is_empty() {
            let mut line = std::mem::take(&mut self.line);
            self.read_line(&line, PROSE);
            line.clear();
            self.line = line;
        }
    }

    /// Keeps a line only if it brings a new word: every word has an excerpt, and most code is left out.
    fn read_line(&mut self, line: &str, points: u32) {
        let known = self.uses.len();
        self.count(line, Field::Body, points);
        if self.uses.len() > known {
            for part in line.trim().split('\n') {
                self.section.lines.extend([part.trim(), " "]);
            }
            self.section.lines.pop();
            self.section.lines.push('\n');
        }
    }

    fn count(&mut self, text: &str, field: Field, points: u32) {
        words::split(text, &mut |word| match self.uses.get_mut(word) {
            Some(known) => *known = Use { field: known.field.max(field), points: known.points + points },
            None => drop(self.uses.insert(word.into(), Use { field, points })),
        });
    }

    fn finish(mut self) -> Entry {
        self.end_section();
        // Their order reaches no file, since the shards sort them.
        let mut words = String::new();
        for (word, Use { field, points }) in self.uses {
            words.push_str(&word);
            words.push(field.rank(points.ilog(3) as u8).into());
        }
        Entry { words, sections: json(&self.sections) }
    }
}
