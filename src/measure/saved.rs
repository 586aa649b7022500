//! Saved figures, matched with today's code. Nothing here runs a program, so builds stay repeatable.

use serde::Serialize;

use super::complexity::Complexity;
use super::figures::{self, Series, code_hash};
use super::fit::{Fit, fit};
use super::timed_solutions;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::markdown::BlockId;
use crate::note::problem::{Problem, Solution};
use crate::paths::SourcePath;
use crate::source::{Refusal, Sources};

/// One problem's saved figures, taken from today's code.
#[derive(Clone, Debug, Serialize)]
pub struct Growth {
    /// The plot follows the top-level node that holds this block.
    pub after: BlockId,
    pub curves: Vec<Curve>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    /// Under today's label.
    pub series: Series,
    pub claim: Option<Claim>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Claim {
    pub text: String,
    pub fit: Fit,
    /// For each clear timing, the milliseconds that the claim predicts, scaled to meet the last one.
    pub predicted_ms: Vec<f64>,
}

/// Reads the figures saved beside `note`.
pub fn saved_growth(
    sources: &Sources,
    note: &SourcePath,
    problems: &[Problem],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Growth> {
    if problems.is_empty() {
        return Vec::new();
    }
    let claims =
        problems.iter().flat_map(|problem| &problem.solutions).filter_map(|it| it.complexity.as_ref());
    diagnostics.extend(claims.filter_map(|claim| Complexity::of(claim).err()));
    let path = figures::path_beside(note);
    let Some(saved) = read(sources, note, &path).unwrap_or_else(|fault| {
        diagnostics.push(Diagnostic { code: Code::BadMeasurement, ..fault });
        None
    }) else {
        return Vec::new();
    };
    let stale = |span: Span, message: String| {
        let help = format!("run `algonotes measure` on this note, or delete `{}`", path.file_name());
        Diagnostic::new(Code::StaleMeasurement, span, message).help(help)
    };
    let (mut growth, mut unused, mut is_stale) = (Vec::new(), Vec::from_iter(&saved), false);
    for problem in problems {
        let Some(generator) = &problem.generator else { continue };
        let mut found = Vec::new();
        for solution in timed_solutions(problem) {
            let code = code_hash(&solution.program, &generator.program);
            match unused.iter().position(|series| series.code == code) {
                Some(index) => found.push((solution, unused.remove(index))),
                None => {
                    let label = &solution.program.label;
                    let message =
                        format!("the saved figures are not from today's code of {label} and its generator");
                    diagnostics.push(stale(solution.program.span.clone(), message));
                    is_stale = true;
                }
            }
        }
        if found.len() == timed_solutions(problem).count() {
            growth.extend(of_problem(&found, diagnostics));
        }
    }
    if let Some(series) = unused.first().filter(|_| !is_stale) {
        let message = format!("the figures of {} are from code that is no longer measured", series.label);
        diagnostics.push(stale(Span::file(&path), message));
    }
    growth
}

fn read(sources: &Sources, note: &SourcePath, path: &SourcePath) -> Result<Option<Vec<Series>>, Diagnostic> {
    match sources.admit(path) {
        Ok(_) => figures::read(path, &sources.text(path)?).map(Some),
        Err(Refusal::Missing) => Ok(None),
        Err(refusal) => {
            let message = format!("`{}` {}", path.file_name(), refusal.reason());
            // A message would show a line of the file that it points at.
            Err(Diagnostic::new(Code::BadMeasurement, Span::file(note), message)
                .help("delete it, and measure again"))
        }
    }
}

fn of_problem(found: &[(&Solution, &Series)], diagnostics: &mut Vec<Diagnostic>) -> Option<Growth> {
    let mut growth = Growth { after: 0, curves: Vec::new() };
    for (solution, series) in found.iter().filter(|(_, series)| !series.timings.is_empty()) {
        let series = Series { label: solution.program.label.clone(), ..Series::clone(series) };
        let claim = solution.complexity.as_ref().and_then(|written| {
            let claim = judged(&series, &written.value, &Complexity::of(written).ok()?);
            if let Fit::Worse { .. } = claim.fit {
                let message = format!("the saved figures grow clearly faster than `{}`", written.value);
                let mistake = Diagnostic::new(Code::BadComplexity, written.span.clone(), message);
                diagnostics.push(mistake.help("correct the claim, or mend the code and measure again"));
            }
            Some(claim)
        });
        if !solution.hidden {
            growth.after = solution.program.block;
            growth.curves.push(Curve { series, claim });
        }
    }
    Some(growth).filter(|growth| !growth.curves.is_empty())
}

fn judged(series: &Series, text: &str, claim: &Complexity) -> Claim {
    let last = series.clear_timings().next_back();
    let predicted = series.clear_timings().filter_map(|timing| {
        last.map(|last| last.ms * (claim.ln_steps(timing.size) - claim.ln_steps(last.size)).exp())
    });
    Claim { text: text.to_owned(), fit: fit(series, claim), predicted_ms: predicted.collect() }
}
