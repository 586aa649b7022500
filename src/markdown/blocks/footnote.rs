//! `[^label]: text`

use super::{Block, CODE_INDENT, Footnote, Frame, Line, Parser, Spelling};
use crate::markdown::scan::footnote_label;

pub const DEFINITION: Spelling = Spelling { interrupts: |_, line| header(line).is_some(), read };

fn header(line: Line<'_>) -> Option<(&str, Line<'_>)> {
    let (label, rest) = footnote_label(line.trimmed().text)?;
    Some((label, line.from(rest.strip_prefix(':')?).trimmed()))
}

fn read<'a>(parser: &mut Parser<'a>, line: Line<'a>, _: &mut Vec<Block>) -> Option<()> {
    let (label, rest) = header(line)?;
    parser.cursor.resume(rest);
    let blocks = parser.inside(Frame::Item(CODE_INDENT), line).blocks;
    let span = parser.span(line);
    parser.outline.footnotes.push(Footnote { label: label.to_owned(), span, blocks });
    Some(())
}
