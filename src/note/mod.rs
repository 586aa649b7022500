//! One note: its front matter, its tree, and what there is to check in it.

pub mod checks;
pub mod front_matter;
pub mod includes;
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
    /// `diagnostics` are those of its file and its front matter.
    pub fn new(
        path: &SourcePath,
        front_matter: FrontMatter,
        mut document: Document,
        mut diagnostics: Vec<Diagnostic>,
    ) -> Self {
        diagnostics.append(&mut document.diagnostics);
        let checks = checks::find(&front_matter, &document, &mut diagnostics);
        Self { path: path.clone(), front_matter, document, checks, diagnostics }
    }

    /// For text that is not a file of the site, such as a note with an edit in it that is yet to be saved.
    pub fn parse(
        path: &SourcePath,
        text: &str,
        options: markdown::Options,
        includes: &mut dyn Includes,
    ) -> Self {
        let mut diagnostics = Vec::new();
        let (front_matter, body) = front_matter::split(path, text, &mut diagnostics);
        let document = markdown::parse(path, body.text, body.first_line, options, includes);
        Self::new(path, front_matter, document, diagnostics)
    }
}
