//! A comment that starts a block. It hides all that it holds, fences and containers too.

use super::{Block, Line, Parser, Spelling, reach, slips};
use crate::diagnostic::Spanned;
use crate::markdown::scan::comment::{Delimiters, stray_marker};

pub const COMMENT: Spelling =
    Spelling { interrupts: |_, line| line.strip("<!--").is_some() || line.content() == "%%", read };

/// The marks of the comment that starts the line at the cursor, and what follows it if it is closed.
pub fn extent<'a>(parser: &Parser<'a>, line: Line<'a>) -> Option<(Delimiters, Option<Line<'a>>)> {
    let line = line.trimmed();
    let delimiters = Delimiters::opening(line.text)?;
    let rest = match delimiters.end(line.text, 0) {
        Some(end) => Some(line.after(end)),
        None => reach::comment_end(parser, parser.cursor.index + 1, delimiters),
    };
    Some((delimiters, rest))
}

fn read<'a>(parser: &mut Parser<'a>, line: Line<'a>, _: &mut Vec<Block>) -> Option<()> {
    let (delimiters, rest) = extent(parser, line)?;
    let (line, opener) = (line.trimmed(), delimiters.opener());
    let Some(rest) = rest else {
        if delimiters == Delimiters::Percent && line.content() != opener {
            return None;
        }
        parser.diagnostics.push(
            delimiters.unclosed(parser.span(line.until(opener.len())), "the rest of the note is left out"),
        );
        parser.cursor.move_to_end();
        return Some(());
    };
    note_lines(parser, line, rest);
    if delimiters == Delimiters::Html {
        let inside =
            parser.source.text.get(line.position + opener.len()..rest.position - delimiters.closer().len());
        let span = parser.source.span(line.position..rest.position);
        let value = inside.unwrap_or_default().trim().to_owned();
        if value.starts_with("@include:") {
            parser.diagnostics.push(slips::foreign_include(span.clone()));
        }
        parser.comment = Some(Spanned { value, span });
    }
    parser.cursor.resume(rest.trimmed());
    Some(())
}

/// An include among them is no part of the note, so it cannot be broken.
fn note_lines(parser: &mut Parser, first: Line, last: Line) {
    let (start, end) = (parser.span(first), parser.span(last));
    if start.file == end.file {
        parser.commented.extend((start.line + 1..end.line).map(|line| (start.file.clone(), line)));
    }
}

/// Gives a comment to the table below it.
pub fn place(parser: &mut Parser, comment: Option<Spanned<String>>, below: Option<&mut Block>) {
    match below {
        Some(Block::Table(table)) => table.comment = comment,
        _ => parser.diagnostics.extend(comment.and_then(|found| stray_marker(&found.value, || found.span))),
    }
}
