//! Messages for the programs that failed a problem's samples, each at the likelier culprit.

use super::mismatch::{Mismatch, mismatch, quote};
use super::{advice, asides, failed_run, with_stray};
use crate::diagnostic::{Code, Diagnostic};
use crate::note::problem::{Comparison, Rules, Sample, Subject};
use crate::verify::cases::Origin;
use crate::verify::exam::Exam;
use crate::verify::lineup::Source;
use crate::verify::trial::{Question, Trial};
use crate::verify::{Bench, Verdict, compare};
use crate::wording::counted;

/// For one program, and for one table.
const MAX_MESSAGES: usize = 20;

/// Indices are into the exam's entrants and cases.
pub struct Failed<'a> {
    pub entrant: usize,
    pub case: usize,
    pub trial: &'a Trial,
    /// Then the sample is likely right, and this program wrong.
    pub others_pass: bool,
}

/// `failures` are in order of case.
pub fn failed_samples(bench: &Bench, exam: &Exam, failures: &[Failed]) -> Vec<Diagnostic> {
    let mut counts = vec![0; exam.lineup.entrants.len()];
    failures.iter().for_each(|failed| counts[failed.entrant] += 1);
    let mut told: Vec<Vec<Verdict>> = vec![Vec::new(); counts.len()];
    let mut diagnostics = Vec::new();
    for group in failures.chunk_by(|a, b| a.case == b.case).flat_map(alike) {
        let Failed { entrant, case, trial, others_pass } = *group[0];
        let doubts_sample = trial.verdict == Verdict::WrongAnswer && !others_pass;
        // Each wrong sample needs mending, but a wrong program needs it only once.
        let is_news = doubts_sample || !told[entrant].contains(&trial.verdict);
        if !is_news || told[entrant].len() == MAX_MESSAGES {
            continue;
        }
        told[entrant].push(trial.verdict);
        let is_last_word = !doubts_sample || told[entrant].len() == MAX_MESSAGES;
        let explain = |question: &Question| explain(bench, exam, &group, question);
        let mut found =
            exam.cases[case].origin.ask(bench.sources, explain).unwrap_or_else(|mistake| vec![mistake]);
        if is_last_word && counts[entrant] > 1 {
            found[0].message +=
                &format!(" (it fails {} of {})", counts[entrant], counted(exam.cases.len(), "sample"));
        }
        diagnostics.extend(found);
    }
    diagnostics
}

/// Programs that all contradict a sample in the same words share a message.
fn alike<'a>(failures: &'a [Failed<'a>]) -> Vec<Vec<&'a Failed<'a>>> {
    let is_shared = |failed: &Failed| failed.trial.verdict == Verdict::WrongAnswer && !failed.others_pass;
    let output = |failed: &'a Failed| failed.trial.run.stdout.split_ascii_whitespace();
    let first = failures.iter().find(|failed| is_shared(failed));
    let (shared, own): (Vec<_>, Vec<_>) = failures
        .iter()
        .partition(|failed| is_shared(failed) && first.is_some_and(|first| output(first).eq(output(failed))));
    first.map(|_| shared).into_iter().chain(own.into_iter().map(|failed| vec![failed])).collect()
}

fn explain(bench: &Bench, exam: &Exam, group: &[&Failed], question: &Question) -> Vec<Diagnostic> {
    let Failed { entrant, case, trial, .. } = *group[0];
    let (rules, origin) = (&exam.lineup.rules, &exam.cases[case].origin);
    let (sample, on) = match origin {
        Origin::Sample(sample) => (Some(*sample), format!("sample {}", case + 1)),
        Origin::Files { input, .. } => (None, format!("sample {} (`{input}`)", case + 1)),
    };
    let mut found = if trial.verdict == Verdict::WrongAnswer {
        wrong_answer(bench, exam, group, question, &on)
    } else {
        let limits = question.call(rules).limits;
        let failure = failed_run(&bench.culprit(&exam.lineup.entrants[entrant]), &trial.run, &limits, &on);
        failure.text("input", question.input).place(origin.answer_span(None), "the sample")
    };
    let Some(sample) = sample else { return vec![found] };
    // A built-in solver fails only on input that is malformed.
    if trial.verdict == Verdict::RuntimeError
        && matches!(exam.lineup.entrants[entrant].source, Ok(Source::Solver(_)))
    {
        found.span = sample.input.span_of_line(0).unwrap_or(found.span);
        found.help = Some("correct the input".into());
    }
    found = with_stray(with_stray(found, &sample.input), &sample.output);
    let blames_table =
        trial.verdict == Verdict::WrongAnswer && !group[0].others_pass && trial.remark.is_none();
    let cells = blames_table
        .then(|| further_cells(rules, sample, &trial.run.stdout, &exam.lineup.entrants[entrant].label));
    [found].into_iter().chain(cells.into_iter().flatten()).collect()
}

fn wrong_answer(bench: &Bench, exam: &Exam, group: &[&Failed], question: &Question, on: &str) -> Diagnostic {
    let Failed { case, trial, others_pass, .. } = *group[0];
    let (lineup, origin) = (&exam.lineup, &exam.cases[case].origin);
    let entrants: Vec<_> = group.iter().map(|failed| &lineup.entrants[failed.entrant]).collect();
    let Mismatch { summary, line, details } =
        mismatch(&lineup.rules, question, trial, ["expected", "actual"]);
    let stated = origin.answer_span(line);
    let labels: Vec<&str> = entrants.iter().map(|entrant| entrant.label.as_str()).collect();
    let message = format!("wrong answer from {} on {on}: {summary}", labels.join(" and "));
    let found = Diagnostic { details, ..Diagnostic::new(Code::WrongAnswer, stated.clone(), message) };
    let found = asides(bench, lineup, entrants[0], trial, found).help(match origin {
        _ if trial.run.stdout.is_empty() => advice::SILENT,
        _ if others_pass => {
            "another program passes this sample: mend this one, or mark it `expect=wrong-answer`"
        }
        _ if trial.remark.is_some() => "mend the program, the checker or the sample",
        Origin::Files { .. } => "correct the test or the program",
        Origin::Sample(_) => {
            "correct the sample or the program. `algonotes bless` writes the program's output into the note"
        }
    });
    match others_pass {
        true => Diagnostic { span: entrants[0].span.clone(), ..found.place(stated, "the expected output") },
        false => {
            entrants.iter().fold(found, |found, entrant| found.place(entrant.span.clone(), "the program"))
        }
    }
}

/// A table's wrong cells after its first, where its rows and the output's lines can be matched up.
fn further_cells(rules: &Rules, sample: &Sample, output: &str, label: &str) -> Vec<Diagnostic> {
    let is_table = sample.subjects.iter().any(|subject| matches!(subject, Subject::Table(_)));
    let (cells, lines) = (sample.output.text.trim_end().lines(), output.trim_end().lines());
    if !is_table || rules.compare == Comparison::AnyOrder || cells.clone().count() != lines.clone().count() {
        return Vec::new();
    }
    let rows = (0..).zip(cells.zip(lines));
    let wrong = rows.filter(|(_, (cell, line))| compare::first_difference(rules, cell, line).is_some());
    let message = |(index, (cell, line)): (u32, (&str, &str))| {
        let message = format!("this cell says {}, but {label} prints {}", quote(cell), quote(line));
        let found = Diagnostic::new(Code::WrongAnswer, sample.output.span_of_line(index)?, message);
        Some(found.help("correct the cell, or run `algonotes bless`"))
    };
    wrong.skip(1).take(MAX_MESSAGES).filter_map(message).collect()
}
