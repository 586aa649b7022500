//! The open-ended search of `algonotes stress`.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Draw, Finding, Search, draws};
use crate::diagnostic::Diagnostic;
use crate::note::problem::Problem;
use crate::paths::SourcePath;
use crate::verify::exam::idle_generator;
use crate::verify::execution::Stop;
use crate::verify::progress::Progress;
use crate::verify::{Bench, Lineup};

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
        let mut lineup = self.lineup(note, problem);
        lineup.entrants.retain(|entrant| entrant.expect.is_none());
        let mut hunt = Hunt::default();
        if !self.keep_those_that_compile(&mut lineup, &mut hunt.diagnostics)? {
            return Ok(hunt);
        }
        let Some(search) = Search::new(&self, note, problem, &lineup) else { return Ok(hunt) };
        hunt.programs = lineup.entrants.len();
        let result = match hunt.programs {
            0 => Err(idle_generator(search.generator).into()),
            _ => search.follow(plan, &mut hunt),
        };
        if let Err(stop) = result {
            hunt.diagnostics.push(self.halt(search.generator, stop).into_diagnostic()?);
        }
        Ok(hunt)
    }

    /// Whether the search can go on: it cannot without the reference, the checker or the generator.
    fn keep_those_that_compile(
        &self,
        lineup: &mut Lineup,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> anyhow::Result<bool> {
        let _progress = Progress::new(self.judge.options.progress, 0, "Compiling");
        self.expect_to_compile(lineup.everyone());
        let everyone: Vec<_> = lineup.everyone().collect();
        let results: Vec<_> = everyone.into_par_iter().map(|entrant| self.prepare(entrant)).collect();
        let is_spare = |index| (1..lineup.entrants.len()).contains(&index);
        let goes_on = results.iter().enumerate().all(|(index, result)| result.is_ok() || is_spare(index));
        let mut compiled = results.iter().map(Result::is_ok);
        lineup.entrants.retain(|_| compiled.next() == Some(true));
        for halt in results.into_iter().filter_map(Result::err) {
            diagnostics.push(halt.into_diagnostic()?);
        }
        Ok(goes_on)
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
