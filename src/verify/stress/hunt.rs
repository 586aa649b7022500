//! The open-ended search of `algonotes stress`.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Draw, Finding, Search, draws};
use crate::diagnostic::{Code, Diagnostic};
use crate::note::problem::Problem;
use crate::paths::SourcePath;
use crate::verify::execution::Stop;
use crate::verify::progress::Progress;
use crate::verify::{Bench, Halt};

#[derive(Clone, Copy)]
pub enum Plan {
    /// New inputs for this long, once all is compiled.
    Search(Duration),
    Repeat(Draw),
}

#[derive(Default)]
pub struct Hunt {
    /// How many inputs every program passed.
    pub inputs: usize,
    pub programs: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// The input on which a program failed, and the reference's answer to it.
    pub sample: Option<(String, String)>,
}

impl Bench<'_> {
    /// Programs with an `expect=` take no part. A problem with no generator gives an empty result.
    pub fn hunt(mut self, note: &SourcePath, problem: &Problem, plan: Plan) -> anyhow::Result<Hunt> {
        self.remembers = false;
        let lineup = self.lineup(note, problem);
        let Some(search) = Search::new(&self, note, problem, &lineup) else { return Ok(Hunt::default()) };
        let mut hunt = Hunt { programs: lineup.should_pass().count(), ..Hunt::default() };
        let progress = Progress::new(self.judge.options.progress, 0, "Compiling");
        let needed: Vec<_> = lineup.everyone().filter(|entrant| entrant.expect.is_none()).collect();
        self.expect_to_compile(needed.iter().copied());
        let halts: Vec<Halt> = needed.par_iter().filter_map(|entrant| self.prepare(entrant).err()).collect();
        drop(progress);
        hunt.diagnostics = halts.into_iter().map(Halt::into_diagnostic).collect::<Result<_, _>>()?;
        if hunt.programs == 0 {
            let message = "no program that should pass runs on this generator's inputs";
            let help = "add a `solver`, or mark a whole program `solution` or `tab`";
            hunt.diagnostics
                .push(Diagnostic::new(Code::NothingToRun, search.generator.span.clone(), message).help(help));
        }
        if hunt.diagnostics.is_empty()
            && let Err(stop) = search.follow(plan, &mut hunt)
        {
            hunt.diagnostics.push(self.halt(search.generator, stop).into_diagnostic()?);
        }
        Ok(hunt)
    }
}

impl<'a> Search<'a> {
    fn follow(&self, plan: Plan, hunt: &mut Hunt) -> Result<(), Stop> {
        let passed = AtomicUsize::new(0);
        let found = match plan {
            Plan::Repeat(draw) => self.test_all(draw, &passed)?,
            Plan::Search(budget) => {
                self.search(budget, &passed)?.map(|found| self.shrink(found)).transpose()?
            }
        };
        hunt.inputs = passed.into_inner();
        if let Some(finding) = found {
            hunt.diagnostics.push(self.explain(&finding)?);
            hunt.sample = finding.answer.map(|answer| (finding.input.text, answer));
        }
        Ok(())
    }

    fn search(&self, budget: Duration, passed: &AtomicUsize) -> Result<Option<Finding<'a>>, Stop> {
        let progress =
            Progress::new(self.bench.judge.options.progress, budget.as_millis() as u64, "Searching");
        let (start, is_over) = (Instant::now(), AtomicBool::new(false));
        let goes_on = |draw: &Draw| draw.seed == 1 || !is_over.load(Relaxed) && start.elapsed() < budget;
        let test = |draw: Draw| {
            let result = self.test_all(draw, passed).transpose();
            is_over.fetch_or(result.is_some(), Relaxed);
            progress
                .show(start.elapsed().as_millis() as u64, format!("{} inputs passed", passed.load(Relaxed)));
            Some((draw.seed, result?))
        };
        // Every earlier draw is finished too, so the first failure is the same on any number of threads.
        let failures = draws::all(self.max_size).take_while(goes_on).par_bridge().filter_map(test);
        failures.min_by_key(|(seed, _)| *seed).map(|(_, result)| result).transpose()
    }

    fn test_all(&self, draw: Draw, passed: &AtomicUsize) -> Result<Option<Finding<'a>>, Stop> {
        let input = self.input(draw)?;
        let found = self
            .lineup
            .should_pass()
            .find_map(|entrant| self.test(entrant, &input).transpose())
            .transpose()?;
        passed.fetch_add(usize::from(found.is_none()), Relaxed);
        Ok(found)
    }
}
