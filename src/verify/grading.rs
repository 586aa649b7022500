//! From a problem's runs to its verdicts, its messages and its marks.

use std::io;
use std::sync::Arc;

use rayon::prelude::*;

use super::cases::Origin;
use super::exam::{Attempt, Exam};
use super::execution::Stop;
use super::explain::{self, Failed};
use super::lineup::Entrant;
use super::marks::{self, Standing};
use super::stress::{Agreement, Search};
use super::trial::Ruling;
use super::{Bench, Halt, Run, Verdict, Verdicts};
use crate::diagnostic::{Code, Diagnostic};
use crate::note::problem::Failure;

struct Grader<'a> {
    bench: &'a Bench<'a>,
    exam: &'a Exam<'a>,
    verdicts: Verdicts,
    fault: Option<Arc<io::Error>>,
}

/// Also compiles and stresses, as far as `bench` allows.
pub fn grade<'a>(bench: &'a Bench<'a>, exam: &'a Exam<'a>) -> Result<Verdicts, Arc<io::Error>> {
    let verdicts = Verdicts { runs: runs(exam), diagnostics: exam.mistakes.clone(), ..Verdicts::default() };
    let mut grader = Grader { bench, exam, verdicts, fault: None };
    let entrants = &exam.lineup.entrants;
    let compile = |entrant| if exam.cases.is_empty() { compile_only(bench, exam, entrant) } else { Ok(()) };
    let compiled: Vec<_> = entrants.par_iter().map(compile).collect();
    let mut standings: Vec<_> =
        compiled.into_iter().enumerate().map(|(index, it)| grader.standing(index, it)).collect();
    let mut right_cases = grader.report_cases();
    grader.check_stated_answers(&mut right_cases);
    let agreement = grader.stress(&mut standings);
    let unmet = (0..entrants.len()).filter(|&index| standings[index] == Standing::NotYetWrong);
    let unmet: Vec<_> = unmet.map(|index| unmet_expectation(exam, index, agreement.is_some())).collect();

    let Grader { mut verdicts, fault, .. } = grader;
    verdicts.diagnostics.extend(unmet);
    marks::add(&mut verdicts, exam, &standings, &right_cases, agreement);
    fault.map_or(Ok(verdicts), Err)
}

impl Grader<'_> {
    fn halted(&mut self, entrant: &Entrant, stop: Stop) {
        match self.bench.halt(entrant, stop) {
            Halt::Mistake(mistake) => self.verdicts.diagnostics.push(*mistake),
            Halt::Pending => self.verdicts.pending = true,
            Halt::Io(error) => self.fault = Some(error),
        }
    }

    fn standing(&mut self, index: usize, compiled: Result<(), Stop>) -> Standing {
        let entrant = &self.exam.lineup.entrants[index];
        let attempts = || self.exam.attempts[index].iter().map(|slot| slot.get());
        let stop_of = |attempt: Option<&Attempt>| {
            attempt.map_or(Some(Stop::Pending), |it| it.result.as_ref().err().cloned())
        };
        match compiled.err().or_else(|| attempts().find_map(stop_of)) {
            Some(Stop::Rejected(_)) if entrant.expect == Some(Failure::CompileError) => {
                return Standing::FailedAsExpected;
            }
            Some(stop) => {
                self.verdicts.pending |= !self.exam.is_done(index);
                self.halted(entrant, stop);
                return Standing::Unverified;
            }
            None => {}
        }
        let mut verdicts = attempts().flatten().map(Attempt::verdict);
        match entrant.expect {
            Some(failure) if verdicts.any(|verdict| verdict == failure.into()) => Standing::FailedAsExpected,
            Some(_) => Standing::NotYetWrong,
            None if verdicts.all(|verdict| verdict == Verdict::Accepted) => Standing::Passed,
            None => Standing::Unverified,
        }
    }

    /// For each case, how many programs passed it, or 0 if one that should have did not.
    fn report_cases(&mut self) -> Vec<usize> {
        let Exam { lineup, cases, attempts, .. } = self.exam;
        let (mut failures, mut right_cases) = (Vec::new(), Vec::new());
        for case in 0..cases.len() {
            let theirs =
                || attempts.iter().enumerate().filter(|(index, _)| lineup.entrants[*index].expect.is_none());
            let trials = || {
                theirs().filter_map(|(index, slots)| Some((index, slots[case].get()?.result.as_ref().ok()?)))
            };
            let passed = trials().filter(|(_, trial)| trial.verdict == Verdict::Accepted).count();
            let failed = trials().filter(|(_, trial)| trial.verdict != Verdict::Accepted);
            failures.extend(failed.map(|(entrant, trial)| Failed {
                entrant,
                case,
                trial,
                others_pass: passed > 0,
            }));
            let is_settled = theirs().all(|(_, slots)| slots[case].get().is_some());
            right_cases.push(if is_settled && passed == trials().count() { passed } else { 0 });
        }
        self.verdicts.diagnostics.extend(explain::failed_samples(self.bench, self.exam, &failures));
        right_cases
    }

    /// A checker may accept every program and never read the output that the page shows.
    fn check_stated_answers(&mut self, right_cases: &mut [usize]) {
        let Exam { lineup, cases, .. } = self.exam;
        let Some(checker) = &lineup.checker else { return };
        let shown = cases.par_iter().zip(right_cases).filter_map(|(case, passed)| match case.origin {
            Origin::Sample(sample) if *passed > 0 => Some((sample, passed)),
            _ => None,
        });
        let rulings = shown.map(|(sample, passed)| {
            let ruling =
                self.bench.rule(lineup, &sample.input.text, &sample.output.text, &sample.output.text);
            *passed *= usize::from(matches!(ruling, Ok(Ruling::Right)));
            (sample, ruling)
        });
        for (sample, ruling) in rulings.collect::<Vec<_>>() {
            match ruling {
                Ok(Ruling::Right) => {}
                Ok(Ruling::Wrong { remark }) => {
                    let message = "the checker rejects this output itself";
                    let found = Diagnostic::new(Code::WrongAnswer, sample.span.clone(), message)
                        .help("correct the output, or run `algonotes bless`");
                    self.verdicts.diagnostics.push(explain::remark(
                        self.bench,
                        lineup,
                        remark.as_deref(),
                        found,
                    ));
                }
                Err(stop) => self.halted(checker, stop),
            }
        }
    }

    /// `None` unless the generator's inputs were run.
    fn stress(&mut self, standings: &mut [Standing]) -> Option<Agreement> {
        let Exam { note, problem, lineup, .. } = self.exam;
        let search = Search::new(self.bench, note, problem, lineup)?;
        let in_doubt = |index: &usize| match standings[*index] {
            Standing::NotYetWrong => lineup.entrants[*index].expect != Some(Failure::CompileError),
            standing => standing == Standing::Passed,
        };
        let contenders: Vec<usize> = (0..standings.len()).filter(in_doubt).collect();
        let reference = lineup.entrants.iter().position(|entrant| entrant.expect.is_none());
        let has_footing = !contenders.is_empty() && reference.is_none_or(|index| contenders.contains(&index));
        let entrants: Vec<_> = contenders.iter().map(|&index| &lineup.entrants[index]).collect();
        let report = has_footing.then(|| search.usual_round(&entrants)).transpose().unwrap_or_else(|stop| {
            self.halted(search.generator, stop);
            None
        });
        let Some(report) = report else {
            // Nobody has looked for the input that shows these wrong.
            let untried = contenders.iter().filter(|&&index| lineup.entrants[index].expect.is_some());
            untried.for_each(|&index| standings[index] = Standing::Unverified);
            return None;
        };
        self.verdicts.diagnostics.extend(report.warning);
        for (index, result) in contenders.into_iter().zip(report.results) {
            standings[index] = result.unwrap_or_else(|stop| {
                self.halted(&lineup.entrants[index], stop);
                Standing::Unverified
            });
        }
        let programs = standings.iter().filter(|&&standing| standing == Standing::Stressed).count();
        Some(Agreement { distinct: report.distinct, programs })
    }
}

