//! `<!-- comments -->` and `%% comments %%`, but not `a %% b`.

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
            let later = text[at + 2..].match_indices("%%").take(MAX_INNER_MARKS);
            later.filter(|(offset, _)| self.may_open(text, at + 2 + offset)).count() % 2 == 0
        };
        let is_arithmetic = || is_percentage(text, at) || operands(text, at) == 2 && later_marks_pair_up();
        (self == Self::Html || !is_arithmetic()).then_some(end)
    }

    /// Whether a comment that ends in a later paragraph could start at `at`.
    pub fn may_open(self, text: &str, at: usize) -> bool {
        self == Self::Html || !is_percentage(text, at) && operands(text, at) < 2
    }

    /// Whether the mark at `at` starts a comment even if nothing closes it.
    pub fn surely_opens(self, text: &str, at: usize) -> bool {
        let is_apart = text[..at].chars().next_back().is_none_or(char::is_whitespace);
        self == Self::Percent && is_apart && operands(text, at) == 0
    }

    /// `hidden` names what is left out for it.
    pub fn unclosed(self, span: Span, hidden: &str) -> Diagnostic {
        let message = format!("this comment is never closed, so the rest of the {hidden} is left out");
        let help = format!(
            "end it with `{}`, or put the `{}` in backticks to show it",
            self.closer(),
            self.opener()
        );
        Diagnostic::new(Code::UnclosedComment, span, message).help(help)
    }
}

/// `100%% sure`, or `%d%%` as in `printf`.
fn is_percentage(text: &str, at: usize) -> bool {
    let follows_number = match text.as_bytes()[..at] {
        [.., b'%', b'%', b'd' | b'f' | b's'] => false,
        [.., b'0'..=b'9'] | [.., b'%', b'd' | b'f' | b's'] | [.., b'.', b'0'..=b'9', b'f'] => true,
        _ => false,
    };
    follows_number && !text[at + 2..].starts_with(char::is_alphanumeric)
}

/// How many sides of the `%%` at `at` look like those of the modulo in `a %% b` or `total %% 2`.
fn operands(text: &str, at: usize) -> usize {
    let (before, after) = (&text[..at], &text[at + 2..]);
    let (left, right) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
    let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let left_word = &left[left.trim_end_matches(is_part).len()..];
    let right_word = &right[..right.len() - right.trim_start_matches(is_part).len()];
    let is_bracketed = left.ends_with([')', ']']);
    if before.ends_with(' ') != after.starts_with(' ')
        || right_word.is_empty()
        || left_word.is_empty() && !is_bracketed
    {
        return 0;
    }
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    if is_number(right_word) {
        return 2;
    }
    usize::from(is_bracketed || left_word.len() == 1 || is_number(left_word))
        + usize::from(right_word.len() == 1)
}
