//! Deals a note's blocks, tables and numbers out to the sections that `problems` names.

use rustc_hash::FxHashMap;

use super::flags::{self, Flags, Job};
use super::kind::Kind;
use super::{BlockUse, Role, View};
use crate::diagnostic::{Code, Diagnostic, Spanned, nearest};
use crate::markdown::{self, Claim, CodeBlock, Document, Heading, Node, Table};
use crate::note::front_matter::ProblemKeys;

/// Suggestions compare a name with every candidate, so only a note's first few mistakes get one.
pub const MAX_SUGGESTIONS: usize = 50;

pub struct Outline<'a> {
    /// The note's own, then one for each key of `problems`.
    pub sections: Vec<Section<'a>>,
    pub blocks: Vec<BlockUse>,
}

#[derive(Default)]
pub struct Section<'a> {
    pub anchor: Option<&'a str>,
    pub items: Vec<Item<'a>>,
    pub claims: Vec<&'a Claim>,
    lacks_heading: bool,
}

pub enum Item<'a> {
    Fence(Box<Fence<'a>>),
    /// One with a comment above it.
    Table(&'a Table),
}

pub struct Fence<'a> {
    pub block: &'a CodeBlock,
    pub kind: Kind,
    pub flags: Flags<'a>,
    pub title: Option<String>,
    pub hidden: bool,
    /// The label of the innermost tab around it.
    pub tab: Option<&'a [Node]>,
}

impl<'a> Section<'a> {
    pub fn fences(&self) -> impl Iterator<Item = &Fence<'a>> {
        self.items.iter().filter_map(|item| match item {
            Item::Fence(fence) => Some(&**fence),
            Item::Table(_) => None,
        })
    }

    pub fn is_placed(&self) -> bool {
        !self.lacks_heading
    }
}

impl Fence<'_> {
    pub fn job(&self) -> Option<Job> {
        self.flags.job.map(|(job, _)| job)
    }

    /// Whether its flags show that the note was written for us, and not for another tool.
    pub fn asks_to_run(&self) -> bool {
        self.flags.tab || self.job() == Some(Job::Solution)
    }
}

impl<'a> Outline<'a> {
    pub fn of(
        document: &'a Document,
        problems: &[(Spanned<String>, ProblemKeys)],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut sections = vec![Section::default()];
        let section_of_id = place_sections(document, problems, &mut sections, diagnostics);
        let outline = Self { sections, blocks: Vec::new() };
        let mut dealer = Dealer { outline, section_of_id, open: Vec::new(), floor: 0, diagnostics };
        dealer.deal(&document.nodes, None);
        dealer.outline
    }
}

/// Adds a section for each key, and gives the sections' indices by their headings' ids.
fn place_sections<'a>(
    document: &'a Document,
    problems: &[(Spanned<String>, ProblemKeys)],
    sections: &mut Vec<Section<'a>>,
    diagnostics: &mut Vec<Diagnostic>,
) -> FxHashMap<&'a str, usize> {
    let mut section_of_id = FxHashMap::default();
    if problems.is_empty() {
        return section_of_id;
    }
    let mut headings: Vec<&Heading> = Vec::new();
    markdown::walk(&document.nodes, &mut |node| {
        if let Node::Heading(heading) = node {
            headings.push(heading);
        }
    });
    // Later entries win, so an id beats an alias, and an earlier heading beats a later one.
    let aliases =
        headings.iter().rev().flat_map(|h| h.aliases.iter().map(|alias| (alias.as_str(), h.id.as_str())));
    let id_of: FxHashMap<&str, &str> = aliases.chain(headings.iter().map(|h| (&*h.id, &*h.id))).collect();

    for (key, _) in problems {
        let mistake = |message: String| Diagnostic::new(Code::UnknownProblem, key.span.clone(), message);
        let anchor = match id_of.get(key.value.trim_start_matches('#')).copied() {
            Some(id) if section_of_id.contains_key(id) => {
                let message = format!("two keys of `problems` name the heading `{id}`");
                diagnostics.push(mistake(message).help("join them into one"));
                None
            }
            Some(id) => {
                section_of_id.insert(id, sections.len());
                Some(id)
            }
            None => {
                let ids = headings.iter().map(|heading| heading.id.as_str());
                let like = (diagnostics.len() < MAX_SUGGESTIONS).then(|| nearest(&key.value, ids)).flatten();
                diagnostics.push(
                    mistake(format!("no heading has the anchor `{}`", key.value))
                        .help("add the heading that this problem stands under")
                        .suggest(like),
                );
                None
            }
        };
        sections.push(Section { anchor, lacks_heading: anchor.is_none(), ..Section::default() });
    }
    section_of_id
}

