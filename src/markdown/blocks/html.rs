//! Decides how far a stretch of HTML runs, and where Markdown starts again.

use super::code::Fence;
use super::cursor::Standing;
use super::{Block, Line, Parser, Spelling, docusaurus, heading};
use crate::markdown::html::{Kind, Tag, known};
use crate::markdown::source::Run;

pub const HTML: Spelling = Spelling { interrupts: |parser, line| starts_block(parser, line, true), read };

/// An element whose end tag is still to come.
pub struct Open {
    /// Where that tag starts.
    end: usize,
    content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    /// Nothing ends it but its end tag.
    Verbatim,
    /// Stays HTML across blank lines.
    Html,
    /// HTML up to a blank line, and Markdown after it.
    Either,
    Markdown,
}

fn first_tag<'a>(parser: &Parser<'a>, line: Line) -> Option<Tag<'a>> {
    let position = line.strip("<")?.position - 1;
    let tag = Tag::read(&parser.source.text[position..])?;
    tag.is_markup(parser.source.pairs().partner(position).is_some(), false).then_some(tag)
}

fn starts_block(parser: &Parser, line: Line, follows_text: bool) -> bool {
    let Some(tag) = first_tag(parser, line) else { return false };
    let is_alone =
        || line.trimmed().text.get(tag.length..).is_none_or(|rest| rest.trim_ascii_start().is_empty());
    match known(tag.name) {
        Some((_, Kind::Block | Kind::Wrapper) | ("script" | "style" | "iframe" | "textarea" | "svg", _)) => {
            true
        }
        _ => !follows_text && is_alone(),
    }
}

/// Inside HTML, indentation is layout and makes no code block.
pub fn is_inside_element(parser: &mut Parser, line: Line) -> bool {
    innermost(parser, line.position).is_some() || docusaurus::is_inside_tabs(parser)
}

fn innermost(parser: &mut Parser, position: usize) -> Option<Content> {
    while parser.open_html.pop_if(|open| open.end < position).is_some() {}
    parser.open_html.last().map(|open| open.content)
}

fn read<'a>(parser: &mut Parser<'a>, mut line: Line<'a>, blocks: &mut Vec<Block>) -> Option<()> {
    starts_block(parser, line, false).then_some(())?;
    let mut run = Run::default();
    // The end of the last tag or comment, which may lie on a later line.
    let mut scanned = 0;
    loop {
        if let Some((tag, length)) = open_elements(parser, line, &mut scanned) {
            run.push_line(&line.text[..length], line.position);
            blocks.push(Block::Html(run));
            start_markdown(parser, tag, line.after(length), blocks);
            return Some(());
        }
        run.push_line(line.text, line.position);
        parser.cursor.advance();
        let Some((next, standing)) = parser.cursor.view(parser.cursor.index) else { break };
        // Authors indent only the first line of the HTML that they paste into a list item.
        let is_lazy = standing == Standing::Lazy && next.first() == Some(b'<');
        let is_inside = standing == Standing::Inside || is_lazy && innermost(parser, next.position).is_some();
        if scanned <= next.position && !(is_inside && continues(parser, next)) {
            break;
        }
        line = next;
    }
    blocks.push(Block::Html(run));
    Some(())
}

/// A caption that ends on its own line is a phrase, so `<summary>1. Hint</summary>` holds no list.
fn start_markdown<'a>(parser: &mut Parser<'a>, tag: Tag, rest: Line<'a>, blocks: &mut Vec<Block>) {
    let is_caption = matches!(known(tag.name), Some(("summary" | "figcaption" | "center", _)));
    let length = parser.open_html.last().and_then(|open| open.end.checked_sub(rest.position));
    match length.filter(|length| is_caption && *length < rest.text.len()) {
        Some(length) => {
            blocks.push(Block::Paragraph(rest.until(length).run()));
            parser.cursor.resume(rest.after(length));
        }
        None => parser.cursor.resume(rest.trimmed()),
    }
}

fn continues(parser: &mut Parser, line: Line) -> bool {
    let content = innermost(parser, line.position);
    let is_markdown = || {
        Fence::opening(line).is_some()
            || heading::opening(line).is_some()
            || ["$$", "![", "[![", "%%", "<Tabs", "<!-- tabs:"].iter().any(|mark| line.strip(mark).is_some())
            || parser.cursor.is_closer(line)
    };
    match content {
        Some(Content::Verbatim) => true,
        _ if is_markdown() => false,
        Some(Content::Html) => true,
        Some(Content::Either) => !line.is_blank(),
        Some(Content::Markdown) => starts_block(parser, line, true),
        None => first_tag(parser, line).is_some(),
    }
}

/// Notes the elements that open on this line. Stops after a start tag that Markdown follows, and gives it and its end.
fn open_elements<'a>(parser: &mut Parser<'a>, line: Line, scanned: &mut usize) -> Option<(Tag<'a>, usize)> {
    let text: &'a str = &parser.source.text;
    let end_of_line = line.range().end;
    let mut at = line.position.max(*scanned);
    while let Some(start) =
        text.get(at..end_of_line).and_then(|rest| rest.find('<')).map(|length| at + length)
    {
        at = start + 1;
        if text[start..].starts_with("<!--") && parser.source.pairs().comment_ends_after(start + 1) {
            at = text[start + 2..].find("-->").map_or(at, |length| start + length + 5);
            *scanned = at;
        }
        let Some(tag) = Tag::read(&text[start..]) else { continue };
        at = start + tag.length;
        *scanned = at;
        let Some(end_tag) = parser.source.pairs().partner(start).filter(|_| !tag.is_end) else { continue };
        let around = innermost(parser, start);
        let is_last = text.get(at..end_of_line).is_none_or(|rest| rest.trim_ascii_start().is_empty());
        let content = content_of(tag, around, is_last);
        parser.open_html.push(Open { end: end_tag.start, content });
        if content == Content::Markdown && at <= end_of_line {
            return Some((tag, at - line.position));
        }
    }
    None
}

fn content_of(tag: Tag, around: Option<Content>, ends_line: bool) -> Content {
    let (name, kind) = known(tag.name).unwrap_or(("", Kind::Inline));
    match (name, tag.attribute("markdown")) {
        _ if around == Some(Content::Verbatim) => Content::Verbatim,
        ("pre" | "script" | "style" | "textarea" | "svg" | "math", _) => Content::Verbatim,
        (_, Some(switch)) if switch != "0" => Content::Markdown,
        // No judge writes these two, and their authors expect Markdown.
        ("details" | "center", None) => Content::Markdown,
        ("summary" | "figcaption", None) if around == Some(Content::Markdown) => Content::Markdown,
        ("ul" | "ol" | "dl" | "table" | "thead" | "tbody" | "tfoot" | "tr", _) => Content::Html,
        _ if kind != Kind::Block && around == Some(Content::Html) => Content::Html,
        ("font" | "span" | "", _) if ends_line && around != Some(Content::Either) => Content::Markdown,
        _ if ends_line => Content::Either,
        _ => Content::Html,
    }
}
