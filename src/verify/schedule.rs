//! Orders the runs that the cache lacks, so that every core has work.

use std::io;
use std::sync::Arc;

use rayon::prelude::*;

use super::exam::Exam;
use super::lineup::Entrant;
use super::progress::Progress;
use super::{Bench, Verdicts, grading};
use crate::wording::printable;

/// Compiled programs stay on disk until their batch of problems is graded.
const BATCH: usize = 64;

enum Step<'a> {
    Precompile,
    Sit(&'a Exam<'a>, usize),
}

/// One result for each exam, in order.
pub fn complete<'a>(bench: &Bench, exams: Vec<Exam<'a>>) -> Result<Vec<Verdicts>, Arc<io::Error>> {
    let steps = exams.iter().map(|exam| exam.lineup.entrants.len() as u64 + 1).sum();
    let progress = Progress::new(bench.judge.options.progress, steps, "Verifying");
    let (mut exams, mut results) = (exams.into_iter().peekable(), Vec::new());
    while exams.peek().is_some() {
        let batch: Vec<Exam> = exams.by_ref().take(BATCH).collect();
        sit_all(bench, &batch, &progress);
        let grade = |exam: &Exam| {
            grading::grade(bench, exam).inspect(|_| progress.step(printable(exam.note.as_str())))
        };
        results.extend(batch.par_iter().with_max_len(1).map(grade).collect::<Result<Vec<_>, _>>()?);
    }
    Ok(results)
}

/// The header is started first, and those who want it go last. None waits for it.
fn sit_all(bench: &Bench, exams: &[Exam], progress: &Progress) {
    let sittings =
        exams.iter().flat_map(|exam| (0..exam.lineup.entrants.len()).map(move |index| (exam, index)));
    let (late, early): (Vec<_>, Vec<_>) = sittings.partition(|(exam, index)| {
        exam.lineup
            .checker
            .iter()
            .chain([&exam.lineup.entrants[*index]])
            .any(|entrant| bench.wants_header(entrant))
    });
    let to_compile: Vec<&Entrant> = exams.iter().flat_map(Exam::to_compile).collect();
    let take = |step| match step {
        Step::Precompile => bench.expect_to_compile(to_compile.iter().copied()),
        Step::Sit(exam, index) => {
            exam.sit(bench, index);
            progress.step(printable(exam.note.as_str()));
        }
    };
    let steps = early.into_iter().chain(late).map(|(exam, index)| Step::Sit(exam, index));
    [Step::Precompile].into_iter().chain(steps).par_bridge().for_each(take);
}

impl Bench<'_> {
    /// Precompiles what these programs share, if that pays.
    pub(super) fn expect_to_compile<'e>(&self, entrants: impl Iterator<Item = &'e Entrant>) {
        let users: Vec<_> = entrants.filter(|entrant| self.wants_header(entrant)).collect();
        if let Some(toolchain) = users.first().and_then(|entrant| self.toolchain(entrant)) {
            toolchain.expect_header_users(users.len());
        }
    }

    fn wants_header(&self, entrant: &Entrant) -> bool {
        self.toolchain(entrant).is_some_and(|toolchain| toolchain.could_use_header(&entrant.code.text))
    }
}
