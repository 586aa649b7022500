//! What verification found, for pages and reports.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::note::problem::{Failure, Subject};

/// One note's results.
#[derive(Clone, Debug, Default)]
pub struct Verdicts {
    pub runs: Vec<Run>,
    /// Whatever has no entry is not verified.
    pub marks: Marks,
    pub diagnostics: Vec<Diagnostic>,
    /// Some work was left undone by `Mode::CachedOnly` or by a cancel.
    pub pending: bool,
}

impl Verdicts {
    pub(super) fn absorb(&mut self, mut other: Self) {
        self.runs.append(&mut other.runs);
        self.diagnostics.append(&mut other.diagnostics);
        self.pending |= other.pending;
        other.marks.into_iter().for_each(|(subject, mark)| self.mark(subject, mark));
    }

    /// A `part` or a table may serve several programs or samples. It is as good as the worst of them.
    pub(super) fn mark(&mut self, subject: Subject, mark: Mark) {
        let doubt = |mark: &Mark| match mark.status {
            Status::ExpectedFailure => 0,
            Status::Verified => 1,
            Status::Compiles => 2,
            Status::NotVerified => 3,
        };
        if self.marks.get(&subject).is_none_or(|known| doubt(known) < doubt(&mark)) {
            self.marks.insert(subject, mark);
        }
    }
}

pub type Marks = BTreeMap<Subject, Mark>;

/// One program on one sample.
#[derive(Clone, Debug)]
pub struct Run {
    /// The program's fence, or the `solver` key.
    pub span: Span,
    pub program: String,
    /// The anchor of the problem's heading.
    pub section: Option<String>,
    /// Counted from 1 within the problem; files under `tests` follow the note's samples.
    pub sample: usize,
    pub verdict: Verdict,
    /// The program has `expect=`, so a verdict other than `Accepted` need not be a mistake.
    pub expects_failure: bool,
    pub cached: bool,
    pub cpu_time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    NotRun,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::RuntimeError => "runtime-error",
            Self::CompileError => "compile-error",
            Self::NotRun => "not-run",
        }
    }

    /// The code of the message that tells of it, if it is a failure.
    pub fn code(self) -> Option<Code> {
        match self {
            Self::Accepted | Self::NotRun => None,
            Self::WrongAnswer => Some(Code::WrongAnswer),
            Self::TimeLimit => Some(Code::TimeLimit),
            Self::MemoryLimit => Some(Code::MemoryLimit),
            Self::OutputLimit => Some(Code::OutputLimit),
            Self::RuntimeError => Some(Code::RuntimeError),
            Self::CompileError => Some(Code::CompileError),
        }
    }
}

impl From<Failure> for Verdict {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::WrongAnswer => Self::WrongAnswer,
            Failure::TimeLimit => Self::TimeLimit,
            Failure::MemoryLimit => Self::MemoryLimit,
            Failure::RuntimeError => Self::RuntimeError,
            Failure::CompileError => Self::CompileError,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mark {
    pub status: Status,
    /// What ran on what, as a plain sentence. It holds nothing that differs between machines or runs.
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Status {
    Verified,
    Compiles,
    ExpectedFailure,
    NotVerified,
}

impl Status {
    /// The value of `data-status`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Verified => "verified",
            Self::Compiles => "compiles",
            Self::ExpectedFailure => "expected-failure",
            Self::NotVerified => "not-verified",
        }
    }
}
