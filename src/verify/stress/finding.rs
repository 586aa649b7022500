//! A generated input on which a program fails, and its message.

use super::{Draw, Input, Search};
use crate::diagnostic::{Code, Diagnostic};
use crate::verify::execution::{Call, Stop};
use crate::verify::lineup::Entrant;
use crate::verify::runner::Effort;
use crate::verify::trial::{Question, Trial};
use crate::verify::{Verdict, explain};

/// A message shows the answers of no more other programs than this.
const MAX_WITNESSES: usize = 8;

pub struct Finding<'a> {
    pub entrant: &'a Entrant,
    pub(super) input: Input,
    /// The reference's output, unless it failed.
    pub answer: Option<String>,
    pub trial: Trial,
}

impl<'a> Search<'a> {
    pub(super) fn explain(&self, finding: &Finding) -> Result<Diagnostic, Stop> {
        let Draw { seed, size } = finding.input.draw;
        let note = shlex::try_quote(self.note.as_str()).unwrap_or_default();
        let repeat = format!("`algonotes stress {note} --seed {seed} --size {size}` repeats this");
        let on = format!("a generated input of size {size}");
        if self.is_reference(finding.entrant) {
            let (failure, advice) = self.failed_reference(finding, &on);
            let failure = failure.place(self.generator.span.clone(), "the generator");
            return Ok(failure.help(format!("{advice}. {repeat}")));
        }
        let is_wrong = finding.trial.verdict == Verdict::WrongAnswer;
        let mut failure = if is_wrong { self.disagreement(finding, &on) } else { self.crash(finding, &on) };
        let is_shown =
            |other: &Entrant| std::ptr::eq(other, finding.entrant) || is_wrong && self.is_reference(other);
        for other in self.lineup.should_pass().filter(|other| !is_shown(other)).take(MAX_WITNESSES) {
            let title = format!("the answer of {}", other.label);
            failure = match self.output(other, &finding.input, Effort::Quick) {
                Ok(run) if run.is_clean() => failure.text(title, run.stdout),
                Ok(run) => failure.text(title, format!("none: {}", run.verdict().name())),
                Err(stop @ (Stop::Pending | Stop::Io(_))) => return Err(stop),
                Err(_) => failure,
            };
        }
        Ok(failure.help(format!("{repeat}, and with `--save` adds it to the note as a sample")))
    }

    /// With what to do about it.
    fn failed_reference(&self, finding: &Finding, on: &str) -> (Diagnostic, String) {
        let Finding { entrant, input, trial, .. } = finding;
        let failure = if trial.verdict == Verdict::WrongAnswer {
            let message = format!("{} is rejected by the checker on {on}", entrant.label);
            let rejection = Diagnostic::new(Code::WrongAnswer, entrant.span.clone(), message);
            let rejection = rejection.text("input", &input.text).text("output", &trial.run.stdout);
            explain::asides(self.bench, self.lineup, entrant, trial, rejection)
        } else {
            self.crash(finding, on)
        };
        let advice = match trial.verdict {
            Verdict::WrongAnswer => {
                "mend it or the checker, or the generator if that input is not allowed".into()
            }
            Verdict::RuntimeError => "mend it, or the generator if that input is not allowed".into(),
            _ => format!(
                "put `max_size={}` or less on the generator's fence",
                input.draw.size.saturating_sub(1).max(1)
            ),
        };
        let message = format!("the reference program {}", failure.message);
        (Diagnostic { code: Code::ReferenceFailed, message, ..failure }, advice)
    }

    fn crash(&self, finding: &Finding, on: &str) -> Diagnostic {
        let Call { limits, .. } = match self.is_reference(finding.entrant) {
            true => Call::new("", &self.lineup.rules),
            false => Question::new("", finding.answer.as_deref()).call(&self.lineup.rules),
        };
        let culprit = self.bench.culprit(finding.entrant);
        explain::failed_run(&culprit, &finding.trial.run, &limits, on).text("input", &finding.input.text)
    }

    fn disagreement(&self, finding: &Finding, on: &str) -> Diagnostic {
        let (entrant, reference) = (finding.entrant, self.lineup.reference().unwrap_or(finding.entrant));
        let titles =
            [format!("expected, from {}", reference.label), format!("actual, from {}", entrant.label)];
        let question = Question::new(&finding.input.text, finding.answer.as_deref());
        let mismatch =
            explain::mismatch(&self.lineup.rules, &question, &finding.trial, [&titles[0], &titles[1]]);
        let message =
            format!("{} disagrees with {} on {on}: {}", entrant.label, reference.label, mismatch.summary);
        let found = Diagnostic::new(Code::WrongAnswer, entrant.span.clone(), message);
        let found = Diagnostic { details: mismatch.details, ..found };
        explain::asides(self.bench, self.lineup, entrant, &finding.trial, found)
            .place(reference.span.clone(), "the reference")
    }
}
