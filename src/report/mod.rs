//! One run's findings, for people and for tools.

mod excerpt;
mod github;
mod human;
mod json;
mod junit;
mod places;
mod summary;

use crate::diagnostic::{Code, Diagnostic};
use crate::paths::SourcePath;
use crate::site::Tally;
use crate::verify::Run;
pub use github::github;
pub use human::{human, print};
pub use json::json;
pub use junit::junit;
pub use summary::summary;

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

    pub fn fails_check(&self, allow: &[Code]) -> bool {
        self.all_diagnostics().any(|diagnostic| !is_allowed(diagnostic, allow))
    }

    fn tally(&self) -> Tally {
        let sum = |count: fn(&Tally) -> usize| self.notes.iter().map(|note| count(&note.tally)).sum();
        Tally {
            verified: sum(|tally| tally.verified),
            compiles: sum(|tally| tally.compiles),
            expected_failure: sum(|tally| tally.expected_failure),
            not_verified: sum(|tally| tally.not_verified),
            samples_verified: sum(|tally| tally.samples_verified),
            samples_not_verified: sum(|tally| tally.samples_not_verified),
        }
    }
}

fn is_allowed(diagnostic: &Diagnostic, allow: &[Code]) -> bool {
    !diagnostic.is_error() && allow.contains(&diagnostic.code)
}
