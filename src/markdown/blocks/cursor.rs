//! A place among the source's lines, which sees each line from inside the open containers.

use super::{CODE_INDENT, Line};
use crate::markdown::source::Source;

/// The length of the mark that ends a container, if the text starts with it.
pub type Closer = fn(&str) -> Option<usize>;

/// What a container asks of each of its lines.
#[derive(Clone, Copy)]
pub enum Frame {
    Quote,
    /// Indentation that a paragraph's later lines may lack.
    Item(usize),
    /// Indentation that every line needs.
    Indent(usize),
    Until(Closer),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Inside,
    /// Outside, unless it continues a paragraph.
    Lazy,
    Outside,
}

pub struct Cursor<'a> {
    source: &'a Source<'a>,
    pub index: usize,
    /// The unread part of the current line, where some has been read.
    rest: Option<Line<'a>>,
    pub frames: Vec<Frame>,
    pub follows_blank: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        Self { source, index: 0, rest: None, frames: Vec::new(), follows_blank: false }
    }

    /// Line `index`, less the marks of the containers that it is in.
    pub fn view(&self, index: usize) -> Option<(Line<'a>, Standing)> {
        if let Some(rest) = self.rest.filter(|_| index == self.index) {
            return Some((rest, Standing::Inside));
        }
        let range = self.source.line(index)?;
        let mut line = Line::new(&self.source.text[range.clone()], range.start);
        for (depth, frame) in self.frames.iter().enumerate() {
            let inner = match *frame {
                Frame::Quote => quoted(line),
                Frame::Item(width) | Frame::Indent(width) => match line.dedent(width) {
                    (inner, true) => Some(inner),
                    // A line of no-break spaces looks blank, so it ends no container.
                    (inner, false) => inner.text.trim_start().is_empty().then(|| inner.from("")),
                },
                Frame::Until(_) => Some(line),
            };
            let Some(inner) = inner else {
                let is_strict = self.frames[depth..].iter().any(|frame| matches!(frame, Frame::Indent(_)));
                return Some((line, if is_strict { Standing::Outside } else { Standing::Lazy }));
            };
            line = inner;
        }
        Some((line, Standing::Inside))
    }

    /// Line `index`, if it is inside every container.
    pub fn line_at(&self, index: usize) -> Option<Line<'a>> {
        self.view(index).filter(|(_, standing)| *standing == Standing::Inside).map(|(line, _)| line)
    }

    pub fn line(&self) -> Option<Line<'a>> {
        self.line_at(self.index)
    }

    /// The lines inside every container, from the current one on.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        (self.index..).map_while(|index| self.line_at(index))
    }

    pub fn move_to(&mut self, index: usize) {
        (self.index, self.rest, self.follows_blank) = (index, None, false);
    }

    pub fn advance(&mut self) {
        self.move_to(self.index + 1);
    }

    pub fn move_to_end(&mut self) {
        self.move_to(self.source.index_of(self.source.text.len()) + 1);
    }

    /// Goes on at `rest`, which is the end of the current line or of a later one.
    pub fn resume(&mut self, rest: Line<'a>) {
        self.move_to(self.source.index_of(rest.position));
        if rest.is_blank() { self.advance() } else { self.rest = Some(rest) }
    }

    pub fn skip_blank_lines(&mut self) -> Option<Line<'a>> {
        loop {
            let line = self.line()?;
            if !line.is_blank() {
                return Some(line);
            }
            self.advance();
            self.follows_blank = true;
        }
    }

    /// Whether the line ends a container. Formatters indent such lines into a list above them.
    pub fn is_closer(&self, line: Line) -> bool {
        let mut frames = self.frames.iter().rev().take_while(|frame| !matches!(frame, Frame::Quote));
        frames.any(|frame| matches!(frame, Frame::Until(closer) if closer(line.trimmed().text).is_some()))
    }

    pub fn is_innermost_closer(&self, text: &str) -> bool {
        matches!(self.frames.last(), Some(Frame::Until(closer)) if closer(text).is_some())
    }
}

/// What follows a quote's `>`.
pub fn quoted(line: Line) -> Option<Line> {
    line.strip(">").filter(|_| line.indent() < CODE_INDENT).map(|rest| rest.dedent(1).0)
}
