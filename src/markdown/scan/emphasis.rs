//! `==marks==`, and the stars that CommonMark would leave as text against their author's will.

use super::{Piece, Scanner, is_wide_punctuation};

impl Scanner<'_> {
    /// `==marked==`, but not `a == b` or `a==b`.
    pub(super) fn mark(&mut self, at: usize) -> Option<usize> {
        let end = at + self.text[at..].bytes().take_while(|byte| *byte == b'=').count();
        let (before, after) = (self.text[..at].chars().next_back(), self.text[end..].chars().next());
        let is_solid = |side: Option<char>| side.is_some_and(|c| !c.is_whitespace());
        let is_operand = |side: Option<char>, also: &str| {
            side.is_some_and(|c| c.is_ascii_alphanumeric() || also.contains(c))
        };
        if end - at == 2 {
            if let Some(start) = self.mark.filter(|_| is_solid(before) && !is_operand(after, "")) {
                self.mark = None;
                self.push(start..start + 2, Piece::MarkStart);
                self.push(at..end, Piece::MarkEnd);
            } else if is_solid(after) && after != Some('>') && !is_operand(before, ")]<!") {
                self.mark = Some(at);
            }
        }
        Some(end)
    }

    /// Chinese and Japanese put no space after punctuation, so CommonMark would not end `**粗，**体`.
    pub(super) fn stars(&mut self, at: usize) -> usize {
        let end = at + self.text[at..].bytes().take_while(|byte| *byte == b'*').count();
        let (before, after) = (self.text[..at].chars().next_back(), self.text[end..].chars().next());
        let is_letter = |side: Option<char>| side.is_some_and(char::is_alphanumeric);
        let is_mark = |side: Option<char>| side.is_some_and(|c| c.is_ascii_punctuation() && c != '$');
        let clings = |mark: Option<char>, letter: Option<char>| {
            is_letter(letter) && (mark.is_some_and(is_wide_punctuation) || is_mark(mark) && is_wide(letter))
        };
        if clings(before, after) {
            self.push(at..at, Piece::Joiner);
        } else if clings(after, before) {
            self.push(end..end, Piece::Joiner);
        // A formula counts as a letter, but in `$B$**-smooth**` its dollar must count as written.
        } else if before == Some('$') && is_mark(after) {
            self.push(at..at, Piece::Literal(""));
        } else if is_mark(before) && after == Some('$') {
            self.push(end..end, Piece::Literal(""));
        }
        end
    }
}

fn is_wide(letter: Option<char>) -> bool {
    letter.and_then(unicode_width::UnicodeWidthChar::width) == Some(2)
}
