//! `check --format junit`: a suite for each note, with a case for each run and for each other message.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::places::{self, Places};
use super::{Findings, human, is_allowed};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Sources;
use crate::verify::{Run, Verdict};
use crate::wording::printable;

pub fn junit(findings: &Findings, sources: &Sources, allow: &[Code]) -> String {
    let writer = Writer { places: Places::new(findings.all_diagnostics(), sources), allow };
    let mut report = Report::new("algonotes");
    if !findings.diagnostics.is_empty() {
        report.add_test_suite(writer.suite("site", &[], &findings.diagnostics));
    }
    let notes = findings.notes.iter();
    report.add_test_suites(notes.map(|note| writer.suite(note.path.as_str(), &note.runs, &note.diagnostics)));
    report.to_string().expect("writing to memory cannot fail")
}

struct Writer<'a> {
    places: Places,
    allow: &'a [Code],
}

impl Writer<'_> {
    fn suite(&self, name: &str, runs: &[Run], diagnostics: &[Diagnostic]) -> TestSuite {
        let name = printable(name);
        let mut suite = TestSuite::new(&name);
        let mut is_told = vec![false; diagnostics.len()];
        for run in runs {
            // A program that fails otherwise than its `expect=` says gets a message, and so a case, of its own.
            let status = match run.verdict.code().filter(|_| !run.expects_failure) {
                _ if run.verdict == Verdict::NotRun => with_message(TestCaseStatus::skipped(), "not-run"),
                None => TestCaseStatus::success(),
                Some(code) => match explanation(run, code, diagnostics) {
                    Some(index) => {
                        is_told[index] = true;
                        self.status(&diagnostics[index])
                    }
                    None => with_message(TestCaseStatus::non_success(NonSuccessKind::Failure), code.name()),
                },
            };
            let section = run.section.as_ref().map(|section| format!("{section}: ")).unwrap_or_default();
            let title = format!("{section}{} (line {}) on sample {}", run.program, run.span.line, run.sample);
            let mut case = TestCase::new(printable(&title), status);
            case.set_classname(&name).set_time(run.cpu_time);
            suite.add_test_case(case);
        }
        for (diagnostic, _) in diagnostics.iter().zip(is_told).filter(|(_, is_told)| !is_told) {
            let Diagnostic { span, code, .. } = diagnostic;
            let title =
                format!("{} at {}:{}:{}", code.name(), span.file, span.line, self.places.column(span));
            let mut case = TestCase::new(printable(&title), self.status(diagnostic));
            case.set_classname(&name);
            suite.add_test_case(case);
        }
        suite
    }

    fn status(&self, diagnostic: &Diagnostic) -> TestCaseStatus {
        let mut status = match is_allowed(diagnostic, self.allow) {
            true => TestCaseStatus::skipped(),
            false => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        status.set_type(diagnostic.code.name()).set_description(human::plain(diagnostic, &self.places));
        with_message(status, &printable(&diagnostic.message))
    }
}

fn with_message(mut status: TestCaseStatus, message: &str) -> TestCaseStatus {
    status.set_message(message);
    status
}

/// The message that tells of a failed run: one with its code that names its place, its program or both.
fn explanation(run: &Run, code: Code, diagnostics: &[Diagnostic]) -> Option<usize> {
    let sample = format!("sample {}", run.sample);
    let fit = |diagnostic: &Diagnostic| {
        let mut after_sample = diagnostic.message.split(&sample).skip(1);
        (
            places::spans(diagnostic).any(|span| (&span.file, span.line) == (&run.span.file, run.span.line)),
            diagnostic.message.contains(&run.program),
            after_sample.any(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())),
        )
    };
    let candidates = diagnostics.iter().enumerate().filter(|(_, diagnostic)| diagnostic.code == code);
    let fitting = candidates.map(|(index, diagnostic)| (fit(diagnostic), index));
    fitting.filter(|((place, program, _), _)| *place || *program).max().map(|(_, index)| index)
}
