//! What a page may say of each program and sample. No words here differ between machines or runs.

use super::cases::Origin;
use super::exam::Exam;
use super::lineup::Entrant;
use super::stress::{Agreement, USUAL_INPUTS};
use super::{Mark, Status, Verdicts};
use crate::note::problem::{Failure, Subject};
use crate::wording::counted;

/// How a program has fared so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Standing {
    /// It failed, or was not run.
    Unverified,
    /// It compiles, and passes whatever samples there are.
    Passed,
    /// It passes the generated inputs as well.
    Stressed,
    /// It has an `expect=` that nothing has met.
    NotYetWrong,
    FailedAsExpected,
    FailedOnGenerated,
}

/// `right_cases` counts, for each case, the programs that vouch for it.
pub fn add(
    verdicts: &mut Verdicts,
    exam: &Exam,
    standings: &[Standing],
    right_cases: &[usize],
    agreement: Option<Agreement>,
) {
    let mut mark =
        |subject, status, words: &str| verdicts.mark(subject, Mark { status, words: words.into() });
    let cases = count_cases(exam);
    for (entrant, &standing) in exam.lineup.entrants.iter().zip(standings) {
        let (status, words) = of_program(entrant, standing, &cases, agreement);
        entrant.block.into_iter().for_each(|block| mark(Subject::Block(block), status, &words));
        if entrant.expect.is_none() || status == Status::ExpectedFailure {
            let words = format!("Part of a program that {}", words[..1].to_lowercase() + &words[1..]);
            let words = if status == Status::NotVerified { "Not verified" } else { &words };
            entrant.parts.iter().for_each(|&part| mark(Subject::Block(part), status, words));
        }
    }
    let by = if exam.lineup.checker.is_some() { " and a checker" } else { "" };
    for (case, &programs) in exam.cases.iter().zip(right_cases) {
        let Origin::Sample(sample) = case.origin else { continue };
        let (status, words) = match programs {
            0 => (Status::NotVerified, "Not verified".to_owned()),
            _ => (Status::Verified, format!("Checked against {}{by}", counted(programs, "program"))),
        };
        sample.subjects.iter().for_each(|&subject| mark(subject, status, &words));
    }
    let block = |helper: &Option<Entrant>| helper.as_ref()?.block.map(Subject::Block);
    if let Some(checker) =
        block(&exam.lineup.checker).filter(|_| right_cases.iter().any(|&programs| programs > 0))
    {
        mark(checker, Status::Compiles, "Judged the programs' outputs");
    }
    if let Some((generator, agreement)) = block(&exam.lineup.generator).zip(agreement) {
        mark(generator, Status::Compiles, &format!("Made {}", inputs(agreement, "")));
    }
}

/// The words complete "a program that".
fn of_program(
    entrant: &Entrant,
    standing: Standing,
    cases: &str,
    agreement: Option<Agreement>,
) -> (Status, String) {
    let failure = || match entrant.expect {
        Some(Failure::WrongAnswer) => "Gives a wrong answer",
        Some(Failure::TimeLimit) => "Runs out of time",
        Some(Failure::MemoryLimit) => "Runs out of memory",
        Some(Failure::RuntimeError) => "Crashes",
        Some(Failure::CompileError) | None => "Does not compile",
    };
    match (standing, agreement) {
        (Standing::Unverified | Standing::NotYetWrong, _) => (Status::NotVerified, "Not verified".into()),
        (Standing::FailedAsExpected, _) => (Status::ExpectedFailure, format!("{}, as expected", failure())),
        (Standing::FailedOnGenerated, _) => {
            (Status::ExpectedFailure, format!("{} on a generated input, as expected", failure()))
        }
        (Standing::Stressed, Some(agreement)) => {
            let inputs = inputs(agreement, "generated ");
            let stress = match agreement.programs.saturating_sub(1) {
                0 => format!("ran without a crash on {inputs}"),
                others => format!("agreed with {} on {inputs}", counted(others, "other program")),
            };
            match cases {
                "" if agreement.programs > 1 => (Status::Verified, format!("Compiles, and {stress}")),
                "" => (Status::Compiles, format!("Compiles, and {stress}")),
                _ => (Status::Verified, format!("Passed {cases}, and {stress}")),
            }
        }
        (Standing::Passed | Standing::Stressed, _) if cases.is_empty() => {
            (Status::Compiles, "Compiles".into())
        }
        (Standing::Passed | Standing::Stressed, _) => (Status::Verified, format!("Passed {cases}")),
    }
}

fn inputs(agreement: Agreement, kind: &str) -> String {
    let repeats = (agreement.distinct < USUAL_INPUTS).then(|| format!(" ({} distinct)", agreement.distinct));
    format!("{USUAL_INPUTS} {kind}inputs{}", repeats.unwrap_or_default())
}

/// As in "2 samples and 14 tests". Empty if there are none.
fn count_cases(exam: &Exam) -> String {
    let samples = exam.problem.samples.len();
    let kinds = [(samples, "sample"), (exam.cases.len() - samples, "test")].into_iter();
    kinds
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect::<Vec<_>>()
        .join(" and ")
}
