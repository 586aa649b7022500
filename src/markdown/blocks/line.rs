//! What is left of a line once its containers have taken their marks.

use std::ops::Range;

use crate::markdown::source::Run;

const TAB_WIDTH: usize = 4;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    /// Of `text`, in the source.
    pub position: usize,
    /// Of `text`, for the tab stops.
    column: usize,
    /// The columns before `text` that remain of a tab which a container took a part of.
    pub spare: usize,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, position: usize) -> Self {
        Self { text, position, column: 0, spare: 0 }
    }

    pub fn range(self) -> Range<usize> {
        self.position..self.position + self.text.len()
    }

    pub fn is_blank(self) -> bool {
        self.text.bytes().all(|byte| byte == b' ' || byte == b'\t')
    }

    /// In columns.
    pub fn indent(self) -> usize {
        self.spare + self.trimmed().column - self.column
    }

    pub fn trimmed(self) -> Self {
        Self { spare: 0, ..self.dedent(usize::MAX).0 }
    }

    /// The text without the spaces at either end.
    pub fn content(self) -> &'a str {
        self.trimmed().text.trim_ascii_end()
    }

    /// Takes up to `columns` of indentation, and tells whether there were that many.
    pub fn dedent(mut self, mut columns: usize) -> (Self, bool) {
        while columns > self.spare {
            columns -= self.spare;
            let width = match self.text.as_bytes().first() {
                Some(b' ') => 1,
                Some(b'\t') => TAB_WIDTH - self.column % TAB_WIDTH,
                _ => return (Self { spare: 0, ..self }, false),
            };
            self = Self { column: self.column + width, spare: width, ..self.after(1) };
        }
        (Self { spare: self.spare - columns, ..self }, true)
    }

    pub fn after(self, bytes: usize) -> Self {
        Self {
            text: &self.text[bytes..],
            position: self.position + bytes,
            column: self.column + bytes,
            spare: 0,
        }
    }

    /// From where `rest`, an end of this line's text, starts.
    pub fn from(self, rest: &str) -> Self {
        self.after(self.text.len() - rest.len())
    }

    pub fn until(self, bytes: usize) -> Self {
        Self { text: &self.text[..bytes], ..self }
    }

    /// What follows the indentation and `prefix`.
    pub fn strip(self, prefix: &str) -> Option<Self> {
        let line = self.trimmed();
        line.text.starts_with(prefix).then(|| line.after(prefix.len()))
    }

    /// How often `mark` stands after the indentation, and what follows.
    pub fn strip_run(self, mark: u8) -> (usize, Self) {
        let line = self.trimmed();
        let count = line.text.bytes().take_while(|byte| *byte == mark).count();
        (count, line.after(count))
    }

    pub fn first(self) -> Option<u8> {
        self.trimmed().text.bytes().next()
    }

    pub fn starts_with_space(self) -> bool {
        self.text.starts_with([' ', '\t'])
    }

    pub fn run(self) -> Run {
        Run::new(self.content(), self.trimmed().position)
    }
}
