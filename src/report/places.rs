//! From spans to source lines and columns. Each file's lines are found once.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Code, Detail, Diagnostic, Span};
use crate::paths::SourcePath;
use crate::source::Sources;

pub struct Places {
    files: FxHashMap<SourcePath, Lines>,
}

struct Lines {
    text: Arc<str>,
    ends: Vec<usize>,
}

impl Places {
    /// Ready for every span in `diagnostics`.
    pub fn new<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>, sources: &Sources) -> Self {
        let is_unread = |code| matches!(code, Code::SkippedFile | Code::UnreadableFile);
        // A file that was refused may be a link to a secret, so no line of it is quoted.
        let quotable = diagnostics.into_iter().filter(|diagnostic| !is_unread(diagnostic.code));
        let paths: FxHashSet<_> = quotable.flat_map(spans).map(|span| &span.file).collect();
        let index = |path: &SourcePath| {
            let text = sources.text(path).ok()?;
            let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).collect();
            Some((path.clone(), Lines { text, ends }))
        };
        Self { files: paths.into_par_iter().filter_map(index).collect() }
    }

    /// `None` if the file cannot be read, or has no such line.
    pub fn line(&self, span: &Span) -> Option<&str> {
        let Lines { text, ends } = self.files.get(&span.file)?;
        let index = (span.line as usize).checked_sub(1)?;
        let end = *ends.get(index)?;
        Some(&text[index.checked_sub(1).map_or(0, |previous| ends[previous] + 1)..end])
    }

    /// In characters, counted from 1.
    pub fn column(&self, span: &Span) -> usize {
        let offset = span.offset as usize;
        1 + self.line(span).map_or(offset, |line| line[..line.floor_char_boundary(offset)].chars().count())
    }
}

/// Its own place, then the others that take part.
pub fn spans(diagnostic: &Diagnostic) -> impl Iterator<Item = &Span> {
    let others = diagnostic.details.iter().filter_map(|detail| match detail {
        Detail::Place { span, .. } => Some(span),
        _ => None,
    });
    std::iter::once(&diagnostic.span).chain(others)
}
