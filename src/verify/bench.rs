//! A judge at work on one site, and what `bless` and `measure` ask of it.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::execution::{Call, Execution, Stop, with_last_line_break};
use super::explain::{self, Culprit};
use super::lineup::{Entrant, Lineup};
use super::runner::Effort;
use super::toolchain::{Host, Toolchain};
use super::trial::{Ruling, helper_rules};
use super::{Judge, Verdict, language};
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic};
use crate::note::problem::Rules;
use crate::process::{Cancel, Limits};
use crate::source::Sources;

/// Shared between threads. Call `Judge::save` when done.
pub struct Bench<'a> {
    pub(super) judge: &'a Judge,
    pub(super) sources: &'a Sources,
    pub(super) host: Arc<Host<'a>>,
    pub(super) toolchains: BTreeMap<String, Toolchain<'a>>,
    /// Off in an open-ended search, whose runs would never be asked for again.
    pub(super) remembers: bool,
}

/// How one run ended.
pub struct Outcome {
    /// With no answer to compare with, `Accepted` means a clean exit within the limits.
    pub verdict: Verdict,
    pub stdout: String,
    pub cpu_time: Duration,
    /// Without its output.
    ended: Execution,
    limits: Limits,
    file: Option<String>,
}

/// Why there is no outcome.
#[derive(Clone, Debug)]
pub enum Halt {
    /// A compile error, a missing toolchain, an unknown solver, a failed generator or checker.
    Mistake(Box<Diagnostic>),
    /// Cancelled, or not in the cache when no child may start.
    Pending,
    Io(Arc<io::Error>),
}

impl From<Diagnostic> for Halt {
    fn from(mistake: Diagnostic) -> Self {
        Self::Mistake(Box::new(mistake))
    }
}

impl Halt {
    /// The author's mistake, or our own failure.
    pub fn into_diagnostic(self) -> anyhow::Result<Diagnostic> {
        match self {
            Self::Mistake(diagnostic) => Ok(*diagnostic),
            Self::Pending => anyhow::bail!("the run was cancelled"),
            Self::Io(error) => Err(anyhow::Error::from(error).context("cannot run the notes' programs")),
        }
    }
}

impl Outcome {
    /// The message for a crash or a passed limit. `on` names the input, as in "sample 2".
    pub fn failure(&self, entrant: &Entrant, on: &str, input: &str) -> Option<Diagnostic> {
        let culprit = Culprit { entrant, file: self.file.clone() };
        let explain = || explain::failed_run(&culprit, &self.ended, &self.limits, on).text("input", input);
        (!self.ended.is_clean()).then(explain)
    }
}

impl Judge {
    pub fn bench<'a>(&'a self, config: &'a Config, sources: &'a Sources, cancel: &'a Cancel) -> Bench<'a> {
        Bench::new(self, sources, Host::new(config, !self.options.unconfined, true, cancel))
    }
}

impl<'a> Bench<'a> {
    pub(super) fn new(judge: &'a Judge, sources: &'a Sources, host: Host<'a>) -> Self {
        let host = Arc::new(host);
        let languages = language::all(&host.config.languages);
        let toolchains =
            languages.map(|each| (each.name.clone(), Toolchain::new(each, judge, host.clone()))).collect();
        Self { judge, sources, host, toolchains, remembers: true }
    }

    /// Compiles with the judge's flags. `run` does so too, if need be.
    pub fn prepare(&self, entrant: &Entrant) -> Result<(), Halt> {
        let built = match self.toolchain(entrant) {
            Some(toolchain) => self.build(entrant, toolchain).map(drop),
            None => self.identity(entrant).map(drop),
        };
        built.map_err(|stop| self.halt(entrant, stop))
    }

    /// One fresh run with the judge's flags, under the limits of `rules`. Never cached, so it can be timed.
    pub fn run(&self, entrant: &Entrant, input: &str, rules: &Rules) -> Result<Outcome, Halt> {
        let call = Call::new(input, rules);
        let mut ended =
            self.execute(entrant, &call, Effort::Full).map_err(|stop| self.halt(entrant, stop))?;
        let (verdict, stdout, cpu_time) = (ended.verdict(), std::mem::take(&mut ended.stdout), ended.cpu);
        Ok(Outcome {
            verdict,
            stdout,
            cpu_time,
            ended,
            limits: call.limits,
            file: self.culprit(entrant).file,
        })
    }

    /// The input that `generator SEED SIZE` prints. Any failure is `Code::GeneratorFailed`.
    pub fn generate(&self, generator: &Entrant, seed: u64, size: u64) -> Result<String, Halt> {
        self.draw(generator, seed, size, Effort::Quick).map_err(|stop| self.halt(generator, stop))
    }

    /// Whether `output` is right, by the problem's checker or else its way of comparing.
    pub fn accepts(&self, lineup: &Lineup, input: &str, output: &str, answer: &str) -> Result<bool, Halt> {
        match self.rule(lineup, input, output, answer) {
            Ok(ruling) => Ok(matches!(ruling, Ruling::Right)),
            Err(stop) => Err(self.halt(lineup.checker.as_ref().expect("comparing alone cannot fail"), stop)),
        }
    }

    pub(super) fn draw(
        &self,
        generator: &Entrant,
        seed: u64,
        size: u64,
        effort: Effort,
    ) -> Result<String, Stop> {
        let (arguments, rules) = ([seed.to_string(), size.to_string()], helper_rules(&Rules::default()));
        let call = Call { arguments: &arguments, ..Call::new("", &rules) };
        let ended = self.recall(generator, &call, effort);
        let ended = ended.map_err(|stop| self.of_helper(generator, stop, Code::GeneratorFailed))?;
        if !ended.is_clean() {
            let on = format!("seed {seed} and size {size}");
            let failure = explain::failed_run(&self.culprit(generator), &ended, &call.limits, &on);
            let help =
                "a generator is called as `generator SEED SIZE`, and prints one input for any size from 1";
            return Err(Diagnostic { code: Code::GeneratorFailed, ..failure }.help(help).into());
        }
        Ok(with_last_line_break(ended.stdout))
    }

    pub(super) fn culprit<'e>(&self, entrant: &'e Entrant) -> Culprit<'e> {
        Culprit {
            entrant,
            file: self.toolchain(entrant).map(|each| each.language.names(&entrant.code.text).file),
        }
    }

    /// Gives a stop its place in the note.
    pub(super) fn halt(&self, entrant: &Entrant, stop: Stop) -> Halt {
        explain::stop(&self.culprit(entrant), stop, self.host.confined)
    }

    /// Keeps a helper's failure from being taken for that of the program that it serves.
    pub(super) fn of_helper(&self, helper: &Entrant, stop: Stop, code: Code) -> Stop {
        match self.halt(helper, stop) {
            Halt::Mistake(mistake) if mistake.is_error() => Diagnostic { code, ..*mistake }.into(),
            Halt::Mistake(mistake) => Stop::Mistake(mistake.into()),
            Halt::Pending => Stop::Pending,
            Halt::Io(error) => Stop::Io(error),
        }
    }
}
