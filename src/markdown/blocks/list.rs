//! Lists and task lists.

use super::{Block, CODE_INDENT, Frame, Item, Line, Parser, Spelling, heading};

pub const LIST: Spelling = Spelling { interrupts: |_, line| interrupts(line), read };

const MAX_DIGITS: usize = 9;

pub struct Marker<'a> {
    /// The bullet, or what follows the number.
    mark: u8,
    number: Option<u32>,
    /// The indentation of the item's content.
    width: usize,
    rest: Line<'a>,
}

pub fn interrupts(line: Line) -> bool {
    marker(line).is_some_and(|marker| marker.number.unwrap_or(1) == 1 && !marker.rest.is_blank())
}

pub fn marker(line: Line) -> Option<Marker> {
    let start = line.trimmed();
    let digits = start.text.bytes().take(MAX_DIGITS).take_while(u8::is_ascii_digit).count();
    let mark = *start.text.as_bytes().get(digits)?;
    let marks: &[u8] = if digits == 0 { b"-+*" } else { b".)" };
    if !marks.contains(&mark) || line.indent() >= CODE_INDENT || heading::is_rule(line) {
        return None;
    }
    let (width, rest) = after_mark(line, digits + 1)?;
    Some(Marker { mark, number: start.text[..digits].parse().ok(), width, rest })
}

/// For an item whose mark is `length` bytes long: its content's indentation, and its first line.
pub fn after_mark(line: Line, length: usize) -> Option<(usize, Line)> {
    let rest = line.trimmed().after(length);
    let gap = if rest.is_blank() || rest.indent() > CODE_INDENT { 1 } else { rest.indent() };
    (gap > 0).then(|| (line.indent() + length + gap, rest.dedent(gap).0))
}

fn read<'a>(parser: &mut Parser<'a>, mut line: Line<'a>, blocks: &mut Vec<Block>) -> Option<()> {
    let mut current = marker(line)?;
    let (mark, start) = (current.mark, current.number);
    let (mut items, mut is_loose) = (Vec::new(), false);
    loop {
        let (task, rest) = task(current.rest).map_or((None, current.rest), |(done, rest)| (Some(done), rest));
        parser.cursor.resume(rest);
        let is_empty = current.rest.is_blank() && parser.cursor.line().is_some_and(Line::is_blank);
        let body =
            if is_empty { Default::default() } else { parser.inside(Frame::Item(current.width), line) };
        is_loose |= body.is_loose;
        items.push(Item { task, blocks: body.blocks });
        let next = parser.cursor.skip_blank_lines().and_then(|line| Some((line, marker(line)?)));
        let Some(next) = next.filter(|(_, next)| next.mark == mark) else { break };
        is_loose |= parser.cursor.follows_blank;
        (line, current) = next;
    }
    blocks.push(Block::List { start, is_loose, items });
    Some(())
}

fn task(line: Line) -> Option<(bool, Line)> {
    let is_done = match line.text.get(..3)? {
        "[ ]" => false,
        "[x]" | "[X]" => true,
        _ => return None,
    };
    let rest = line.after(3);
    (rest.text.is_empty() || rest.starts_with_space()).then(|| (is_done, rest.trimmed()))
}
