//! A note's blocks, with their inline text still unread.

use std::ops::Range;

use super::LinkDefinitions;
use crate::diagnostic::{Span, Spanned};
use crate::markdown::source::Run;
use crate::markdown::{Alignment, CodeBlock, Fold, Math};

#[derive(Default)]
pub struct Outline {
    pub blocks: Vec<Block>,
    pub links: LinkDefinitions,
    pub footnotes: Vec<Footnote>,
}

pub enum Block {
    Paragraph(Run),
    Heading { level: u8, text: Run, place: Range<usize> },
    Rule,
    Code(Box<CodeBlock>),
    Math(Box<Math>),
    Html(Run),
    Quote(Vec<Block>),
    List { start: Option<u32>, is_loose: bool, items: Vec<Item> },
    Definitions(Vec<Definition>),
    Callout { kind: String, title: Title, fold: Option<Fold>, blocks: Vec<Block> },
    Tabs { tabs: Vec<Tab>, joins: Joins },
    Table(Box<Table>),
}

pub struct Item {
    /// Whether a task is done.
    pub task: Option<bool>,
    pub blocks: Vec<Block>,
}

pub struct Definition {
    /// Empty for a further definition of the terms above.
    pub terms: Vec<Run>,
    pub is_loose: bool,
    pub blocks: Vec<Block>,
}

pub enum Title {
    /// Named after the box's kind.
    Default,
    Written(Run),
}

pub struct Tab {
    pub label: Label,
    pub selected: bool,
    pub blocks: Vec<Block>,
}

pub enum Label {
    Plain(String),
    Markdown(Spanned<String>),
}

/// Which tab, written right below a group, is added to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joins {
    Nothing,
    Fence,
    MkDocs,
}

pub struct Table {
    pub comment: Option<Spanned<String>>,
    pub alignments: Vec<Option<Alignment>>,
    pub head: Vec<Run>,
    pub rows: Vec<Vec<Run>>,
}

pub struct Footnote {
    pub label: String,
    pub span: Span,
    pub blocks: Vec<Block>,
}

pub fn push_tab(blocks: &mut Vec<Block>, tab: Tab, spelling: Joins, starts_group: bool) {
    match blocks.last_mut() {
        Some(Block::Tabs { tabs, joins }) if *joins == spelling && !starts_group => tabs.push(tab),
        _ => blocks.push(Block::Tabs { tabs: vec![tab], joins: spelling }),
    }
}

/// Ends a group that has marks around it.
pub fn push_group(blocks: &mut Vec<Block>, tabs: Vec<Tab>) {
    if !tabs.is_empty() {
        blocks.push(Block::Tabs { tabs, joins: Joins::Nothing });
    }
}
