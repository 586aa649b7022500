//! How much of a note, or of a site, was verified.

use serde::Serialize;

use super::Outline;
use crate::note::problem::Subject;
use crate::verify::{Marks, Status};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Published code blocks, by status.
    pub verified: usize,
    pub compiles: usize,
    pub expected_failure: usize,
    pub not_verified: usize,
    pub samples_verified: usize,
    pub samples_not_verified: usize,
}

impl Tally {
    pub fn of(outline: &Outline, marks: &Marks) -> Self {
        let status = |subject: &Subject| marks.get(subject).map_or(Status::NotVerified, |mark| mark.status);
        let mut tally = Self::default();
        for block in &outline.code_blocks {
            *match status(&Subject::Block(*block)) {
                Status::Verified => &mut tally.verified,
                Status::Compiles => &mut tally.compiles,
                Status::ExpectedFailure => &mut tally.expected_failure,
                Status::NotVerified => &mut tally.not_verified,
            } += 1;
        }
        for sample in outline.problems.iter().flat_map(|problem| &problem.samples) {
            let verified =
                !sample.subjects.is_empty() && sample.subjects.iter().all(|s| status(s) == Status::Verified);
            *if verified { &mut tally.samples_verified } else { &mut tally.samples_not_verified } += 1;
        }
        tally
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |a, b| Self {
            verified: a.verified + b.verified,
            compiles: a.compiles + b.compiles,
            expected_failure: a.expected_failure + b.expected_failure,
            not_verified: a.not_verified + b.not_verified,
            samples_verified: a.samples_verified + b.samples_verified,
            samples_not_verified: a.samples_not_verified + b.samples_not_verified,
        })
    }
}
