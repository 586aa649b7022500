//! Paragraphs, and the headings that an underline makes of them.

use super::code::Fence;
use super::cursor::Standing;
use super::{Block, Line, Parser, docusaurus, heading, list, reach, slips};
use crate::markdown::source::Run;

/// Asks other tools for a table of contents, which the theme gives every page.
const CONTENTS_MARKS: [&str; 3] = ["[toc]", "[[toc]]", "[[_toc_]]"];

pub fn read<'a>(parser: &mut Parser<'a>, first: Line<'a>, blocks: &mut Vec<Block>) {
    let mut run = Run::default();
    let (mut line, mut standing) = (first.trimmed(), Standing::Inside);
    // What lies before this offset holds no open formula.
    let mut settled = 0;
    'lines: loop {
        if let Some((text, end_tag)) = docusaurus::split_at_item_end(parser, line) {
            run.push_line(text.text, text.position);
            parser.cursor.resume(end_tag);
            break;
        }
        slips::check(parser, line);
        run.push_line(line.text, line.position);
        parser.cursor.advance();
        (line, standing) = loop {
            if let Some(next) = continuation(parser) {
                break next;
            }
            let Some(end) = reach::extend(parser, &mut run, settled, standing) else { break 'lines };
            settled = end;
        };
    }
    run.trim_end();
    let Some(text) = parser.outline.links.take_from(run) else { return };
    if let Some(level) = parser.cursor.line().and_then(heading::underline) {
        blocks.push(Block::Heading { level, place: text.positions(0..text.text.len()), text });
        parser.cursor.advance();
    } else if !CONTENTS_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(&text.text)) {
        blocks.push(Block::Paragraph(text));
    }
}

/// The line at the cursor, if it belongs to the paragraph above it.
fn continuation<'a>(parser: &Parser<'a>) -> Option<(Line<'a>, Standing)> {
    let (line, standing) = parser.cursor.view(parser.cursor.index)?;
    let ends = match standing {
        // MkDocs takes a fence at any indentation.
        Standing::Inside => heading::underline(line).is_some() || Fence::opening(line).is_some(),
        Standing::Lazy => list::marker(line).is_some(),
        Standing::Outside => true,
    };
    (!ends && !parser.interrupts(line)).then(|| (line.trimmed(), standing))
}
