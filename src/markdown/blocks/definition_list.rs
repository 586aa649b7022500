//! A term on one line, and `: its definition` below it.

use super::{Block, Definition, Frame, Line, Parser, Spelling, list};

pub const DEFINITION: Spelling = Spelling { interrupts: |_, line| marker(line).is_some(), read };

fn marker(line: Line) -> Option<(usize, Line)> {
    line.strip(":").filter(|rest| !rest.is_blank()).and_then(|_| list::after_mark(line, 1))
}

fn read<'a>(parser: &mut Parser<'a>, line: Line<'a>, blocks: &mut Vec<Block>) -> Option<()> {
    let (width, rest) = marker(line)?;
    let terms = match blocks.last()? {
        Block::Definitions(_) => Vec::new(),
        // Each line is a term, unless that would cut a formula or a comment.
        Block::Paragraph(run) if ["$", "\\", "%%", "<!--"].iter().any(|mark| run.text.contains(mark)) => {
            vec![run.clone()]
        }
        Block::Paragraph(run) => run.lines().collect(),
        _ => return None,
    };
    blocks.pop_if(|_| !terms.is_empty());
    let follows_blank = parser.cursor.follows_blank;
    parser.cursor.resume(rest);
    let body = parser.inside(Frame::Item(width), line);
    let definition = Definition { terms, is_loose: follows_blank || body.is_loose, blocks: body.blocks };
    match blocks.last_mut() {
        Some(Block::Definitions(definitions)) => definitions.push(definition),
        _ => blocks.push(Block::Definitions(vec![definition])),
    }
    Some(())
}
