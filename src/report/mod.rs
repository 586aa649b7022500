//! One run's findings, for people and for tools.

use crate::diagnostic::Diagnostic;
use crate::paths::SourcePath;
use crate::site::Tally;
use crate::source::Sources;
use crate::verify::Run;

#[derive(Default)]
pub struct Findings {
    /// Every note that was checked, in order of path.
    pub notes: Vec<NoteFindings>,
    /// Those that belong to no note, such as a template's.
    pub diagnostics: Vec<Diagnostic>,
}

pub struct NoteFindings {
    pub path: SourcePath,
    pub runs: Vec<Run>,
    pub tally: Tally,
    /// Sorted. Their spans may lie in files that the note includes.
    pub diagnostics: Vec<Diagnostic>,
}

impl Findings {
    pub fn all_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().chain(self.notes.iter().flat_map(|note| &note.diagnostics))
    }

    pub fn has_errors(&self) -> bool {
        self.all_diagnostics().any(Diagnostic::is_error)
    }
}

/// One message with its source line, styled with ANSI codes that `anstream` strips where it must.
pub fn human(diagnostic: &Diagnostic, _sources: &Sources) -> String {
    format!(
        "{}:{}: {}: {}\n",
        diagnostic.span.file,
        diagnostic.span.line,
        diagnostic.code.name(),
        diagnostic.message
    ) // PENDING
}

/// Writes messages to stderr.
pub fn print<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>, sources: &Sources) {
    diagnostics.into_iter().for_each(|diagnostic| anstream::eprint!("{}", human(diagnostic, sources))); // PENDING
}

/// A few lines that count what was verified and what was not, and the errors and warnings.
pub fn summary(findings: &Findings) -> String {
    format!("{} notes\n", findings.notes.len()) // PENDING
}
