//! One problem's programs on its samples: the runs that are known so far, and the making of the rest.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::cases::{self, Case};
use super::execution::Stop;
use super::lineup::{Entrant, Lineup};
use super::trial::Trial;
use super::{Bench, Verdict};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::note::problem::Problem;
use crate::paths::SourcePath;

const ADD_PROGRAM: &str = "add a `solver`, or mark a whole program `solution` or `tab`";

pub struct Exam<'a> {
    pub note: &'a SourcePath,
    pub problem: &'a Problem,
    pub lineup: Lineup,
    pub cases: Vec<Case<'a>>,
    /// Those that need no run to be found.
    pub mistakes: Vec<Diagnostic>,
    /// By entrant, then by case.
    pub attempts: Vec<Vec<OnceLock<Attempt>>>,
}

pub struct Attempt {
    pub result: Result<Trial, Stop>,
    pub cached: bool,
}

impl Attempt {
    pub fn verdict(&self) -> Verdict {
        match &self.result {
            Ok(trial) => trial.verdict,
            Err(Stop::Rejected(_)) => Verdict::CompileError,
            Err(_) => Verdict::NotRun,
        }
    }
}

impl<'a> Exam<'a> {
    pub fn new(bench: &Bench, note: &'a SourcePath, problem: &'a Problem) -> Self {
        let lineup = bench.lineup(note, problem);
        let mut mistakes: Vec<_> =
            lineup.everyone().filter_map(|each| each.source.as_ref().err()).cloned().collect();
        let cases = cases::of_problem(bench.sources, note, problem, &mut mistakes);
        mistakes.extend(idle_parts(problem, &lineup));
        let attempts =
            lineup.entrants.iter().map(|_| cases.iter().map(|_| OnceLock::new()).collect()).collect();
        Self { note, problem, lineup, cases, mistakes, attempts }
    }

    pub fn is_done(&self, entrant: usize) -> bool {
        self.attempts[entrant].iter().all(|slot| slot.get().is_some())
    }

    /// Makes as many of an entrant's missing runs as `bench` allows.
    pub fn sit(&self, bench: &Bench, index: usize) {
        if self.is_done(index) {
            return;
        }
        let entrant = &self.lineup.entrants[index];
        let entry = bench.entry_key(&self.lineup, entrant);
        let attempt = |(case, slot): (&Case, &OnceLock<Attempt>)| {
            let result = entry.clone().and_then(|entry| match bench.known_trial(entry, case.key) {
                Some(known) => Ok(known),
                None => {
                    case.origin.ask(bench.sources, |question| bench.trial(&self.lineup, entrant, question))?
                }
            });
            if !matches!(result, Err(Stop::Pending)) {
                slot.get_or_init(|| Attempt { result, cached: !bench.host.may_start });
            }
        };
        let mut missing =
            self.cases.iter().zip(&self.attempts[index]).filter(|(_, slot)| slot.get().is_none());
        // The first run compiles, and other threads have better to do than wait for that.
        missing.next().into_iter().for_each(attempt);
        match bench.host.may_start {
            true => missing.collect::<Vec<_>>().into_par_iter().with_max_len(1).for_each(attempt),
            false => missing.for_each(attempt),
        }
    }

    /// The programs that the missing runs may need to compile.
    pub fn to_compile(&self) -> impl Iterator<Item = &Entrant> {
        let entrants = self.lineup.entrants.iter().enumerate();
        let open = entrants.filter(|(index, _)| self.cases.is_empty() || !self.is_done(*index));
        open.map(|(_, entrant)| entrant).chain(&self.lineup.checker).chain(&self.lineup.generator)
    }
}

/// What the note offers for checking, and nothing checks.
fn idle_parts(problem: &Problem, lineup: &Lineup) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    if lineup.reference().is_none() {
        let (message, help) = match lineup.entrants.is_empty() {
            true => ("no program checks", ADD_PROGRAM),
            false => ("only programs that are expected to fail run on", "add one that passes, or a `solver`"),
        };
        let unchecked = |span: &Span, what| {
            Diagnostic::new(Code::UncheckedSample, span.clone(), format!("{message} {what}")).help(help)
        };
        found.extend(problem.samples.iter().map(|sample| unchecked(&sample.span, "this sample")));
        found.extend(problem.tests.iter().map(|tests| unchecked(&tests.span, "these tests")));
    }
    let has_inputs = !problem.samples.is_empty() || problem.tests.is_some() || problem.generator.is_some();
    if let Some(solver) = problem.solver.as_ref().filter(|_| !has_inputs && lineup.entrants[0].source.is_ok())
    {
        let message = format!("the solver `{}` has nothing to run on", solver.value);
        found.push(
            Diagnostic::new(Code::NothingToRun, solver.span.clone(), message)
                .help("add an `input` fence and an `output` fence"),
        );
    }
    found.extend(lineup.generator.iter().filter(|_| lineup.entrants.is_empty()).map(idle_generator));
    found
}

pub fn idle_generator(generator: &Entrant) -> Diagnostic {
    let message = "no program that should pass runs on this generator's inputs";
    Diagnostic::new(Code::NothingToRun, generator.span.clone(), message).help(ADD_PROGRAM)
}
