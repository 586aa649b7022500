//! Finds, from left to right, the pieces of a leaf that pulldown-cmark must not cut or does not know.

mod brackets;
pub mod comment;
mod destination;
mod emphasis;
pub mod keys;
pub mod math;
mod percent;
mod tags;
mod url;
pub mod wikilink;

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::attributes::{self, Attributes};
use super::html::Tag;
use super::source::{Run, Source};
pub use brackets::footnote_label;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Prose,
    /// Prose in which `\|` is a bar, even in code.
    Cell,
    /// Only tags, comments and formulas.
    Html,
    /// Only formulas, code, emphasis and comments.
    Label,
}

pub enum Piece<'a> {
    /// Text that is no markup, whatever it looks like.
    Literal(&'a str),
    Code(&'a str),
    Math {
        tex: &'a str,
        display: bool,
    },
    Comment,
    Tag {
        tag: Tag<'a>,
        is_paired: bool,
    },
    /// A whole script or style sheet.
    Script {
        tag: Tag<'a>,
        content: &'a str,
    },
    WikiLink(wikilink::WikiLink<'a>),
    Footnote(&'a str),
    Url(String),
    Keys(&'a str),
    MarkStart,
    MarkEnd,
    Attributes(Attributes),
    Claim {
        inside: Range<usize>,
        sample: String,
    },
    /// Nothing, but it counts as a letter beside `**`.
    Joiner,
}

/// An opening mark with no closing one in the leaf.
pub struct Unclosed {
    pub range: Range<usize>,
    pub opener: Opener,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opener {
    Math(math::Delimiters),
    Comment(comment::Delimiters),
}

#[derive(Default)]
pub struct Scan<'a> {
    /// In order, and apart from each other.
    pub pieces: Vec<(Range<usize>, Piece<'a>)>,
    pub unclosed: Vec<Unclosed>,
    /// The comments that may be two modulos.
    pub unclear_comments: Vec<Range<usize>>,
}

/// The bytes at which [`Scanner::step`] may find something.
const IS_MARK: [bool; 256] = {
    let (mut table, mut marks) = ([false; 256], b"<\\`$*=+%[]{:.@".as_slice());
    while let [mark, rest @ ..] = marks {
        (table[*mark as usize], marks) = (true, rest);
    }
    table
};

pub fn scan<'a>(source: &'a Source, run: &'a Run, start: usize, mode: Mode) -> Scan<'a> {
    let mut scanner = Scanner {
        source,
        run,
        text: &run.text,
        mode,
        found: Scan::default(),
        brackets: Vec::new(),
        mark: None,
        last_backticks: None,
        code_end: start,
    };
    let bytes = run.text.as_bytes();
    let mut at = start;
    while let Some(plain) = bytes[at..].iter().position(|byte| IS_MARK[usize::from(*byte)]) {
        at += plain;
        at = scanner.step(at, bytes[at]).unwrap_or(at + 1);
    }
    scanner.found.pieces.sort_by_key(|(range, _)| (range.start, range.end));
    scanner.found
}

struct Scanner<'a> {
    source: &'a Source<'a>,
    run: &'a Run,
    text: &'a str,
    mode: Mode,
    found: Scan<'a>,
    /// Each open `[`, with the number of pieces before it.
    brackets: Vec<(usize, usize)>,
    /// An open `==`.
    mark: Option<usize>,
    /// Where the last run of backticks of each length starts.
    last_backticks: Option<FxHashMap<usize, usize>>,
    /// The end of the HTML `code` or `pre` around the scanner, in which only tags count.
    code_end: usize,
}

impl<'a> Scanner<'a> {
    /// Returns where to go on, if something starts at `at`.
    fn step(&mut self, at: usize, byte: u8) -> Option<usize> {
        match byte {
            b'<' => self.angle(at),
            b'\\' => self.backslash(at),
            b'`' if self.mode != Mode::Html => Some(self.code(at)),
            _ if at < self.code_end => None,
            b'$' => self.math(at),
            b'%' => self.comment(at),
            _ if self.mode == Mode::Html => None,
            b'*' => Some(self.stars(at)),
            b'=' => self.mark(at),
            b'+' => keys::read(self.text, at).map(|(keys, end)| self.push(at..end, Piece::Keys(keys))),
            _ if self.mode == Mode::Label => None,
            b'[' => self.open_bracket(at),
            b']' => self.close_bracket(at),
            b'{' if self.text[at..].starts_with("{/*") => self.mdx_comment(at),
            b'{' if self.text[..at].ends_with([')', ']', '*']) => {
                let (list, length) = attributes::list(&self.text[at..])?;
                Some(self.push(at..at + length, Piece::Attributes(list)))
            }
            // Pandoc's and MkDocs' language of a code span.
            b'{' if self.text[..at].ends_with('`') && self.text[at + 1..].starts_with(['.', ':']) => {
                Some(self.push(at..at + attributes::list(&self.text[at..])?.1, Piece::Comment))
            }
            b':' | b'.' | b'@' => {
                let floor = self.found.pieces.last().map_or(0, |(range, _)| range.end);
                let (range, target) = url::around(self.text, floor, at)?;
                Some(self.push(range, Piece::Url(target)))
            }
            _ => None,
        }
    }

    fn push(&mut self, range: Range<usize>, piece: Piece<'a>) -> usize {
        let end = range.end;
        self.found.pieces.push((range, piece));
        end
    }

    fn backslash(&mut self, at: usize) -> Option<usize> {
        let next = *self.text.as_bytes().get(at + 1)?;
        if at >= self.code_end {
            if let Some(end) = self.math(at) {
                return Some(end);
            }
            if self.mode == Mode::Html && next == b'$' {
                return Some(self.push(at..at + 2, Piece::Literal("$")));
            }
        }
        (next.is_ascii_punctuation() && (self.mode != Mode::Html || next == b'\\')).then_some(at + 2)
    }

    fn math(&mut self, at: usize) -> Option<usize> {
        let (delimiters, outcome) = math::read(self.text, at)?;
        let range = at..at + delimiters.opener_length();
        match outcome {
            math::Outcome::Formula { tex, end } => {
                return Some(self.push(at..end, Piece::Math { tex, display: delimiters.is_display() }));
            }
            math::Outcome::Unclosed => {
                self.found.unclosed.push(Unclosed { range: range.clone(), opener: Opener::Math(delimiters) });
            }
            math::Outcome::Text => {}
        }
        Some(range.end)
    }

    fn code(&mut self, at: usize) -> usize {
        let text = self.text;
        let length = backtick_runs(text, at).next().map_or(1, |(_, length)| length);
        let last = self
            .last_backticks
            .get_or_insert_with(|| backtick_runs(text, at).map(|(at, n)| (n, at)).collect());
        let closes = last.get(&length).is_some_and(|last| *last > at);
        match closes.then(|| backtick_runs(text, at + length).find(|run| run.1 == length)).flatten() {
            Some((end, _)) => self.push(at..end + length, Piece::Code(&text[at + length..end])),
            None => self.push(at..at + length, Piece::Literal(&text[at..at + length])),
        }
    }
}

/// The start and the length of each run.
fn backtick_runs(text: &str, mut from: usize) -> impl Iterator<Item = (usize, usize)> {
    std::iter::from_fn(move || {
        let start = from + text[from..].find('`')?;
        let length = text[start..].bytes().take_while(|byte| *byte == b'`').count();
        from = start + length;
        Some((start, length))
    })
}

fn follows_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
}

fn is_wide_punctuation(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{303f}' | '\u{ff01}'..='\u{ff65}' | '“' | '”' | '…') && !c.is_alphanumeric()
}
