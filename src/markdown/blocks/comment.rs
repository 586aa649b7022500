//! A comment that starts a block. It hides all that it holds, fences and containers too.

use super::{Block, Line, Parser, Spelling, reach, slips};
use crate::diagnostic::Spanned;
use crate::markdown::scan::comment::Delimiters;

pub const COMMENT: Spelling =
    Spelling { interrupts: |_, line| line.strip("<!--").is_some() || line.content() == "%%", read };

fn read<'a>(parser: &mut Parser<'a>, line: Line<'a>, _: &mut Vec<Block>) -> Option<()> {
    let line = line.trimmed();
    let delimiters = Delimiters::opening(line.text)?;
    let opener = delimiters.opener();
    let rest = match delimiters.end(line.text, 0) {
        Some(end) => Some(line.after(end)),
        None => reach::comment_end(parser, parser.cursor.index + 1, delimiters),
    };
    let Some(rest) = rest else {
        if delimiters == Delimiters::Percent && line.content() != opener {
            return None;
        }
        parser.diagnostics.push(delimiters.unclosed(parser.span(line.until(opener.len())), "note"));
        parser.cursor.move_to_end();
        return Some(());
    };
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
