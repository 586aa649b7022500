//! Runs our own grammars, which `build/grammars.rs` compiled to tables.
//!
//! The result is what syntect gives for the same grammars, without its search for each rule at each token.

use super::class::{Class, PLAIN};
use super::quote::{Closing, Quote};
use super::runs::Runs;

include!(concat!(env!("OUT_DIR"), "/grammars.rs"));

/// A rule is given up this many bytes after it last matched, which keeps the cost linear on any line.
const MAX_LOOK_AHEAD: usize = 400;

struct Context {
    class: Option<Class>,
    /// See [`Table`].
    table: &'static [u8],
    rules: &'static [Rule],
}

struct Rule {
    class: Option<Class>,
    /// The last character of its match belongs to the next token.
    looks_ahead: bool,
    step: Step,
}

enum Step {
    Stay,
    Push(usize),
    Pop,
    Quote(&'static Quote),
}

#[derive(Clone, Copy)]
pub struct Grammar {
    main: &'static Context,
}

impl Grammar {
    pub fn find(language: &str) -> Option<Self> {
        LANGUAGES.iter().find(|(name, _)| *name == language).map(|&(_, main)| Self { main: &CONTEXTS[main] })
    }

    pub fn classify(self, code: &str) -> Runs {
        let mut runs = Runs::default();
        let mut outer = Vec::new();
        let (mut context, mut class) = (self.main, PLAIN);
        let mut at = 0;
        while let Some((start, rule, mut end)) = Table::new(context.table).find(code, at) {
            let rule = &context.rules[rule];
            if rule.looks_ahead {
                end = code.floor_char_boundary(end - 1);
            }
            let token_class = rule.class.unwrap_or(class);
            runs.extend_to(start, class);
            match rule.step {
                Step::Stay => {}
                Step::Push(inner) => {
                    outer.push((context, class));
                    context = &CONTEXTS[inner];
                    class = context.class.unwrap_or(class);
                }
                Step::Pop => (context, class) = outer.pop().expect("no grammar pops its main context"),
                Step::Quote(quote) => end += quote.length(&code[start..end], &code[end..]),
            }
            runs.extend_to(end, token_class);
            at = end;
        }
        runs.extend_to(code.len(), class);
        runs
    }
}

/// A deterministic automaton, as little-endian 16-bit words.
struct Table {
    /// Words in a row.
    width: usize,
    /// For each byte, the column that holds the row which follows it.
    columns: &'static [Word; 256],
    /// The first row, by the byte before the match.
    starts: &'static [Word; 256],
    /// Column 0 holds the rule that matched before the last byte, and column 1 the rule that matches if the text
    /// ends here. Both count from 1. From row 0 nothing matches any more.
    rows: &'static [Word],
}

type Word = [u8; 2];

fn value(word: Word) -> usize {
    u16::from_le_bytes(word).into()
}

impl Table {
    fn new(bytes: &'static [u8]) -> Self {
        let words = bytes.as_chunks().0;
        let (maps, _) = words[1..513].as_chunks();
        Self { width: value(words[0]), columns: &maps[0], starts: &maps[1], rows: &words[513..] }
    }

    /// The start, rule and end of the first match from `from` on.
    fn find(&self, code: &str, from: usize) -> Option<(usize, usize, usize)> {
        let mut starts = (from..code.len()).filter(|&start| code.is_char_boundary(start));
        starts.find_map(|start| self.match_at(code.as_bytes(), start).map(|(rule, end)| (start, rule, end)))
    }

    fn match_at(&self, code: &[u8], start: usize) -> Option<(usize, usize)> {
        let before = if start == 0 { b'\n' } else { code[start - 1] };
        let mut row = value(self.starts[usize::from(before)]) * self.width;
        let (mut rule, mut end) = (0, start);
        for (at, &byte) in (start..).zip(&code[start..]) {
            row = value(self.rows[row + value(self.columns[usize::from(byte)])]) * self.width;
            if row == 0 || at - end > MAX_LOOK_AHEAD {
                return Some((usize::checked_sub(rule, 1)?, end));
            }
            if let matched @ 1.. = value(self.rows[row]) {
                (rule, end) = (matched, at);
            }
        }
        if let matched @ 1.. = value(self.rows[row + 1]) {
            (rule, end) = (matched, code.len());
        }
        Some((rule.checked_sub(1)?, end))
    }
}

#[cfg(test)]
pub fn languages() -> impl Iterator<Item = &'static str> {
    LANGUAGES.iter().map(|&(name, _)| name)
}
