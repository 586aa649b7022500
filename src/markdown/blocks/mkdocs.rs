//! MkDocs' boxes (`!!! note "Title"`, `???`, `???+`) and tabs (`=== "C++"`, `===+`, `===!`).

use super::code::Fence;
use super::{Block, CODE_INDENT, Frame, Joins, Label, Line, Parser, Spelling, Tab, Title, push_tab, slips};
use crate::diagnostic::{Code, Spanned};
use crate::markdown::Fold;
use crate::markdown::source::Run;

pub const BOX: Spelling = Spelling { interrupts: |_, line| box_header(line).is_some(), read: read_box };
pub const TAB: Spelling = Spelling { interrupts: |_, line| tab_header(line).is_some(), read: read_tab };

/// Words after the kind that only place the box.
const PLACEMENTS: &[&str] = &["inline", "end", "annotate"];

fn box_header(line: Line<'_>) -> Option<(&str, Option<Fold>, Line<'_>)> {
    let marks = [("!!!", None), ("???+", Some(Fold::Open)), ("???", Some(Fold::Closed))];
    let (rest, fold) =
        marks.into_iter().find_map(|(mark, fold)| Some((line.strip(mark)?.trimmed(), fold)))?;
    let kind = rest.text.split([' ', '\t', '"']).next()?;
    let mut rest = rest.after(kind.len()).trimmed();
    // The other words before a quoted title are classes.
    while let Some(word) = rest.text.split([' ', '\t']).next().filter(|word| is_kind(word))
        && (PLACEMENTS.contains(&word)
            || rest.content().ends_with('"') && rest.after(word.len()).first() == Some(b'"'))
    {
        rest = rest.after(word.len()).trimmed();
    }
    match kind {
        "" => unquoted(rest).map(|_| ("note", fold, rest)),
        _ => is_kind(kind).then_some((kind, fold, rest)),
    }
}

pub fn is_header(line: Line) -> bool {
    box_header(line).is_some() || tab_header(line).is_some()
}

pub fn is_kind(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}

pub fn title(line: Line) -> Title {
    if line.is_blank() { Title::Default } else { Title::Written(line.run()) }
}

fn unquoted(line: Line) -> Option<Run> {
    let text = line.content();
    // Editors for Chinese, and word processors, curl the quotes.
    let quotes = [("\"", "\""), ("'", "'"), ("“", "”")];
    quotes.into_iter().find_map(|(open, close)| {
        let inside = text.strip_prefix(open)?.strip_suffix(close)?;
        Some(line.trimmed().after(open.len()).until(inside.len()).run())
    })
}

fn read_box(parser: &mut Parser, line: Line, blocks: &mut Vec<Block>) -> Option<()> {
    let (kind, fold, rest) = box_header(line)?;
    let title = unquoted(rest).map_or_else(|| title(rest), Title::Written);
    blocks.push(Block::Callout {
        kind: kind.to_lowercase(),
        title,
        fold,
        blocks: indented_body(parser, line),
    });
    Some(())
}

/// The marks after `===`, and the label.
fn tab_header(line: Line<'_>) -> Option<(&str, Run)> {
    let rest = line.strip("===")?;
    let label = rest.from(rest.text.trim_start_matches(['+', '!']));
    Some((&rest.text[..label.position - rest.position], unquoted(label)?))
}

fn read_tab(parser: &mut Parser, line: Line, blocks: &mut Vec<Block>) -> Option<()> {
    let (marks, label) = tab_header(line)?;
    let span = parser.source.span(label.positions(0..label.text.len()));
    let label = Label::Markdown(Spanned { value: label.text, span });
    let tab = Tab { label, selected: marks.contains('+'), blocks: indented_body(parser, line) };
    if tab.blocks.is_empty() && parser.cursor.line().and_then(Fence::opening).is_some() {
        let message = "this tab is empty, since the fence below it is not indented";
        parser.warn(Code::StrayMarker, line, message, "indent the tab's content by four spaces");
    }
    push_tab(blocks, tab, Joins::MkDocs, marks.contains('!'));
    Some(())
}

/// MkDocs asks for four columns. A body that has fewer is still meant as the body.
fn indented_body(parser: &mut Parser, header: Line) -> Vec<Block> {
    parser.cursor.advance();
    let first = parser.cursor.lines().find(|line| !line.text.trim().is_empty());
    if let Some(line) = first.filter(|line| line.trimmed().text.starts_with(slips::NO_BREAK_SPACE))
        && line.indent() < header.indent() + CODE_INDENT
    {
        slips::no_break_space(parser, line);
    }
    let width = first.map_or(0, Line::indent).clamp(header.indent() + 2, header.indent() + CODE_INDENT);
    parser.inside(Frame::Indent(width), header).blocks
}
