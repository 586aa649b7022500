//! One note: its front matter, its tree, and what there is to check in it.

pub mod checks;
pub mod front_matter;
pub mod problem;

use crate::diagnostic::Diagnostic;
use crate::markdown::{self, Document, Includes};
use crate::paths::SourcePath;
use checks::Checks;
use front_matter::FrontMatter;

pub struct Note {
    pub path: SourcePath,
    pub front_matter: FrontMatter,
    pub document: Document,
    pub checks: Checks,
    pub diagnostics: Vec<Diagnostic>,
}

impl Note {
    pub fn parse(
        path: &SourcePath,
        text: &str,
        options: markdown::Options,
        includes: &mut dyn Includes,
    ) -> Self {
        let mut diagnostics = Vec::new();
        let (front_matter, body) = front_matter::split(path, text, &mut diagnostics);
        let mut document = markdown::parse(path, body.text, body.first_line, options, includes);
        diagnostics.append(&mut document.diagnostics);
        let checks = checks::find(path, &front_matter, &document, &mut diagnostics);
        Self { path: path.clone(), front_matter, document, checks, diagnostics }
    }
}
