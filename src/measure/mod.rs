//! Measured growth: timing solutions, judging their claims, and the file beside the note.
//!
//! ```text
//! inputs, stopwatch   run the generator and the solutions
//! complexity, fit     read a claim, and judge it by the timings
//! figures, saved      write the file, and read it back for a page
//! ```

mod complexity;
mod figures;
mod fit;
mod inputs;
mod saved;
mod stopwatch;
mod words;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::note::Note;
use crate::note::problem::{Failure, Problem, Solution};
use crate::paths::{self, SourcePath};
use crate::source::Sources;
use crate::verify::{Bench, Entrant, spoils_runs};
use complexity::Complexity;
pub use figures::{Series, Timing};
use inputs::Inputs;
pub use saved::{Curve, Growth, saved_growth};
use stopwatch::Stopwatch;
pub use words::{conclusion, duration, grouped};

/// One run of `measure` on one note.
pub struct Measuring<'a> {
    bench: &'a Bench<'a>,
    note: &'a Note,
    /// Is given a line about each solution as soon as it is timed.
    tell: &'a dyn Fn(&str),
    /// What is left of the budget, and how many solutions share it.
    budget: Duration,
    solutions_left: u32,
    all: Vec<Series>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Those with a generator to make their inputs, unless they are meant not to compile.
fn timed_solutions(problem: &Problem) -> impl Iterator<Item = &Solution> {
    let is_timed = |it: &&Solution| problem.generator.is_some() && it.expect != Some(Failure::CompileError);
    problem.solutions.iter().filter(is_timed)
}

impl<'a> Measuring<'a> {
    pub fn new(bench: &'a Bench, note: &'a Note, budget: Duration, tell: &'a dyn Fn(&str)) -> Self {
        let solutions_left = note.checks.problems.iter().flat_map(timed_solutions).count() as u32;
        Self { bench, note, tell, budget, solutions_left, all: Vec::new(), diagnostics: Vec::new() }
    }

    /// Times the solutions and saves the figures. Gives the file, unless a message says why there is none.
    pub fn run(&mut self, sources: &Sources) -> Result<Option<SourcePath>> {
        self.diagnostics = obstacles(self.note);
        if !self.diagnostics.is_empty() {
            return Ok(None);
        }
        self.note.checks.problems.iter().try_for_each(|problem| self.problem(problem))?;
        // The figures that refute a claim are kept, so that correcting the claim is enough.
        let is_broken = self.diagnostics.iter().any(|it| it.is_error() && it.code != Code::WrongComplexity);
        if is_broken || self.all.iter().all(|series| series.timings.is_empty()) {
            return Ok(None);
        }
        let path = figures::path_beside(&self.note.path);
        let on_disk = sources.on_disk(&path);
        ensure!(!on_disk.is_symlink(), "{path} is a symlink, which is not written through\nDelete it.");
        paths::replace_file(&on_disk, figures::write(&self.all).as_bytes())
            .with_context(|| format!("cannot write {path}"))?;
        Ok(Some(path))
    }

    fn problem(&mut self, problem: &Problem) -> Result<()> {
        let lineup = self.bench.lineup(&self.note.path, problem);
        let (Some(generator), Some(maker)) = (&problem.generator, &lineup.generator) else { return Ok(()) };
        let entrant_of = |solution: &Solution| {
            lineup.entrants.iter().find(|entrant| entrant.block == Some(solution.program.block))
        };
        let solutions: Vec<(&Solution, &Entrant)> =
            timed_solutions(problem).filter_map(|solution| Some((solution, entrant_of(solution)?))).collect();
        // Compiling is done first, so that it neither disturbs a timing nor spends the budget.
        let (bench, programs) = (self.bench, solutions.iter().map(|(_, entrant)| *entrant).chain([maker]));
        programs.collect::<Vec<_>>().into_par_iter().for_each(|program| drop(bench.prepare(program)));

        let mut inputs = Inputs::new(bench, maker, generator.max_size.into());
        for (solution, entrant) in solutions {
            let claim = solution.complexity.as_ref().and_then(|claim| Complexity::of(claim).ok());
            let (start, share) = (Instant::now(), self.budget / self.solutions_left);
            let timed =
                Stopwatch::new(bench, entrant, lineup.rules, &mut inputs, share).measure(claim.as_ref());
            self.budget = self.budget.saturating_sub(start.elapsed());
            self.solutions_left -= 1;
            let (label, code) =
                (entrant.label.clone(), figures::code_hash(&solution.program, &generator.program));
            match timed {
                Ok((series, stop)) => {
                    let series = Series { label, code, ..series };
                    let judged =
                        solution.complexity.as_ref().zip(claim.map(|claim| fit::fit(&series, &claim)));
                    (self.tell)(&words::summary(&series, judged, stop));
                    self.diagnostics
                        .extend(judged.and_then(|(claim, fit)| words::mistake(&series, claim, fit, stop)));
                    self.all.push(series);
                }
                Err(halt) => {
                    self.diagnostics.push(halt.into_diagnostic()?);
                    self.all.push(Series { label, code, ..Series::default() });
                }
            }
        }
        Ok(())
    }
}

/// What must be mended before timing is worth its while.
fn obstacles(note: &Note) -> Vec<Diagnostic> {
    let problems = &note.checks.problems;
    let mut obstacles: Vec<Diagnostic> =
        note.diagnostics.iter().filter(|it| spoils_runs(it)).cloned().collect();
    let claims =
        problems.iter().flat_map(timed_solutions).filter_map(|solution| solution.complexity.as_ref());
    obstacles.extend(claims.filter_map(|claim| Complexity::of(claim).err()));
    if obstacles.is_empty() && problems.iter().flat_map(timed_solutions).next().is_none() {
        let (message, help) = match problems.iter().any(|problem| problem.generator.is_some()) {
            true => ("this note has no solution to time", "mark a code block `solution` or `tab`"),
            false => (
                "this note has no generator to make inputs of growing size",
                "add a code block marked `generator`, which is called as `generator SEED SIZE`",
            ),
        };
        obstacles.push(Diagnostic::new(Code::CannotMeasure, Span::file(&note.path), message).help(help));
    }
    obstacles
}