struct Dealer<'a, 'd> {
    outline: Outline<'a>,
    section_of_id: FxHashMap<&'a str, usize>,
    /// The sections around the current place: each one's heading level and index.
    open: Vec<(u8, usize)>,
    /// How many of them began outside the current tab or box. No heading inside it ends those.
    floor: usize,
    diagnostics: &'d mut Vec<Diagnostic>,
}

impl<'a> Dealer<'a, '_> {
    fn deal(&mut self, nodes: &'a [Node], tab: Option<&'a [Node]>) {
        for node in nodes {
            match node {
                Node::Text(_) | Node::Code(_) | Node::Math(_) => continue,
                Node::Tabs(tabs) => {
                    for tab in tabs {
                        self.deal_enclosed([&tab.label, &tab.children], Some(&tab.label));
                    }
                    continue;
                }
                Node::Callout(callout) => {
                    self.deal_enclosed([&callout.title, &callout.children], tab);
                    continue;
                }
                Node::Heading(heading) => self.pass(heading),
                Node::CodeBlock(block) => self.add_block(block, tab),
                Node::Table(table) if table.comment.is_some() => {
                    self.section().items.push(Item::Table(table))
                }
                Node::Claim(claim) => self.section().claims.push(claim),
                _ => {}
            }
            node.each_child_list(&mut |children| self.deal(children, tab));
        }
    }

    fn deal_enclosed(&mut self, lists: [&'a [Node]; 2], tab: Option<&'a [Node]>) {
        let outer_floor = std::mem::replace(&mut self.floor, self.open.len());
        lists.into_iter().for_each(|nodes| self.deal(nodes, tab));
        self.open.truncate(self.floor);
        self.floor = outer_floor;
    }

    fn pass(&mut self, heading: &Heading) {
        while self.open[self.floor..].last().is_some_and(|(level, _)| *level >= heading.level) {
            self.open.pop();
        }
        if let Some(section) = self.section_of_id.remove(heading.id.as_str()) {
            self.open.push((heading.level, section));
        }
    }

    fn section(&mut self) -> &mut Section<'a> {
        &mut self.outline.sections[self.open.last().map_or(0, |(_, section)| *section)]
    }

    fn add_block(&mut self, block: &'a CodeBlock, tab: Option<&'a [Node]>) {
        let (flags, mut display) = flags::read(block, self.diagnostics);
        let kind = match Kind::of(block, self.diagnostics) {
            Kind::Code if display.view.is_some() && flags.job.is_none() => Kind::Text,
            // The site may have told us how to run it.
            Kind::Text if block.language.is_some() && flags.job.is_some() => Kind::Code,
            kind => kind,
        };
        match kind {
            Kind::Code => display.role = Role::Code,
            Kind::Diagram if !flags.ignore => display.view = Some(View::Diagram),
            _ => {}
        }
        if tab.is_some() || !block.flags.is_empty() || matches!(kind, Kind::Input(_) | Kind::Output(_)) {
            let fence =
                Fence { block, kind, flags, title: display.title.clone(), hidden: display.hidden, tab };
            self.section().items.push(Item::Fence(Box::new(fence)));
        }
        let blocks = &mut self.outline.blocks;
        blocks.resize_with(blocks.len().max(block.id + 1), BlockUse::default);
        blocks[block.id] = display;
    }
}
