//! A wrong answer beside the right one.

use crate::diagnostic::{Detail, Diagnostic, Marked};
use crate::note::problem::{Comparison, Rules};
use crate::verify::compare::{self, Difference};
use crate::verify::trial::{Question, Trial};
use crate::verify::{Bench, Entrant, Lineup};

/// A message quotes no more of a token than this.
const MAX_QUOTED_BYTES: usize = 60;

/// How an output differs from its answer.
pub struct Mismatch {
    /// As in "expected `28`, got `27`".
    pub summary: String,
    /// The line of the answer, from 0. `None` where a checker rejected it.
    pub line: Option<u32>,
    pub details: Vec<Detail>,
}

/// `titles` are those of the answer and of the output.
pub fn mismatch(rules: &Rules, question: &Question, trial: &Trial, titles: [&str; 2]) -> Mismatch {
    let (answer, output) = (question.answer.unwrap_or_default(), &trial.run.stdout);
    let text = |title: &str, text: &str| Detail::Text { title: title.into(), text: text.into() };
    let mut details = vec![text("input", question.input)];
    let difference =
        trial.remark.is_none().then(|| compare::first_difference(rules, answer, output)).flatten();
    let Some(Difference { expected, actual }) = difference else {
        details.extend([text(titles[0], answer), text(titles[1], output)]);
        return Mismatch { summary: "the checker rejects it".into(), line: None, details };
    };
    let (wanted, got) = (&answer[expected.clone()], &output[actual.clone()]);
    let summary = match rules.compare {
        Comparison::AnyOrder if !wanted.is_empty() => format!("the line {} is missing", quote(wanted)),
        Comparison::AnyOrder if !got.is_empty() => format!("the line {} is not expected", quote(got)),
        Comparison::AnyOrder => "it has another number of blank lines".into(),
        _ => format!("expected {}, got {}", quote(wanted), quote(got)),
    };
    let before = &answer.as_bytes()[..expected.start.min(answer.len().saturating_sub(1))];
    let line = memchr::memchr_iter(b'\n', before).count() as u32;
    let marked = |title: &str, text: &str, range: std::ops::Range<usize>| Marked {
        title: title.into(),
        text: text.into(),
        start: range.start,
        end: range.end,
    };
    details.push(Detail::Difference {
        expected: marked(titles[0], answer, expected),
        actual: marked(titles[1], output, actual),
    });
    Mismatch { summary, line: Some(line), details }
}

/// Adds what `entrant` printed beside its output, and what the checker said of that output.
pub fn asides(
    bench: &Bench,
    lineup: &Lineup,
    entrant: &Entrant,
    trial: &Trial,
    found: Diagnostic,
) -> Diagnostic {
    let found = bench.culprit(entrant).quote(found, "its error output", &trial.run.stderr);
    remark(bench, lineup, trial.remark.as_deref(), found)
}

/// A checker that crashes with status 1 rejects too, so it is named as a suspect.
pub fn remark(bench: &Bench, lineup: &Lineup, said: Option<&str>, found: Diagnostic) -> Diagnostic {
    let Some((checker, said)) = lineup.checker.as_ref().zip(said) else { return found };
    bench.culprit(checker).quote(found, "the checker says", said).place(checker.span.clone(), "the checker")
}

pub fn quote(token: &str) -> String {
    match token {
        "" => "the end of the output".into(),
        "\n" => "a line break".into(),
        " " => "a space".into(),
        "\t" => "a tab".into(),
        _ if token.len() > MAX_QUOTED_BYTES => {
            format!("`{}…`", &token[..token.floor_char_boundary(MAX_QUOTED_BYTES)])
        }
        _ => format!("`{token}`"),
    }
}
