//! Runs an entrant, by the cheapest way that gives the judge's result.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::execution::{Call, Execution, Stop};
use super::lineup::{Entrant, Source};
use super::toolchain::{Build, Launch, Toolchain};
use super::{Bench, Verdict};
use crate::cache::Key;
use crate::process::{Limits, Sandbox};

/// Beyond this much CPU time a draft has lost what it saves.
const DRAFT_BUDGET: Duration = Duration::from_millis(400);
/// Under tighter limits, the cost of starting could decide a verdict.
const DRAFTS_FROM: (Duration, u64) = (Duration::from_millis(400), 64 << 20);

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub enum Effort {
    /// A clean exit of the draft is taken as it is.
    Quick,
    /// The judge's flags.
    Full,
}

enum Runnable<'a> {
    Solver(&'static str),
    Code(&'a Toolchain<'a>, Key),
}

impl<'a> Bench<'a> {
    /// Stands for all that decides what the entrant does. Its label and its place are not in it.
    pub(super) fn identity(&self, entrant: &Entrant) -> Result<Key, Stop> {
        Ok(match self.runnable(entrant)? {
            Runnable::Solver(name) => Key::of(name),
            Runnable::Code(toolchain, code) => Key::of(&(toolchain.identity()?, code)),
        })
    }

    pub(super) fn toolchain(&self, entrant: &Entrant) -> Option<&Toolchain<'a>> {
        match &entrant.source {
            Ok(Source::Code { language, .. }) => self.toolchains.get(language),
            _ => None,
        }
    }

    /// Whether it compiles, from the cache if that knows.
    pub(super) fn compiles(&self, entrant: &Entrant) -> Result<(), Stop> {
        let Runnable::Code(toolchain, _) = self.runnable(entrant)? else { return Ok(()) };
        let key = self.identity(entrant)?;
        if !matches!(self.judge.compilations.get(key), Some(None)) {
            self.build(entrant, toolchain)?;
            self.judge.compilations.insert(key, &None);
        }
        Ok(())
    }

    /// As [`Bench::execute`], from the cache if that knows.
    pub(super) fn recall(&self, entrant: &Entrant, call: &Call, effort: Effort) -> Result<Execution, Stop> {
        let key = Key::of(&(self.identity(entrant)?, call, effort));
        if let Some(known) = self.judge.executions.get(key) {
            return Ok(known);
        }
        let ended = self.execute(entrant, call, effort)?;
        if self.remembers && ended.may_be_cached() {
            self.judge.executions.insert(key, &ended);
        }
        Ok(ended)
    }

    pub(super) fn execute(&self, entrant: &Entrant, call: &Call, effort: Effort) -> Result<Execution, Stop> {
        if let Some(ended) = (effort == Effort::Quick).then(|| self.execute_draft(entrant, call)).flatten() {
            return Ok(ended);
        }
        let toolchain = match self.runnable(entrant)? {
            Runnable::Solver(name) => return self.solve(name, call),
            Runnable::Code(toolchain, _) => toolchain,
        };
        let ended = toolchain.run(self.build(entrant, toolchain)?, call)?;
        if ended.verdict() == Verdict::RuntimeError {
            toolchain.check_health()?;
        }
        Ok(ended)
    }

    /// A clean run of the draft, well within the limits, or nothing.
    pub(super) fn execute_draft(&self, entrant: &Entrant, call: &Call) -> Option<Execution> {
        self.host.permit().ok()?;
        let toolchain = self.toolchain(entrant)?;
        let is_slower = toolchain.language.row.draft.as_ref()?.is_slower;
        let (builds, Limits { cpu, memory, .. }) = (&entrant.builds, call.limits);
        let left = DRAFT_BUDGET.checked_sub(Duration::from_micros(builds.draft_spent.load(Relaxed)))?;
        let has_better = is_slower && builds.full.get().is_some();
        if has_better || left.is_zero() || cpu < DRAFTS_FROM.0 || memory < DRAFTS_FROM.1 {
            return None;
        }
        let build = builds.draft.get_or_init(|| toolchain.draft(&entrant.code.text)).as_ref()?;
        let limits = Limits { cpu: left.min(cpu / 2), memory: memory / 2, ..call.limits };
        let ended = toolchain.run(build, &Call { limits, ..*call }).ok().filter(Execution::is_clean);
        let cost = ended.as_ref().map_or(DRAFT_BUDGET, |ended| ended.cpu * u32::from(is_slower));
        builds.draft_spent.fetch_add(cost.as_micros() as u64, Relaxed);
        ended
    }

    /// Compiles with the judge's flags, unless that has been done.
    pub(super) fn build<'e>(&self, entrant: &'e Entrant, toolchain: &Toolchain) -> Result<&'e Build, Stop> {
        if let Some(built) = entrant.builds.full.get() {
            return built.as_ref().map_err(Stop::clone);
        }
        let key = self.identity(entrant)?;
        if let Some(Some(rejection)) = self.judge.compilations.get(key) {
            return Err(Stop::Rejected(rejection));
        }
        self.host.permit()?;
        let compile = || {
            let built = toolchain.build(&entrant.code.text);
            if let Err(Stop::Rejected(ended)) = &built {
                toolchain.check_health()?;
                if ended.may_be_cached() {
                    self.judge.compilations.insert(key, &Some(ended.clone()));
                }
            }
            built
        };
        entrant.builds.full.get_or_init(compile).as_ref().map_err(Stop::clone)
    }

    fn runnable(&self, entrant: &Entrant) -> Result<Runnable<'_>, Stop> {
        Ok(match entrant.source.as_ref().map_err(|mistake| Stop::from(mistake.clone()))? {
            Source::Solver(name) => Runnable::Solver(name),
            Source::Code { language, hash } => Runnable::Code(&self.toolchains[language], *hash),
        })
    }

    /// A built-in solver is a child too, so that the same limits hold it.
    fn solve(&self, name: &str, call: &Call) -> Result<Execution, Stop> {
        let folder = call.scratch(&self.host)?;
        // This name still leads to us after an upgrade has replaced our file under a running `watch`.
        let own = Some(PathBuf::from("/proc/self/exe")).filter(|own| own.exists());
        let own = own.map_or_else(std::env::current_exe, Ok)?;
        let read = [self.host.grants(&[]), vec![own.clone()]].concat();
        self.host.launch(Launch {
            command: vec![own.into(), "solve".into(), name.into()],
            env: Vec::new(),
            programs: &[],
            folder: &folder,
            input: call.input,
            limits: call.limits,
            sandbox: Sandbox { read, ..Sandbox::default() },
        })
    }
}
