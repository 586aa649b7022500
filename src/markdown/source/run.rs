//! The text of one leaf, such as a paragraph or a cell.

use std::ops::Range;

/// Lines without their containers' marks, joined by `\n`.
#[derive(Clone, Default)]
pub struct Run {
    pub text: String,
    /// For each line, where it starts here and where in the source.
    lines: Vec<(usize, usize)>,
}

impl Run {
    pub fn new(text: &str, position: usize) -> Self {
        Self { text: text.to_owned(), lines: vec![(0, position)] }
    }

    pub fn push_line(&mut self, text: &str, position: usize) {
        if !self.lines.is_empty() {
            self.text.push('\n');
        }
        self.lines.push((self.text.len(), position));
        self.text.push_str(text);
    }

    pub fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.lines.truncate(self.lines.partition_point(|(offset, _)| *offset <= length));
    }

    pub fn trim_end(&mut self) {
        self.truncate(self.text.trim_ascii_end().len());
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut slice = Self::default();
        let mut offset = range.start;
        for line in self.text[range].split('\n') {
            slice.push_line(line, self.position(offset));
            offset += line.len() + 1;
        }
        slice
    }

    pub fn lines(&self) -> impl Iterator<Item = Self> {
        self.text.split('\n').zip(&self.lines).map(|(text, (_, position))| Self::new(text, *position))
    }

    /// Where the byte at `offset` stands in the source.
    pub fn position(&self, offset: usize) -> usize {
        let (start, position) = self.lines[self.lines.partition_point(|line| line.0 <= offset) - 1];
        position + (offset - start)
    }

    pub fn positions(&self, range: Range<usize>) -> Range<usize> {
        self.position(range.start)..self.position(range.end)
    }

    /// The inverse of [`Run::position`].
    pub fn offset(&self, position: usize) -> Option<usize> {
        let line = self.lines.partition_point(|line| line.1 <= position).checked_sub(1)?;
        let offset = self.lines[line].0 + (position - self.lines[line].1);
        let end = self.lines.get(line + 1).map_or(self.text.len(), |next| next.0 - 1);
        (offset <= end).then_some(offset)
    }
}
