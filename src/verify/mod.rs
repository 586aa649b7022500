//! Runs the notes' programs on their samples.

mod bench;
mod results;

use crate::cache::Cache;
use crate::config::Config;
use crate::note::problem::Problem;
use crate::paths::SourcePath;
use crate::process::Cancel;
use crate::source::Sources;
pub use bench::*;
pub use results::*;

/// What only the command line may decide.
#[derive(Clone, Copy, Debug)]
pub struct JudgeOptions {
    /// How many programs run at once.
    pub jobs: usize,
    /// `--no-sandbox`, or `ALGONOTES_NO_SANDBOX`.
    pub unconfined: bool,
    /// Draw a bar during long runs, if stderr is a terminal.
    pub progress: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Run,
    /// Start no child: give the verdicts that are known, and set `pending` for the rest.
    CachedOnly,
    /// `--no-verify`: nothing is verified, but mistakes that need no run are still found.
    Skip,
}

pub struct Task<'a> {
    pub note: &'a SourcePath,
    pub problems: &'a [Problem],
}

/// Lives as long as the command, and is shared between threads. Making one touches no disk.
pub struct Judge {}

impl Judge {
    pub fn new(_cache: &Cache, _options: JudgeOptions) -> Self {
        Self {} // PENDING
    }

    /// One result for each task, in order.
    pub fn verify(
        &self,
        _config: &Config,
        _sources: &Sources,
        tasks: &[Task],
        _mode: Mode,
        _cancel: &Cancel,
    ) -> anyhow::Result<Vec<Verdicts>> {
        Ok(tasks.iter().map(|_| Verdicts::default()).collect()) // PENDING
    }

    /// Forgets old results. Called only after a run over the whole site.
    pub fn prune(&self) {} // PENDING

    pub fn save(&self) {} // PENDING
}
