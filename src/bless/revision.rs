//! Changes to the author's files that leave every other byte as it was.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::markdown::{self, Includes};
use crate::note::Note;
use crate::note::includes::Includer;
use crate::paths::{self, SourcePath};
use crate::source::Sources;
use crate::text::clean_text;

/// A line, counted from 1, and a count of bytes into it. Past the last line is the file's end.
type Position = (u32, u32);

/// Puts `text` in place of a stretch of a file. Each `\n` in it becomes the line end in use there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    start: Position,
    end: Position,
    text: String,
}

impl Edit {
    pub fn within_line(line: u32, bytes: std::ops::Range<usize>, text: String) -> Self {
        Self { start: (line, bytes.start as u32), end: (line, bytes.end as u32), text }
    }

    /// An empty range inserts above its line.
    pub fn of_lines(lines: std::ops::Range<u32>, text: String) -> Self {
        Self { start: (lines.start, 0), end: (lines.end, 0), text }
    }
}

/// Edits that are yet to be saved. The same edit made twice counts once.
pub struct Revision<'a> {
    sources: &'a Sources,
    /// By real place, since symlinks give one file several names.
    files: BTreeMap<PathBuf, (SourcePath, BTreeSet<Edit>)>,
}

impl<'a> Revision<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, files: BTreeMap::new() }
    }

    pub fn add(&mut self, file: &SourcePath, edits: impl IntoIterator<Item = Edit>) {
        let entry = self.files.entry(self.real_place(file));
        entry.or_insert_with(|| (file.clone(), BTreeSet::new())).1.extend(edits);
    }

    pub fn merge(&mut self, other: Self) {
        other.files.into_values().for_each(|(file, edits)| self.add(&file, edits));
    }

    pub fn files(&self) -> impl Iterator<Item = &SourcePath> {
        self.files.values().map(|(file, _)| file)
    }

    /// The note as it would read once this is saved.
    pub fn preview(&self, config: &Config, note: &SourcePath) -> Result<Note, Diagnostic> {
        let text = self.revised(note, self.sources.text(note)?);
        let options = markdown::Options { trusted_html: config.trusted_html };
        // Whether the note may include a private file was settled when it was first read.
        let includer = Includer::new(config, self.sources, true);
        Ok(Note::parse(note, &text, options, &mut Revised { revision: self, includer }))
    }

    /// Replaces each file in one step. If one has changed since it was read, says so and writes none.
    pub fn save(&self) -> Result<Option<Diagnostic>> {
        let mut revised = Vec::new();
        for (place, (file, edits)) in &self.files {
            match unchanged_text(self.sources, file) {
                Ok(text) => revised.push((place, file, apply(&text, edits))),
                Err(changed) => return Ok(Some(changed)),
            }
        }
        for (place, file, text) in revised {
            paths::replace_file(place, text.as_bytes()).with_context(|| format!("cannot write {file}"))?;
        }
        Ok(None)
    }

    fn real_place(&self, file: &SourcePath) -> PathBuf {
        paths::real_place(&self.sources.on_disk(file))
    }

    fn revised(&self, file: &SourcePath, text: Arc<str>) -> Arc<str> {
        match self.files.get(&self.real_place(file)) {
            Some((_, edits)) => apply(&text, edits).into(),
            None => text,
        }
    }
}

/// The file as it is on disk, byte-order mark and line ends too, if it still says what this run read.
pub fn unchanged_text(sources: &Sources, file: &SourcePath) -> Result<String, Diagnostic> {
    let read = sources.text(file)?;
    let text = fs::read_to_string(sources.on_disk(file)).ok();
    text.filter(|text| clean_text(text.as_bytes(), file) == Ok(read)).ok_or_else(|| {
        let message = "this file changed while the programs ran, so it is left as it is";
        Diagnostic::new(Code::CannotBless, Span::file(file), message).help("run the command again")
    })
}

struct Revised<'a> {
    revision: &'a Revision<'a>,
    includer: Includer<'a>,
}

impl Includes for Revised<'_> {
    fn read(&mut self, name: &Spanned<String>) -> Result<(SourcePath, Arc<str>), Diagnostic> {
        let (file, text) = self.includer.read(name)?;
        let text = self.revision.revised(&file, text);
        Ok((file, text))
    }
}

/// An edit that overlaps an earlier one is left out, which a preview then shows.
fn apply(text: &str, edits: &BTreeSet<Edit>) -> String {
    let first = text.len() - text.trim_start_matches('\u{feff}').len();
    let breaks = text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    let starts: Vec<usize> = [first].into_iter().chain(breaks.map(|(at, _)| at + 1)).collect();
    let byte = |(line, offset): Position| {
        starts.get(line as usize - 1).map_or(text.len(), |start| start + offset as usize)
    };
    let (mut revised, mut copied) = (String::new(), 0);
    for edit in edits {
        let Some(kept) = text.get(copied..byte(edit.start)) else { continue };
        let above = &text[..starts[(edit.start.0 as usize - 1).max(1).min(starts.len() - 1)]];
        let line_end = ["\r\n", "\r"].into_iter().find(|end| above.ends_with(end)).unwrap_or("\n");
        revised.extend([kept, &edit.text.replace('\n', line_end)]);
        copied = byte(edit.end);
    }
    revised + &text[copied..]
}
