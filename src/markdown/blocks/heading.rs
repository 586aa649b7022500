//! `# Headings`, underlines and rules.

use super::{Block, CODE_INDENT, Line, Parser, Spelling, reach};

pub const HEADING: Spelling = Spelling { interrupts: |_, line| opening(line).is_some(), read };

pub const RULE: Spelling = Spelling {
    interrupts: |_, line| is_rule(line),
    read: |parser, line, blocks| {
        is_rule(line).then(|| {
            blocks.push(Block::Rule);
            parser.cursor.advance();
        })
    },
};

pub fn opening(line: Line) -> Option<(u8, Line)> {
    let (level, rest) = line.strip_run(b'#');
    // MkDocs needs no space, but `#tag`, `#include` and a maze's `##S#` are no headings.
    let is_tight = || {
        let words = rest.text.trim_start_matches(|c: char| c.is_ascii_digit() || ". 、".contains(c));
        level > 1
            && !rest.text.starts_with('.')
            && words.starts_with(char::is_alphabetic)
            && !words.contains('#')
    };
    ((1..=6).contains(&level) && (rest.text.is_empty() || rest.starts_with_space() || is_tight()))
        .then_some((level as u8, rest))
}

fn read(parser: &mut Parser, line: Line, blocks: &mut Vec<Block>) -> Option<()> {
    let (level, rest) = opening(line)?;
    let mut text = reach::one_line(parser, rest);
    text.truncate(without_closing_hashes(&text.text).len());
    blocks.push(Block::Heading { level, text, place: line.trimmed().range() });
    Some(())
}

pub fn without_closing_hashes(text: &str) -> &str {
    let text = text.trim_ascii_end();
    let rest = text.trim_end_matches('#');
    if rest.is_empty() || rest.ends_with([' ', '\t']) { rest.trim_ascii_end() } else { text }
}

pub fn is_rule(line: Line) -> bool {
    let Some(mark @ (b'-' | b'*' | b'_')) = line.first() else { return false };
    let mut marks = line.text.bytes().filter(|byte| !b" \t".contains(byte));
    marks.clone().all(|byte| byte == mark) && marks.nth(2).is_some()
}

/// The level that this line gives to a paragraph above it.
pub fn underline(line: Line) -> Option<u8> {
    let level =
        1 + b"=-".iter().position(|mark| matches!(line.strip_run(*mark), (1.., rest) if rest.is_blank()))?;
    (line.indent() < CODE_INDENT).then_some(level as u8)
}
