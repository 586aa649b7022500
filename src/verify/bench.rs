//! What `bless` and `measure` need of the judge.
#![allow(unused_variables, dead_code)] // PENDING

use std::time::Duration;

use super::{Judge, Verdict};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Span};
use crate::markdown::{BlockId, Listing};
use crate::note::problem::{Failure, Problem, Rules};
use crate::paths::SourcePath;
use crate::process::Cancel;
use crate::source::Sources;

/// A judge at work on one site. Shared between threads. Call `Judge::save` when done.
pub struct Bench<'a> {
    judge: &'a Judge,
}

/// A problem's programs, looked up.
pub struct Lineup {
    pub rules: Rules,
    /// The `solver` if there is one, then the solutions in the note's order.
    pub entrants: Vec<Entrant>,
    pub checker: Option<Entrant>,
    pub generator: Option<Entrant>,
}

/// One program. It is compiled once, when first needed. An unknown solver or language shows then.
pub struct Entrant {
    pub label: String,
    /// Its opening fence, or the `solver` key.
    pub span: Span,
    /// `None` for the `solver`.
    pub block: Option<BlockId>,
    /// Empty for a built-in solver.
    pub code: Listing,
    pub expect: Option<Failure>,
}

/// How one run ended.
pub struct Outcome {
    /// With no answer to compare with, `Accepted` means a clean exit within the limits.
    pub verdict: Verdict,
    pub stdout: String,
    pub cpu_time: Duration,
}

/// Why there is no outcome.
#[derive(Clone, Debug)]
pub enum Halt {
    /// A compile error, a missing toolchain, an unknown solver, a failed generator or checker.
    Mistake(Box<Diagnostic>),
    /// Cancelled, or not in the cache when no child may start.
    Pending,
    Io(std::sync::Arc<std::io::Error>),
}

impl Halt {
    /// The author's mistake, or our own failure.
    pub fn into_diagnostic(self) -> anyhow::Result<Diagnostic> {
        match self {
            Self::Mistake(diagnostic) => Ok(*diagnostic),
            Self::Pending => anyhow::bail!("the run was cancelled"),
            Self::Io(error) => Err(error.into()),
        }
    }
}

impl Lineup {
    /// The programs with no `expect=`. The first is the reference.
    pub fn should_pass(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| entrant.expect.is_none())
    }

    pub fn reference(&self) -> Option<&Entrant> {
        self.should_pass().next()
    }
}

impl Outcome {
    /// The message for a crash or a passed limit. `on` names the input, as in "sample 2".
    pub fn failure(&self, entrant: &Entrant, on: &str, input: &str) -> Option<Diagnostic> {
        None // PENDING
    }
}

impl Judge {
    pub fn bench<'a>(&'a self, config: &'a Config, sources: &'a Sources, cancel: &'a Cancel) -> Bench<'a> {
        Bench { judge: self }
    }
}

impl Bench<'_> {
    pub fn lineup(&self, note: &SourcePath, problem: &Problem) -> Lineup {
        Lineup { rules: problem.rules, entrants: Vec::new(), checker: None, generator: None } // PENDING
    }

    /// Compiles with the judge's flags. `run` does so too, if need be.
    pub fn prepare(&self, entrant: &Entrant) -> Result<(), Halt> {
        Err(Halt::Pending) // PENDING
    }

    /// One fresh run with the judge's flags, under the limits of `rules`. Never cached, so it can be timed.
    pub fn run(
        &self,
        entrant: &Entrant,
        arguments: &[String],
        input: &str,
        rules: &Rules,
    ) -> Result<Outcome, Halt> {
        Err(Halt::Pending) // PENDING
    }

    /// The input that `generator SEED SIZE` prints. Any failure is `Code::GeneratorFailed`.
    pub fn generate(&self, generator: &Entrant, seed: u64, size: u64) -> Result<String, Halt> {
        Err(Halt::Pending) // PENDING
    }

    /// Whether `output` is right, by the problem's checker or else its way of comparing.
    pub fn accepts(&self, lineup: &Lineup, input: &str, output: &str, answer: &str) -> Result<bool, Halt> {
        Err(Halt::Pending) // PENDING
    }
}
