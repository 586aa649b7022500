//! One run of a program: what it is given, how it ended, or why it did not take place.

use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::Verdict;
use super::toolchain::Host;
use crate::diagnostic::Diagnostic;
use crate::note::problem::Rules;
use crate::process::{End, Finished, Limit, Limits, Scratch};
use crate::text::MAX_TEXT_BYTES;

const SIGKILL: i32 = 9;
/// A longer output is made again, not kept.
const MAX_CACHED_BYTES: usize = 20 << 10;
/// Failures that installing a package or freeing the disk would mend, with no change to any key.
const OF_THE_MACHINE: &[&str] = &[
    "No module named",
    "ImportError",
    "Cannot find module",
    "cannot load such file",
    "No such file or directory",
    "file not found",
    "cannot find -l",
    "No space left",
    "Resource temporarily unavailable",
];

#[derive(Clone, Copy, Serialize)]
pub struct Call<'a> {
    pub arguments: &'a [String],
    pub input: &'a str,
    /// Names and texts of files to put in its folder.
    pub files: &'a [(&'a str, &'a str)],
    pub limits: Limits,
}

impl<'a> Call<'a> {
    pub fn new(input: &'a str, rules: &Rules) -> Self {
        let memory = rules.memory_limit;
        let limits = Limits { cpu: rules.time_limit, memory, stack: Some(memory), output: MAX_TEXT_BYTES };
        Self { arguments: &[], input, files: &[], limits }
    }

    pub fn scratch(&self, host: &Host) -> Result<Scratch, Stop> {
        let folder = host.scratch()?;
        self.files.iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
        Ok(folder)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Execution {
    pub end: End,
    pub stdout: String,
    pub stderr: String,
    pub cpu: Duration,
}

impl Execution {
    pub fn of(finished: Finished, folder: &Scratch) -> Self {
        let text = |bytes: Vec<u8>| {
            let text = String::from_utf8(bytes)
                .unwrap_or_else(|e| String::from_utf8_lossy(e.as_bytes()).into_owned());
            if cfg!(windows) { text.replace("\r\n", "\n") } else { text }
        };
        let Finished { end, stdout, stderr, cpu } = finished;
        // What a stopped program printed depends on when we looked, and may be huge.
        let stdout = if matches!(end, End::OverLimit(_)) { String::new() } else { text(stdout) };
        let stderr = if end == End::OverLimit(Limit::Output) {
            String::new()
        } else {
            folder.hide_paths(&text(stderr))
        };
        Self { end, stdout, stderr, cpu }
    }

    pub fn is_clean(&self) -> bool {
        self.end == End::Exited(0)
    }

    /// Before its output is looked at.
    pub fn verdict(&self) -> Verdict {
        match self.end {
            End::Exited(0) => Verdict::Accepted,
            End::OverLimit(Limit::Cpu | Limit::Idle) => Verdict::TimeLimit,
            End::OverLimit(Limit::Memory) => Verdict::MemoryLimit,
            End::OverLimit(Limit::Output | Limit::Disk) => Verdict::OutputLimit,
            End::Exited(_) | End::Signalled(_) | End::ThreadCrashed | End::OverLimit(Limit::Processes) => {
                Verdict::RuntimeError
            }
            End::NotStarted(_) | End::Starved | End::Cancelled => Verdict::NotRun,
        }
    }

    /// Whether another run would surely end the same way, and this one is small enough to keep.
    pub fn may_be_cached(&self) -> bool {
        let is_chance =
            matches!(self.end, End::OverLimit(Limit::Cpu | Limit::Idle) | End::Signalled(SIGKILL));
        let is_of_machine = !self.is_clean() && OF_THE_MACHINE.iter().any(|sign| self.stderr.contains(sign));
        !is_chance && !is_of_machine && self.stdout.len() <= MAX_CACHED_BYTES
    }
}

/// As a fence would hold it, so that a text means the same in a file and in a note.
pub fn with_last_line_break(mut text: String) -> String {
    text.extend((!text.is_empty() && !text.ends_with('\n')).then_some('\n'));
    text
}

/// Why a program did not run. Only `Mistake` knows its place in a note, so the others can be shared.
#[derive(Clone, Debug)]
pub enum Stop {
    /// Cancelled, or not in the cache when no child may start.
    Pending,
    Io(Arc<io::Error>),
    /// The program that a command names, which is not on `PATH`.
    Missing(String),
    /// The toolchain is there but does not work, perhaps because it is confined.
    Unusable {
        reason: String,
        output: String,
    },
    Starved,
    /// How the compiler ended.
    Rejected(Arc<Execution>),
    Mistake(Arc<Diagnostic>),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Mistake(Arc::new(diagnostic))
    }
}
