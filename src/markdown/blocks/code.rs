//! Fenced and indented code, and the `tab` flag.

use super::{
    Block, CODE_INDENT, Frame, Joins, Label, Line, Parser, Spelling, Tab, fence_info, html, push_tab,
};
use crate::diagnostic::{Code, Span, Spanned, near_miss};
use crate::markdown::{CodeBlock, Flag, Listing, Math, Origin, language_label};

pub const FENCE: Spelling =
    Spelling { interrupts: |_, line| Fence::opening(line).is_some(), read: read_fenced };

#[derive(Clone, Copy)]
pub struct Fence {
    mark: u8,
    length: usize,
}

impl Fence {
    /// The fence, and its info string.
    pub fn opening(line: Line) -> Option<(Self, Line)> {
        let mark = line.first().filter(|mark| b"`~".contains(mark))?;
        let (length, info) = line.strip_run(mark);
        (length >= 3 && !(mark == b'`' && info.text.contains('`'))).then_some((Self { mark, length }, info))
    }

    pub fn is_closed_by(self, line: Line) -> bool {
        let (length, rest) = line.strip_run(self.mark);
        length >= self.length && rest.text.trim_start().is_empty()
    }
}

fn read_fenced(parser: &mut Parser, opening: Line, blocks: &mut Vec<Block>) -> Option<()> {
    let (fence, info) = Fence::opening(opening)?;
    let (language, flags) = fence_info::parse(info, parser.source, &mut parser.diagnostics);
    let (span, indent) = (parser.span(opening), opening.indent());
    let mut block =
        Box::new(CodeBlock { id: 0, language, flags, code: Listing::default(), span, closing_line: None });
    parser.cursor.advance();
    let start = parser.cursor.index;
    while let Some(line) = parser.cursor.line() {
        // An included file cannot close the fence around it.
        let is_own = || *parser.source.file_of(parser.cursor.index) == block.span.file;
        if fence.is_closed_by(line) && line.indent() < CODE_INDENT && is_own() {
            block.closing_line = Some(parser.span(line).line);
            parser.cursor.advance();
            break;
        }
        take_line(parser, line.dedent(indent).0, &mut block.code, start);
    }
    if block.closing_line.is_none() {
        let help = "end it with a line of the same marks, and indent all of its lines as far as this one";
        parser.warn(Code::UnclosedBlock, opening, "this fence is never closed", help);
    }
    push_fenced(block, blocks);
    Some(())
}

fn push_fenced(block: Box<CodeBlock>, blocks: &mut Vec<Block>) {
    // Only a code block can be hidden.
    let may_hide = |flag: &Flag| near_miss(&flag.name, ["hidden", "private", "draft"]).is_some();
    if block.language.as_deref() == Some("math") && !block.flags.iter().any(may_hide) {
        let tex = block.code.text.trim();
        let tex = tex.strip_prefix("$$").and_then(|tex| tex.strip_suffix("$$")).unwrap_or(tex).to_owned();
        blocks.push(Block::Math(Box::new(Math { tex, display: true, span: block.span })));
    } else if let Some(flag) = block.flags.iter().find(|flag| flag.name == "tab") {
        let label = match flag.value.clone().filter(|label| !label.trim().is_empty()) {
            Some(value) => Label::Markdown(Spanned { value, span: flag.span.clone() }),
            None => default_label(&block),
        };
        push_tab(
            blocks,
            Tab { label, selected: false, blocks: vec![Block::Code(block)] },
            Joins::Fence,
            false,
        );
    } else {
        blocks.push(Block::Code(block));
    }
}

pub fn default_label(block: &CodeBlock) -> Label {
    Label::Plain(language_label(block.language.as_deref().unwrap_or("text")))
}

pub fn read_indented<'a>(parser: &mut Parser<'a>, first: Line<'a>, blocks: &mut Vec<Block>) {
    let follows_text =
        !parser.cursor.follows_blank && matches!(blocks.last(), Some(Block::Paragraph(_) | Block::Html(_)));
    // MkDocs takes a fence at any indentation, and its authors often indent a nested one too far.
    let is_nested_fence =
        !parser.cursor.frames.is_empty() && Fence::opening(first).is_some_and(|(_, info)| !info.is_blank());
    if follows_text || is_nested_fence || html::is_inside_element(parser, first) {
        // The indentation is only the author's layout.
        parser.cursor.resume(first.trimmed());
        return blocks.extend(parser.inside(Frame::Item(first.indent()), first).blocks);
    }
    let is_code = |line: &Line| line.is_blank() || line.indent() >= CODE_INDENT;
    let lines: Vec<Line> = parser.cursor.lines().take_while(is_code).collect();
    let count = lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
    let (mut code, span, start) = (Listing::default(), parser.span(first), parser.cursor.index);
    lines[..count].iter().for_each(|line| take_line(parser, line.dedent(CODE_INDENT).0, &mut code, start));
    blocks.push(Block::Code(Box::new(CodeBlock {
        id: 0,
        language: None,
        flags: Vec::new(),
        code,
        span,
        closing_line: None,
    })));
}

/// Adds the line at the cursor to a listing whose first line is `start`, and moves on.
fn take_line(parser: &mut Parser, line: Line, listing: &mut Listing, start: usize) {
    let index = parser.cursor.index;
    if index == start || !parser.source.follows_on(index) {
        let span = Span { width: Span::REST_OF_LINE, ..parser.source.span(line.range()) };
        listing.origins.push(Origin { index: (index - start) as u32, span });
    }
    listing.text.extend([&"   "[..line.spare], line.text, "\n"]);
    parser.cursor.advance();
}
