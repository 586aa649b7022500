//! A note's text with its includes spliced in, and the way back from any byte to where it was written.

mod includes;
mod run;
mod selection;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use super::Includes;
use super::html::Pairs;
use super::limits::{MAX_NOTE_BYTES, over_limit};
use crate::diagnostic::{Diagnostic, Span};
use crate::paths::SourcePath;
pub use run::Run;

pub struct Source<'a> {
    pub text: Cow<'a, str>,
    /// Where each line starts, and then where one more would.
    line_starts: Vec<usize>,
    stretches: Vec<Stretch>,
    /// A label is no exact copy of its place, so all of it has that place's span.
    label_span: Option<Span>,
    pairs: OnceCell<Pairs>,
}

/// Lines that follow each other in one file.
struct Stretch {
    /// Of the first, among the source's lines.
    index: usize,
    file: SourcePath,
    line: u32,
    /// The bytes that an include's indentation put before each line.
    margin: usize,
}

impl<'a> Source<'a> {
    pub fn of_note(
        file: &SourcePath,
        text: &'a str,
        first_line: u32,
        includes: &mut dyn Includes,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        if text.len() > MAX_NOTE_BYTES {
            return Err(too_large(Span::file(file)));
        }
        if includes::may_include(text) {
            let (text, stretches) = includes::splice(file, text, first_line, includes, diagnostics)?;
            return Ok(Self::new(text.into(), stretches));
        }
        Ok(Self::new(
            text.into(),
            vec![Stretch { index: 0, file: file.clone(), line: first_line, margin: 0 }],
        ))
    }

    pub fn of_label(text: &'a str, span: &Span) -> Self {
        Self { label_span: Some(span.clone()), ..Self::new(text.into(), Vec::new()) }
    }

    fn new(text: Cow<'a, str>, stretches: Vec<Stretch>) -> Self {
        let mut line_starts = vec![0];
        line_starts.extend(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1));
        if !text.is_empty() && !text.ends_with('\n') {
            line_starts.push(text.len() + 1);
        }
        Self { text, line_starts, stretches, label_span: None, pairs: OnceCell::new() }
    }

    /// Without its line break.
    pub fn line(&self, index: usize) -> Option<Range<usize>> {
        let end = self.line_starts.get(index + 1)? - 1;
        Some(self.line_starts[index]..end)
    }

    pub fn index_of(&self, position: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= position) - 1
    }

    fn stretch(&self, index: usize) -> &Stretch {
        &self.stretches[self.stretches.partition_point(|stretch| stretch.index <= index) - 1]
    }

    /// Whether this line was written right below the one before it.
    pub fn follows_on(&self, index: usize) -> bool {
        self.stretch(index).index != index
    }

    pub fn file_of(&self, index: usize) -> &SourcePath {
        &self.stretch(index).file
    }

    /// The part of `range` that lies on its first line.
    pub fn span(&self, range: Range<usize>) -> Span {
        if let Some(span) = &self.label_span {
            return span.clone();
        }
        let index = self.index_of(range.start);
        let line = self.line(index).unwrap_or(range.start..range.start);
        let stretch = self.stretch(index);
        Span {
            file: stretch.file.clone(),
            line: stretch.line + (index - stretch.index) as u32,
            offset: (range.start - line.start).saturating_sub(stretch.margin) as u32,
            width: range.end.min(line.end).saturating_sub(range.start) as u32,
        }
    }

    pub fn pairs(&self) -> &Pairs {
        self.pairs.get_or_init(|| Pairs::find(&self.text))
    }
}

fn too_large(span: Span) -> Diagnostic {
    let message = format!("this note is larger than the limit of {} MB", MAX_NOTE_BYTES >> 20);
    over_limit(span, message, "split it into several notes, and keep large tests in a `tests` folder")
}
