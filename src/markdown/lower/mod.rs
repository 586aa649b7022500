//! Turns an outline into the tree.

mod builder;
mod docsify;
mod footnotes;
mod heading;
mod inline;
mod mask;
mod media;
mod paragraph;
mod pieces;
mod sanitize;

use std::ops::Range;

use super::blocks::{self, Block, Definition, Item, Label, LinkDefinitions, Outline, Title};
use super::language::capitalized;
use super::limits::{MAX_ELEMENT_DEPTH, over_limit};
use super::scan::Mode;
use super::source::{Run, Source};
use super::{Callout, Cell, Document, Element, Node, Options, Tab, Table, parse_label};
use crate::diagnostic::{Code, Diagnostic};
use builder::Builder;
use footnotes::Footnotes;

pub fn note(source: &Source, outline: Outline, options: Options, document: &mut Document) {
    let footnotes = Footnotes::new(outline.footnotes);
    let mut lowering =
        Lowering { source, links: &outline.links, options, document, footnotes, position: 0, link_bytes: 0 };
    let mut nodes = lowering.blocks(outline.blocks, &Builder::default(), false);
    nodes.extend(lowering.footnote_section());
    document.nodes = nodes;
}

pub fn label(source: &Source) -> Vec<Node> {
    let mut lowering = Lowering {
        source,
        links: &LinkDefinitions::default(),
        options: Options::default(),
        document: &mut Document::default(),
        footnotes: Footnotes::default(),
        position: 0,
        link_bytes: 0,
    };
    lowering.inlines(&Run::new(&source.text, 0), Mode::Label, &Builder::default())
}

struct Lowering<'a> {
    source: &'a Source<'a>,
    links: &'a LinkDefinitions,
    options: Options,
    /// Collects the references and the messages.
    document: &'a mut Document,
    footnotes: Footnotes,
    /// Where the last leaf starts in the source.
    position: usize,
    /// The bytes that link definitions have been copied to.
    link_bytes: usize,
}

impl Lowering<'_> {
    /// The content of a container in `parent`. HTML that opens in it also ends in it.
    fn blocks(&mut self, blocks: Vec<Block>, parent: &Builder, is_tight: bool) -> Vec<Node> {
        let mut out = parent.nested();
        let mut follows_paragraph = false;
        for block in blocks {
            let is_paragraph = matches!(block, Block::Paragraph(_));
            if is_tight && is_paragraph && follows_paragraph {
                out.text("\n");
            }
            follows_paragraph = is_paragraph;
            self.block(block, &mut out, is_tight);
            self.check_depth(&mut out);
        }
        out.finish()
    }

    fn inlines(&mut self, run: &Run, mode: Mode, parent: &Builder) -> Vec<Node> {
        let mut out = parent.nested();
        self.inline(run, mode, &mut out);
        self.check_depth(&mut out);
        out.finish()
    }

    fn check_depth(&mut self, out: &mut Builder) {
        if std::mem::take(&mut out.overflowed) {
            let message = format!("elements are nested deeper than the limit of {MAX_ELEMENT_DEPTH}");
            let span = self.source.span(self.position..usize::MAX);
            self.document.diagnostics.push(over_limit(
                span,
                message,
                "close the elements that are left open",
            ));
        }
    }

    fn warn(&mut self, code: Code, place: Range<usize>, message: String, help: &str) {
        self.document.diagnostics.push(Diagnostic::new(code, self.source.span(place), message).help(help));
    }

    fn block(&mut self, block: Block, out: &mut Builder, is_tight: bool) {
        let node = match block {
            Block::Paragraph(run) => return self.paragraph(run, out, is_tight),
            Block::Html(run) => return self.html(&run, out),
            Block::Heading { level, text, place } => self.heading(level, text, place, out),
            Block::Rule => Element::new("hr").around(Vec::new()),
            Block::Code(block) => Node::CodeBlock(block),
            Block::Math(math) => Node::Math(math),
            Block::Quote(blocks) => Element::new("blockquote").around(self.blocks(blocks, out, false)),
            Block::List { start, is_loose, items } => self.list(start, is_loose, items, out),
            Block::Definitions(definitions) => self.definitions(definitions, out),
            Block::Callout { kind, title, fold, blocks } => {
                let title = match title {
                    Title::Default => vec![Node::Text(capitalized(&kind))],
                    Title::Written(run) => self.inlines(&run, Mode::Prose, out),
                };
                Node::Callout(Box::new(Callout {
                    kind,
                    title,
                    fold,
                    children: self.blocks(blocks, out, false),
                }))
            }
            Block::Tabs { tabs, .. } => Node::Tabs(tabs.into_iter().map(|tab| self.tab(tab, out)).collect()),
            Block::Table(table) => self.table(*table, out),
        };
        out.block(node);
    }

    fn list(&mut self, start: Option<u32>, is_loose: bool, items: Vec<Item>, out: &Builder) -> Node {
        let list = match start {
            None => Element::new("ul"),
            Some(1) => Element::new("ol"),
            Some(start) => Element::new("ol").with("start", start.to_string()),
        };
        list.around(items.into_iter().map(|item| self.item(item, is_loose, out)).collect())
    }

    fn item(&mut self, item: Item, is_loose: bool, out: &Builder) -> Node {
        let mut children = self.blocks(item.blocks, out, !is_loose);
        let Some(is_done) = item.task else { return Element::new("li").around(children) };
        let checkbox = Element::new("input").with("type", "checkbox").with("disabled", "");
        let checkbox = match is_done {
            true => checkbox.with("checked", "").with("aria-label", "Done"),
            false => checkbox.with("aria-label", "Not done"),
        };
        let line = match children.first_mut() {
            Some(Node::Element(first)) if first.tag == "p" => &mut first.children,
            _ => &mut children,
        };
        line.splice(..0, [checkbox.around(Vec::new()), Node::Text(" ".to_owned())]);
        Element::new("li").with("class", "task").around(children)
    }

    fn definitions(&mut self, definitions: Vec<Definition>, out: &Builder) -> Node {
        let mut children = Vec::new();
        for Definition { terms, is_loose, blocks } in definitions {
            children.extend(
                terms.iter().map(|term| Element::new("dt").around(self.inlines(term, Mode::Prose, out))),
            );
            children.push(Element::new("dd").around(self.blocks(blocks, out, !is_loose)));
        }
        Element::new("dl").around(children)
    }

    fn tab(&mut self, tab: blocks::Tab, out: &Builder) -> Tab {
        let label = match tab.label {
            Label::Plain(text) => vec![Node::Text(text)],
            Label::Markdown(text) => parse_label(&text.value, &text.span),
        };
        Tab { label, selected: tab.selected, children: self.blocks(tab.blocks, out, false) }
    }

    fn table(&mut self, table: blocks::Table, out: &Builder) -> Node {
        let mut row = |cells: &Vec<Run>| -> Vec<Cell> {
            let cell = |run: &Run| Cell {
                children: self.inlines(run, Mode::Cell, out),
                span: self.source.span(run.positions(0..run.text.len())),
            };
            cells.iter().map(cell).collect()
        };
        let (head, rows) = (row(&table.head), table.rows.iter().map(row).collect());
        Node::Table(Box::new(Table {
            id: 0,
            comment: table.comment,
            alignments: table.alignments,
            head,
            rows,
        }))
    }
}
