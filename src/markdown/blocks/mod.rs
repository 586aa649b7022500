//! Finds a note's containers and leaves, by recursive descent over its lines.
//!
//! Lists and quotes are read here too, since every other spelling nests in them and they in it.

mod alert;
mod code;
mod colons;
mod comment;
mod cursor;
mod definition_list;
mod docsify;
mod docusaurus;
mod fence_info;
mod footnote;
mod heading;
mod html;
mod line;
mod link_definitions;
mod list;
mod mkdocs;
mod outline;
mod paragraph;
mod reach;
mod slashes;
mod slips;
mod table;

use rustc_hash::FxHashSet;

use super::limits::{MAX_NESTING, over_limit};
use super::source::Source;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::paths::SourcePath;
use cursor::{Cursor, Frame};
pub use heading::without_closing_hashes;
use line::Line;
pub use link_definitions::LinkDefinitions;
pub use outline::*;

/// One way to write a block. Both functions get a line that is not blank and is indented less than code.
struct Spelling {
    /// Whether the line ends a paragraph right above it.
    interrupts: fn(&Parser, Line) -> bool,
    /// Reads the block and moves past it, or returns `None` and does neither.
    read: for<'a> fn(&mut Parser<'a>, Line<'a>, &mut Vec<Block>) -> Option<()>,
}

/// The first that reads a line wins. What none reads is a paragraph.
const SPELLINGS: &[Spelling] = &[
    docusaurus::WRAPPER,
    code::FENCE,
    heading::HEADING,
    heading::RULE,
    list::LIST,
    alert::QUOTE,
    mkdocs::BOX,
    mkdocs::TAB,
    colons::CONTAINER,
    slashes::BLOCK,
    docsify::TABS,
    docsify::HINT,
    docusaurus::TABS,
    docusaurus::IMPORT,
    docusaurus::COMMENT,
    comment::COMMENT,
    html::HTML,
    footnote::DEFINITION,
    definition_list::DEFINITION,
    table::TABLE,
];

const CODE_INDENT: usize = 4;

/// `diagnostics` hold those of the includes.
pub fn parse(source: &Source, diagnostics: &mut Vec<Diagnostic>) -> Outline {
    let mut parser = Parser {
        source,
        cursor: Cursor::new(source),
        outline: Outline::default(),
        diagnostics: Vec::new(),
        comment: None,
        commented: FxHashSet::default(),
        mdx_fence: None,
        open_html: Vec::new(),
        filled_cells: 0,
    };
    parser.outline.blocks = parser.body().blocks;
    diagnostics.retain(|fault| !parser.commented.contains(&(fault.span.file.clone(), fault.span.line)));
    diagnostics.append(&mut parser.diagnostics);
    parser.outline
}

struct Parser<'a> {
    source: &'a Source<'a>,
    cursor: Cursor<'a>,
    outline: Outline,
    diagnostics: Vec<Diagnostic>,
    /// The HTML comment that was the last block.
    comment: Option<Spanned<String>>,
    /// The lines inside comments.
    commented: FxHashSet<(SourcePath, u32)>,
    /// The `mdx-code-block` fence that is open.
    mdx_fence: Option<code::Fence>,
    /// The HTML elements around the cursor that have an end tag further on.
    open_html: Vec<html::Open>,
    filled_cells: usize,
}

#[derive(Default)]
struct Body {
    blocks: Vec<Block>,
    /// Whether a blank line stands between two of the blocks.
    is_loose: bool,
}

impl<'a> Parser<'a> {
    /// Reads blocks until the innermost container ends.
    fn body(&mut self) -> Body {
        let mut body = Body::default();
        let mut is_first = true;
        while let Some(line) = self.cursor.skip_blank_lines().filter(|line| !self.cursor.is_closer(*line)) {
            body.is_loose |= self.cursor.follows_blank && !is_first;
            is_first = false;
            let (comment, count) = (self.comment.take(), body.blocks.len());
            self.block(line, &mut body.blocks);
            comment::place(self, comment, body.blocks.get_mut(count));
        }
        let comment = self.comment.take();
        comment::place(self, comment, None);
        body
    }

    fn block(&mut self, line: Line<'a>, blocks: &mut Vec<Block>) {
        if line.indent() >= CODE_INDENT {
            code::read_indented(self, line, blocks);
        } else if !SPELLINGS.iter().any(|spelling| (spelling.read)(self, line, blocks).is_some()) {
            paragraph::read(self, line, blocks);
        }
    }

    /// Whether the line at the cursor ends a paragraph or a table above it.
    fn interrupts(&self, line: Line) -> bool {
        line.is_blank()
            || self.cursor.is_closer(line)
            || line.indent() < CODE_INDENT
                && SPELLINGS.iter().any(|spelling| (spelling.interrupts)(self, line))
    }

    /// Reads the body of the container that `opening` starts.
    fn inside(&mut self, frame: Frame, opening: Line) -> Body {
        if self.cursor.frames.len() >= MAX_NESTING {
            let message =
                format!("lists, quotes, boxes and tabs are nested deeper than the limit of {MAX_NESTING}");
            self.diagnostics.push(over_limit(self.span(opening), message, "nest them less deeply"));
            self.cursor.move_to_end();
            return Body::default();
        }
        self.cursor.frames.push(frame);
        let body = self.body();
        self.cursor.frames.pop();
        body
    }

    /// Reads a body up to the line for which `closer` gives a length, and moves past that much of it.
    fn inside_until(&mut self, closer: cursor::Closer, opening: Line, closer_text: &str) -> Vec<Block> {
        let blocks = self.inside(Frame::Until(closer), opening).blocks;
        self.move_past(closer, opening, closer_text);
        blocks
    }

    fn move_past(&mut self, closer: cursor::Closer, opening: Line, closer_text: &str) {
        match self.cursor.line().and_then(|line| Some((line.trimmed(), closer(line.trimmed().text)?))) {
            Some((line, length)) => self.cursor.resume(line.after(length).trimmed()),
            None => self.warn(
                Code::UnclosedBlock,
                opening,
                "this block is never closed",
                &format!("end it with `{closer_text}`"),
            ),
        }
    }

    fn span(&self, line: Line) -> Span {
        self.source.span(line.trimmed().range())
    }

    fn label(&self, text: Line) -> Label {
        Label::Markdown(Spanned { value: text.content().to_owned(), span: self.span(text) })
    }

    fn warn(&mut self, code: Code, line: Line, message: &str, help: &str) {
        self.diagnostics.push(Diagnostic::new(code, self.span(line), message).help(help));
    }
}
