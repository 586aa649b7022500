//! Runs the notes' programs on their samples.
//!
//! A problem becomes an [`Exam`]. It is first graded from the cache alone, and what that leaves open is run.

mod bench;
mod cases;
mod compare;
mod exam;
mod execution;
mod explain;
mod grading;
mod language;
mod lineup;
mod marks;
mod progress;
mod results;
mod runner;
mod schedule;
mod stress;
mod toolchain;
mod trial;

use std::sync::Arc;

use anyhow::Context;
use rayon::prelude::*;

use crate::cache::{Cache, Table};
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic};
use crate::note::problem::Problem;
use crate::paths::SourcePath;
use crate::process::Cancel;
use crate::source::Sources;
pub use bench::{Bench, Halt};
pub use compare::first_difference;
use exam::Exam;
use execution::Execution;
pub use lineup::{Entrant, Lineup};
pub use results::*;
pub use stress::{Draw, Hunt, Plan};
use toolchain::Host;

/// How many unused results of each kind are kept, so that an undo or a switch of branch runs nothing.
const SPARE: usize = 2048;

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

/// Whether a note with this message may have lost code or input, so that its runs should not be acted on.
pub fn spoils_runs(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_error() && diagnostic.code != Code::WrongNumber || diagnostic.code == Code::BrokenInclude
}

/// Lives as long as the command, and is shared between threads. Making one touches no disk.
pub struct Judge {
    options: JudgeOptions,
    keeps_results: bool,
    probes: Table<toolchain::Probe>,
    /// With how the compiler ended, if it failed.
    compilations: Table<Option<Arc<Execution>>>,
    trials: Table<trial::Trial>,
    /// The outputs of generators, references and checkers.
    executions: Table<Execution>,
    summaries: Table<stress::Summary>,
}

impl Judge {
    pub fn new(cache: &Cache, options: JudgeOptions) -> Self {
        Self {
            options,
            keeps_results: cache.is_kept(),
            probes: cache.table("toolchains", 32),
            compilations: cache.table("compilations", SPARE / 8),
            trials: cache.table("trials", SPARE),
            executions: cache.table("outputs", SPARE),
            summaries: cache.table("stress", SPARE),
        }
    }

    /// One result for each task, in order.
    pub fn verify(
        &self,
        config: &Config,
        sources: &Sources,
        tasks: &[Task],
        mode: Mode,
        cancel: &Cancel,
    ) -> anyhow::Result<Vec<Verdicts>> {
        let bench = Bench::new(self, sources, Host::new(config, !self.options.unconfined, false, cancel));
        let problems = tasks.iter().flat_map(|task| task.problems.iter().map(|problem| (task.note, problem)));
        let recall = |(note, problem)| {
            let exam = Exam::new(&bench, note, problem);
            if mode == Mode::Skip {
                return Ok((Verdicts { diagnostics: exam.mistakes, ..Verdicts::default() }, None));
            }
            (0..exam.lineup.entrants.len()).for_each(|index| exam.sit(&bench, index));
            let known = grading::grade(&bench, &exam)?;
            let open = (known.pending && mode == Mode::Run).then_some(exam);
            Ok((known, open))
        };
        let graded = || {
            let recalled: Result<Vec<_>, Arc<_>> =
                problems.collect::<Vec<_>>().into_par_iter().map(recall).collect();
            let (mut graded, open): (Vec<_>, Vec<_>) = recalled?.into_iter().unzip();
            let (places, open): (Vec<_>, Vec<_>) =
                graded.iter_mut().zip(open).filter_map(|(place, exam)| Some((place, exam?))).unzip();
            if !open.is_empty() {
                let completed = schedule::complete(&self.bench(config, sources, cancel), open)?;
                places.into_iter().zip(completed).for_each(|(place, verdicts)| *place = verdicts);
            }
            Ok::<_, Arc<std::io::Error>>(graded)
        };
        let mut graded = graded().context("cannot run the notes' programs")?.into_iter();
        let of_note = |task: &Task| {
            let mut verdicts = Verdicts::default();
            graded.by_ref().take(task.problems.len()).for_each(|each| verdicts.absorb(each));
            verdicts.marks.retain(|_, mark| mark.status != Status::NotVerified);
            verdicts
        };
        Ok(tasks.iter().map(of_note).collect())
    }

    /// Forgets old results. Called only after a run over the whole site.
    pub fn prune(&self) {
        self.probes.prune();
        self.compilations.prune();
        self.trials.prune();
        self.executions.prune();
        self.summaries.prune();
    }

    pub fn save(&self) {
        self.probes.save();
        self.compilations.save();
        self.trials.save();
        self.executions.save();
        self.summaries.save();
    }
}
