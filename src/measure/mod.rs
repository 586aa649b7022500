//! Measured growth: timing solutions, judging their claims, and the file beside the note.

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::markdown::BlockId;
use crate::note::problem::Problem;
use crate::paths::SourcePath;
use crate::source::Sources;

/// One problem's saved figures, taken from today's code.
#[derive(Clone, Debug, Serialize)]
pub struct Growth {
    /// The plot follows the top-level node that holds this block.
    pub after: BlockId,
}

/// Reads the figures saved beside `note`.
pub fn saved_growth(
    _sources: &Sources,
    _note: &SourcePath,
    _problems: &[Problem],
    _diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Growth> {
    Vec::new() // PENDING
}
