//! From spans to source lines and columns. Each file's lines are found once.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Code, Detail, Diagnostic, Span};
use crate::paths::SourcePath;
use crate::source::Sources;

/// Columns past this many bytes are counted from an index, or many messages about one line would cost their square.
const STRIDE: usize = 4096;

pub struct Places {
    files: FxHashMap<SourcePath, Lines>,
}

struct Lines {
    text: Arc<str>,
    ends: Vec<usize>,
    /// How many characters start before each multiple of [`STRIDE`] bytes.
    strides: OnceLock<Vec<usize>>,
}

impl Lines {
    fn range(&self, line: u32) -> Option<Range<usize>> {
        let index = (line as usize).checked_sub(1)?;
        let end = *self.ends.get(index)?;
        Some(index.checked_sub(1).map_or(0, |previous| self.ends[previous] + 1)..end)
    }

    fn characters_in(&self, range: Range<usize>) -> usize {
        let count = |bytes: &[u8]| bytes.iter().filter(|byte| **byte & 0xc0 != 0x80).count();
        let bytes = self.text.as_bytes();
        if range.len() <= STRIDE {
            return count(&bytes[range]);
        }
        let strides = self.strides.get_or_init(|| {
            let mut totals = vec![0];
            bytes.chunks(STRIDE).for_each(|chunk| totals.push(totals[totals.len() - 1] + count(chunk)));
            totals
        });
        let before = |at: usize| strides[at / STRIDE] + count(&bytes[at - at % STRIDE..at]);
        before(range.end) - before(range.start)
    }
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
            Some((path.clone(), Lines { text, ends, strides: OnceLock::new() }))
        };
        Self { files: paths.into_par_iter().filter_map(index).collect() }
    }

    /// `None` if the file cannot be read, or has no such line.
    pub fn line(&self, span: &Span) -> Option<&str> {
        let lines = self.files.get(&span.file)?;
        Some(&lines.text[lines.range(span.line)?])
    }

    /// In characters, counted from 1.
    pub fn column(&self, span: &Span) -> usize {
        let offset = span.offset as usize;
        let counted = self.files.get(&span.file).and_then(|lines| {
            let line = lines.range(span.line)?;
            let end = lines.text.floor_char_boundary(line.end.min(line.start + offset));
            Some(lines.characters_in(line.start..end))
        });
        1 + counted.unwrap_or(offset)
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
