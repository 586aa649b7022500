//! `<!-- comments -->`, `{/* comments */}` and `%% comments %%`, but not `a %% b`.

use std::ops::Range;

use super::percent::{is_arithmetic, may_be_modulo, may_be_two_modulos};
use super::{Mode, Opener, Piece, Scanner, Unclosed};
use crate::diagnostic::{Code, Diagnostic, Span};

/// How many `%%` in code spans one search passes. It keeps all searches linear.
const MAX_INNER_MARKS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delimiters {
    Html,
    Percent,
}

impl Delimiters {
    pub fn opening(text: &str) -> Option<Self> {
        [Self::Html, Self::Percent].into_iter().find(|delimiters| text.starts_with(delimiters.opener()))
    }

    pub fn opener(self) -> &'static str {
        if self == Self::Html { "<!--" } else { "%%" }
    }

    pub fn closer(self) -> &'static str {
        if self == Self::Html { "-->" } else { "%%" }
    }

    /// The end of the first closing mark in `text`. A `%%` in a code span is none.
    pub fn closer_end(self, text: &str) -> Option<usize> {
        if self == Self::Html {
            return Some(text.find("-->")? + 3);
        }
        let is_in_code = |at: usize| {
            let line = text[..at].rsplit('\n').next().unwrap_or_default();
            let next_mark = text[at + 2..].chars().find(|c| "`%\n".contains(*c));
            line.matches('`').count() % 2 == 1 && next_mark == Some('`')
        };
        let mut marks = text.match_indices("%%").map(|(at, _)| at);
        let closer = marks.by_ref().take(MAX_INNER_MARKS).find(|at| !is_in_code(*at));
        Some(closer.or_else(|| marks.next())? + 2)
    }

    /// The end of the comment that opens at `at`.
    pub fn end(self, text: &str, at: usize) -> Option<usize> {
        // `<!-->` is a whole comment.
        let end = at + 2 + self.closer_end(&text[at + 2..])?;
        // What looks like a modulo opens a comment only if a later mark would else lack its partner.
        let later_marks_pair_up = || {
            let later: Vec<_> = text[at + 2..].match_indices("%%").take(MAX_INNER_MARKS).collect();
            let openers = later.iter().filter(|(offset, _)| self.may_open(text, at + 2 + offset));
            later.len() == MAX_INNER_MARKS || openers.count() % 2 == 0
        };
        (self.may_open(text, at) || !later_marks_pair_up()).then_some(end)
    }

    /// Whether the comment in `range` may be no comment.
    pub fn is_unclear(self, text: &str, range: Range<usize>) -> bool {
        self == Self::Percent && may_be_two_modulos(text, range.start, range.end - 2)
    }

    /// Whether a comment that ends in a later paragraph could start at `at`.
    pub fn may_open(self, text: &str, at: usize) -> bool {
        self == Self::Html || !is_arithmetic(text, at)
    }

    /// Whether the mark at `at` starts a comment even if nothing closes it.
    pub fn surely_opens(self, text: &str, at: usize) -> bool {
        let is_apart = text[..at].chars().next_back().is_none_or(char::is_whitespace);
        self == Self::Percent && is_apart && !may_be_modulo(text, at)
    }

    /// `outcome` says what becomes of its text.
    pub fn unclosed(self, span: Span, outcome: &str) -> Diagnostic {
        let message = format!("this comment is never closed, so {outcome}");
        let help = format!(
            "end it with `{}`, or put the `{}` in backticks to show it",
            self.closer(),
            self.opener()
        );
        Diagnostic::new(Code::UnclosedComment, span, message).help(help)
    }
}

pub fn unclear(span: Span) -> Diagnostic {
    let message = "these two `%%` may be modulos, but are read as a comment, so the text between is left out";
    Diagnostic::new(Code::UnclearComment, span, message).help(
        "put each modulo in backticks, or write a comment as `%%text%%`, with no space inside its marks",
    )
}

/// For a comment that stands where it does nothing. One that asks for a check or a tab must not pass in silence.
pub fn stray_marker(inside: &str, span: impl FnOnce() -> Span) -> Option<Diagnostic> {
    let (message, help) = match &*inside.to_lowercase().replace(' ', "") {
        words if words == "samples" || inside.trim_start().starts_with("output:") => (
            "this comment marks no table, so it checks nothing",
            "put it on a line of its own, right above a Markdown table",
        ),
        "tabs:start" | "tab:start" | "tabs:end" | "tab:end" => (
            "this comment makes no tabs",
            "put a group between `<!-- tabs:start -->` and `<!-- tabs:end -->`",
        ),
        _ => return None,
    };
    Some(Diagnostic::new(Code::StrayMarker, span(), message).help(help))
}

/// The length of the MDX comment that starts `text`. The search stops at the next one, so all are linear.
pub fn mdx_length(text: &str) -> Option<usize> {
    let (inside, after) = text.strip_prefix("{/*")?.split("{/*").next()?.split_once("*/")?;
    after.starts_with('}').then_some("{/*".len() + inside.len() + "*/}".len())
}

impl Scanner<'_> {
    pub(super) fn comment(&mut self, at: usize) -> Option<usize> {
        let delimiters = Delimiters::opening(&self.text[at..])?;
        if delimiters == Delimiters::Percent && matches!(self.mode, Mode::Html | Mode::Label) {
            return Some(self.plain_comment(at).unwrap_or(at + 2));
        }
        let range = at..at + delimiters.opener().len();
        let is_hopeless = delimiters == Delimiters::Html
            && self.found.unclosed.iter().rev().any(|earlier| earlier.opener == Opener::Comment(delimiters));
        if let Some(end) = (!is_hopeless).then(|| delimiters.end(self.text, at)).flatten() {
            self.found.unclear_comments.extend(delimiters.is_unclear(self.text, at..end).then_some(at..end));
            return Some(self.push(at..end, Piece::Comment));
        }
        if delimiters.may_open(self.text, at) {
            self.found.unclosed.push(Unclosed { range: range.clone(), opener: Opener::Comment(delimiters) });
        }
        if delimiters.surely_opens(self.text, at) {
            return Some(self.push(at..self.text.len(), Piece::Comment));
        }
        Some(self.push(range, Piece::Literal(delimiters.opener())))
    }

    /// A judge's HTML or a title may hold any `%%`, so there only what is plainly a comment is one.
    fn plain_comment(&mut self, at: usize) -> Option<usize> {
        self.text[..at].chars().next_back().is_none_or(|c| c.is_whitespace() || c == '>').then_some(())?;
        let end = Delimiters::Percent.end(self.text, at)?;
        let is_plain =
            !Delimiters::Percent.is_unclear(self.text, at..end) && !self.text[at..end].contains("</");
        is_plain.then(|| self.push(at..end, Piece::Comment))
    }

    /// After a parenthesis it is the body of a loop or a function.
    pub(super) fn mdx_comment(&mut self, at: usize) -> Option<usize> {
        let length = mdx_length(&self.text[at..]).filter(|_| !self.text[..at].trim_end().ends_with(')'))?;
        Some(self.push(at..at + length, Piece::Comment))
    }
}
