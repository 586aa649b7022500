//! Quotes, and the boxes that GitHub and Obsidian write as quotes: `> [!NOTE]`, `> [!example]- Title`.

use super::cursor::quoted;
use super::{Block, Frame, Line, Parser, Spelling, Title, reach};
use crate::markdown::Fold;

pub const QUOTE: Spelling = Spelling { interrupts: |_, line| quoted(line).is_some(), read };

fn read<'a>(parser: &mut Parser<'a>, line: Line<'a>, blocks: &mut Vec<Block>) -> Option<()> {
    let rest = quoted(line)?;
    let header = header(rest).map(|(kind, fold, title)| {
        let title = reach::one_line(parser, title);
        (kind, fold, if title.text.is_empty() { Title::Default } else { Title::Written(title) })
    });
    if header.is_none() {
        parser.cursor.resume(rest);
    }
    let inner = parser.inside(Frame::Quote, line).blocks;
    // A blank line in the quote does not loosen a list around it.
    parser.cursor.follows_blank = false;
    blocks.push(match header {
        Some((kind, fold, title)) => Block::Callout { kind, title, fold, blocks: inner },
        None => Block::Quote(inner),
    });
    Some(())
}

fn header(line: Line) -> Option<(String, Option<Fold>, Line)> {
    let inside = line.strip("[!")?;
    let (kind, after) = inside.text.split_once(']')?;
    // Obsidian keeps what follows a bar for its themes.
    let kind =
        kind.split('|').next().filter(|kind| super::mkdocs::is_kind(kind) && !after.starts_with('('))?;
    let fold = match after.bytes().next() {
        Some(b'-') => Some(Fold::Closed),
        Some(b'+') => Some(Fold::Open),
        _ => None,
    };
    Some((kind.to_lowercase(), fold, inside.from(after).after(usize::from(fold.is_some()))))
}
