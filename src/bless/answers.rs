//! What a problem's programs agree that a sample's output is.

use rayon::prelude::*;

use super::cannot_bless;
use crate::diagnostic::{Code, Diagnostic};
use crate::note::problem::{Problem, Sample};
use crate::verify::{Bench, Entrant, Halt, Lineup};

pub struct Answer {
    /// The reference program's output.
    pub output: String,
    /// The note's own output is as good, perhaps in other words.
    pub is_stated: bool,
}

/// One answer for each sample, or `None` if a message says why not.
pub fn find(
    bench: &Bench,
    lineup: &Lineup,
    problem: &Problem,
    diagnostics: &mut Vec<Diagnostic>,
) -> anyhow::Result<Option<Vec<Answer>>> {
    let programs: Vec<&Entrant> = lineup.should_pass().collect();
    let prepared: Vec<_> = programs.par_iter().map(|program| bench.prepare(program)).collect();
    let mut ready = Vec::new();
    for (program, prepared) in programs.into_iter().zip(prepared) {
        match prepared {
            Ok(()) => ready.push(program),
            Err(halt) => diagnostics.push(halt.into_diagnostic()?),
        }
    }
    let Some(reference) = lineup.reference() else {
        let message = "no program is there to give this sample's output";
        diagnostics.push(
            Diagnostic::new(Code::UncheckedSample, problem.samples[0].span.clone(), message)
                .help("name a `solver`, or mark a code block `solution`"),
        );
        return Ok(None);
    };
    if !ready.first().is_some_and(|first| std::ptr::eq(*first, reference)) {
        return Ok(None);
    }
    let panel = Panel { bench, lineup, reference, others: &ready[1..] };
    let samples = problem.samples.par_iter().enumerate();
    let answers: Vec<_> = samples.map(|(index, sample)| panel.answer(index + 1, sample)).collect();
    for halt in answers.iter().filter_map(|answer| answer.as_ref().err()) {
        diagnostics.push(halt.clone().into_diagnostic()?);
    }
    Ok(answers.into_iter().map(Result::ok).collect())
}

/// The programs that should pass and can run here.
struct Panel<'a> {
    bench: &'a Bench<'a>,
    lineup: &'a Lineup,
    reference: &'a Entrant,
    others: &'a [&'a Entrant],
}

impl Panel<'_> {
    fn answer(&self, number: usize, sample: &Sample) -> Result<Answer, Halt> {
        let (input, stated) = (&sample.input.text, &sample.output.text);
        let accepts = |output: &str, answer: &str| self.bench.accepts(self.lineup, input, output, answer);
        let output = self.output_of(self.reference, number, input)?;
        if !accepts(&output, &output)? {
            let message = format!("the checker rejects the output of {}", self.reference.label);
            let refusal = cannot_bless(&sample.span, message, "mend the checker or the program");
            return Err(refusal.text("input", input).text("output", output).into());
        }
        for other in self.others {
            let dissent = self.output_of(other, number, input)?;
            if !accepts(&dissent, &output)? {
                let message =
                    format!("{} and {} disagree on sample {number}", self.reference.label, other.label);
                let help = "mend the one that is wrong, or mark it `expect=wrong-answer`";
                let refusal = cannot_bless(&sample.span, message, help).text("input", input);
                let refusal = refusal.text(&self.reference.label, output).text(&other.label, dissent);
                return Err(refusal.place(other.span.clone(), &other.label).into());
            }
        }
        // A checker may never read the answer, or may fail on one that is not filled in yet.
        let is_stated = [(&output, stated), (stated, &output)]
            .into_iter()
            .all(|(output, answer)| matches!(accepts(output, answer), Ok(true)));
        if !is_stated && output.is_empty() && !stated.trim().is_empty() {
            let message =
                format!("{} prints nothing on sample {number}, so this output is kept", self.reference.label);
            let help = "make it write to standard output, or empty this output yourself if nothing is right";
            return Err(cannot_bless(&sample.span, message, help).into());
        }
        Ok(Answer { output, is_stated })
    }

    fn output_of(&self, program: &Entrant, number: usize, input: &str) -> Result<String, Halt> {
        let outcome = self.bench.run(program, input, &self.lineup.rules)?;
        match outcome.failure(program, &format!("sample {number}"), input) {
            Some(failure) => Err(failure.into()),
            None => Ok(outcome.stdout),
        }
    }
}
