//! Gathers one note's edits, and decides which files they may touch.

use std::collections::BTreeMap;

use super::cannot_bless;
use super::revision::{Edit, Revision};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Span};
use crate::paths::SourcePath;
use crate::source::Sources;

const OUTPUT_EXTENSIONS: [&str; 5] = ["txt", "out", "ans", "output", "expected"];

pub struct Editor<'a> {
    config: &'a Config,
    pub sources: &'a Sources,
    pub revision: Revision<'a>,
    lines: BTreeMap<SourcePath, Vec<String>>,
}

impl<'a> Editor<'a> {
    pub fn new(config: &'a Config, sources: &'a Sources) -> Self {
        Self { config, sources, revision: Revision::new(sources), lines: BTreeMap::new() }
    }

    /// The whole line that `span` lies on.
    pub fn line(&mut self, span: &Span) -> Result<String, Diagnostic> {
        let text = self.sources.text(&span.file)?;
        let lines = self.lines.entry(span.file.clone());
        let lines = lines.or_insert_with(|| text.lines().map(str::to_owned).collect());
        Ok(lines.get(span.line as usize - 1).cloned().unwrap_or_default())
    }

    /// A stranger's note must not be able to write a build script by including it.
    pub fn edit(&mut self, place: &Span, edit: Edit) -> Result<(), Diagnostic> {
        let (file, content) = (&place.file, &self.config.content);
        let is_content = !content.as_str().is_empty() && file.within(content).is_some();
        let is_output = file.extension().is_some_and(|extension| OUTPUT_EXTENSIONS.contains(&extension));
        if !(file.is_note() || is_content || is_output) {
            let help = format!("end its name with one of: .{}", OUTPUT_EXTENSIONS.join(", ."));
            return Err(cannot_bless(
                place,
                "a note includes this file, and it may hold more than an output",
                &help,
            ));
        }
        self.revision.add(file, [edit]);
        Ok(())
    }
}