fn compile_only(bench: &Bench, exam: &Exam, entrant: &Entrant) -> Result<(), Stop> {
    let has_no_compiler =
        bench.toolchain(entrant).is_some_and(|toolchain| toolchain.language.compile.is_none());
    if has_no_compiler && exam.lineup.generator.is_none() && entrant.block.is_some() {
        let message =
            format!("{} has nothing to run on, and its language has no `compile` command", entrant.label);
        return Err(Diagnostic::new(Code::NothingToRun, entrant.span.clone(), message)
            .help("add a sample")
            .into());
    }
    bench.compiles(entrant)
}

fn runs(exam: &Exam) -> Vec<Run> {
    let mut runs = Vec::new();
    for (entrant, slots) in exam.lineup.entrants.iter().zip(&exam.attempts) {
        let known = (1..).zip(slots).filter_map(|(sample, slot)| Some((sample, slot.get()?)));
        runs.extend(known.map(|(sample, attempt)| Run {
            span: entrant.span.clone(),
            program: entrant.label.clone(),
            section: exam.problem.section.clone(),
            sample,
            verdict: attempt.verdict(),
            expects_failure: entrant.expect.is_some(),
            cached: attempt.cached && attempt.verdict() != Verdict::NotRun,
            cpu_time: attempt.result.as_ref().map(|trial| trial.run.cpu).unwrap_or_default(),
        }));
    }
    runs
}

fn unmet_expectation(exam: &Exam, index: usize, was_stressed: bool) -> Diagnostic {
    let entrant = &exam.lineup.entrants[index];
    let expected = entrant.expect.map_or(Verdict::Accepted, Verdict::from);
    let verdicts = exam.attempts[index].iter().filter_map(|slot| Some(slot.get()?.verdict()));
    let other = (1..).zip(verdicts).find(|(_, verdict)| *verdict != Verdict::Accepted);
    let fact = match other {
        _ if expected == Verdict::CompileError => "it compiles".to_owned(),
        Some((sample, verdict)) => format!("on sample {sample} it gives `{}`", verdict.name()),
        None if was_stressed => "no sample and no generated input makes it".into(),
        None if exam.cases.is_empty() => "it has no sample to run on".into(),
        None => "it passes every sample".into(),
    };
    let message = format!("{} should fail with `{}`, but {fact}", entrant.label, expected.name());
    Diagnostic::new(Code::UnmetExpectation, entrant.span.clone(), message)
        .help("add a sample that makes it fail that way, or change its `expect=`")
}
