//! Numbers in prose that quote a sample: `[92]{sample=empty}`.

use std::collections::BTreeMap;

use super::outline::MAX_SUGGESTIONS;
use super::{SampleName, typed};
use crate::diagnostic::{Code, Diagnostic, Span, nearest};
use crate::markdown::{self, Claim};
use crate::note::problem::{Problem, Sample, Subject};

/// A message shows no more of an output's line than this.
const MAX_SHOWN_CHARS: usize = 80;

/// A claim's id, and the indices of the sample that it names.
#[derive(Clone, Copy, Debug)]
pub struct Quote {
    pub claim: usize,
    pub problem: usize,
    pub sample: usize,
}

/// For each name, the sample that bears it in each problem.
#[derive(Default)]
pub struct Names(BTreeMap<String, BTreeMap<usize, usize>>);

impl Names {
    pub fn add(&mut self, problem: usize, names: Vec<SampleName>, diagnostics: &mut Vec<Diagnostic>) {
        for (name, sample) in names {
            let bearers = self.0.entry(name.value.clone()).or_default();
            if *bearers.entry(problem).or_insert(sample) != sample {
                let message = format!("an earlier sample is named `{}` too", name.value);
                diagnostics.push(Diagnostic::new(Code::BadValue, name.span, message).help("rename this one"));
            }
        }
    }

    /// Compares a claim with its sample's stated output. A right one then shares that sample's status.
    pub fn check(
        &self,
        claim: &Claim,
        own_problem: Option<usize>,
        problems: &mut [Problem],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Quote> {
        let suggests = diagnostics.len() < MAX_SUGGESTIONS;
        let quote =
            self.find(claim, own_problem, suggests).map_err(|mistake| diagnostics.push(mistake)).ok()?;
        let problem = &mut problems[quote.problem];
        let sample = &mut problem.samples[quote.sample];
        if states(claim, last_line(&sample.output.text), problem.rules.ignore_case) {
            sample.subjects.push(Subject::Claim(claim.id));
        } else {
            diagnostics.push(wrong_number(claim, sample, suggests));
        }
        Some(quote)
    }

    fn find(&self, claim: &Claim, own_problem: Option<usize>, suggests: bool) -> Result<Quote, Diagnostic> {
        let name = &claim.sample;
        let unchecked = |message: String| Diagnostic::new(Code::UncheckedNumber, claim.span.clone(), message);
        let Some(bearers) = self.0.get(name) else {
            let like = suggests.then(|| nearest(name, self.0.keys().map(String::as_str))).flatten();
            return Err(unchecked(format!("no sample is named `{name}`, so this number is not checked"))
                .help(format!("add `name={name}` to the `input` fence of a sample"))
                .suggest(like));
        };
        let own = own_problem.and_then(|problem| bearers.get_key_value(&problem));
        let only = bearers.first_key_value().filter(|_| bearers.len() == 1);
        let (&problem, &sample) = own.or(only).ok_or_else(|| {
            unchecked(format!("several problems have a sample named `{name}`"))
                .help("give the one that this number quotes a name of its own")
        })?;
        Ok(Quote { claim: claim.id, problem, sample })
    }
}

/// The last line that is not blank.
pub fn last_line(output: &str) -> &str {
    let output = output.trim_end();
    output[memchr::memrchr(b'\n', output.as_bytes()).map_or(0, |end| end + 1)..].trim_start()
}

/// Whether a claim says what `line` does, either as it stands or read as a typed number.
pub fn states(claim: &Claim, line: &str, ignore_case: bool) -> bool {
    let same = |text: String| {
        let (mut stated, mut printed) = (text.split_whitespace(), line.split_whitespace());
        let same_word = |a: &str, b: &str| a == b || ignore_case && a.to_lowercase() == b.to_lowercase();
        stated.all(|a| printed.next().is_some_and(|b| same_word(a, b))) && printed.next().is_none()
    };
    let typed = typed::value(&claim.children);
    let is_plain = claim.children.iter().all(|node| matches!(node, markdown::Node::Text(_)));
    same(typed) || is_plain && same(markdown::plain_text(&claim.children))
}

fn wrong_number(claim: &Claim, sample: &Sample, shows_place: bool) -> Diagnostic {
    let text = &sample.output.text;
    let line: String = last_line(text).chars().take(MAX_SHOWN_CHARS).collect();
    let stated = typed::value(&claim.children);
    let message = match line.as_str() {
        "" => format!("this says `{stated}`, but the sample `{}` has no output", claim.sample),
        _ => format!(
            "this says `{stated}`, but the output of the sample `{}` ends with `{line}`",
            claim.sample
        ),
    };
    let index = || text.trim_end().matches('\n').count() as u32;
    let place: Option<Span> = shows_place.then(|| sample.output.span_of_line(index())).flatten();
    Diagnostic::new(Code::WrongNumber, claim.span.clone(), message)
        .place(place.unwrap_or_else(|| sample.span.clone()), "the sample's output")
        .help("correct the number, or run `algonotes bless`")
}
