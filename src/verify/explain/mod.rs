//! Says what went wrong in a run, in the note's own lines.

pub mod advice;
mod mismatch;
mod samples;
mod strays;
mod trace;

use super::Halt;
use super::execution::{Execution, Stop};
use super::lineup::Entrant;
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::Listing;
use crate::process::{End, Limit, Limits, MAX_DISK_BYTES, MAX_FILES, MAX_PROCESSES, MAX_THREADS};
pub use mismatch::{asides, mismatch, remark};
pub use samples::{Failed, failed_samples};
use trace::Trace;

pub struct Culprit<'a> {
    pub entrant: &'a Entrant,
    /// What its toolchain calls its source.
    pub file: Option<String>,
}

impl Culprit<'_> {
    fn trace(&self, message: &str) -> Trace {
        trace::trace(message, self.file.as_deref().unwrap_or("main"), &self.entrant.code)
    }

    /// Adds what it printed, if anything, with the note's lines in place of its own.
    fn quote(&self, found: Diagnostic, title: &str, output: &str) -> Diagnostic {
        if output.trim().is_empty() { found } else { found.text(title, self.trace(output).text) }
    }

    /// At the line that `output` blames, or else at the program.
    fn blame(&self, code: Code, mut message: String, title: &str, output: &str) -> Diagnostic {
        let Trace { text, line, span, headline } = self.trace(output);
        let listing = &self.entrant.code;
        let on_line = line.and_then(|line| strays::find(listing, Some(line)));
        let stray = on_line.filter(|_| code == Code::CompileError);
        match (&stray, headline) {
            (Some(stray), _) => message = format!("{message}: this is {}", stray.name),
            (None, Some(headline)) => message = format!("{message}: {headline}"),
            (None, None) => {}
        }
        let span = stray.as_ref().map(|stray| stray.span.clone()).or(span);
        let is_within = span.is_some();
        let mut diagnostic =
            Diagnostic::new(code, span.unwrap_or_else(|| self.entrant.span.clone()), message);
        if !text.trim().is_empty() {
            diagnostic = diagnostic.text(title, text);
        }
        if is_within {
            diagnostic = diagnostic.place(self.entrant.span.clone(), "the program");
        }
        match stray {
            Some(stray) => diagnostic.help(stray.remedy),
            None if code == Code::CompileError => with_stray(diagnostic, listing),
            None => diagnostic,
        }
    }
}

/// Names an invisible character in `listing`, which may be the cause.
pub fn with_stray(diagnostic: Diagnostic, listing: &Listing) -> Diagnostic {
    match strays::find(listing, None) {
        Some(stray) => diagnostic.place(stray.span, format!("this is {}: {}", stray.name, stray.remedy)),
        None => diagnostic,
    }
}

pub fn stop(culprit: &Culprit, stop: Stop, confined: bool) -> Halt {
    let Entrant { label, span, .. } = culprit.entrant;
    let not_run =
        |code, reason: &str| Diagnostic::new(code, span.clone(), format!("{label} was not run: {reason}"));
    Halt::Mistake(Box::new(match stop {
        Stop::Pending => return Halt::Pending,
        Stop::Io(error) => return Halt::Io(error),
        Stop::Mistake(mistake) => Diagnostic::clone(&mistake),
        Stop::Rejected(ended) => rejected(culprit, &ended),
        Stop::Missing(names) => not_run(
            Code::MissingToolchain,
            &format!("there is no `{}` on PATH", names.replace('|', "` or `")),
        )
        .help("install it, or name another program under `[languages.NAME]` in algonotes.toml"),
        Stop::Starved => not_run(Code::NotRun, "the machine was too busy to give it its time")
            .help("try again, or run fewer programs at once with `-j`"),
        Stop::Unusable { reason, output } => {
            let mut diagnostic =
                not_run(Code::NotRun, &reason).help("mend the toolchain, or its `[languages.NAME]` table");
            if confined {
                diagnostic.message += " (it is confined; see `--no-sandbox`)";
                diagnostic = diagnostic
                    .help("if you trust these notes, pass `--no-sandbox` or set ALGONOTES_NO_SANDBOX=1");
            }
            if output.is_empty() { diagnostic } else { diagnostic.text("what it printed", output) }
        }
    }))
}

fn rejected(culprit: &Culprit, ended: &Execution) -> Diagnostic {
    let reason = match ended.end {
        End::OverLimit(Limit::Cpu | Limit::Idle) => ": the compiler ran out of time",
        End::OverLimit(Limit::Memory) => ": the compiler ran out of memory",
        End::OverLimit(Limit::Output | Limit::Disk) => ": the compiler wrote too much",
        End::OverLimit(Limit::Processes) => ": the compiler started too many processes",
        _ => "",
    };
    let message = format!("{} does not compile{reason}", culprit.entrant.label);
    let mut diagnostic = culprit.blame(Code::CompileError, message, "the compiler's output", &ended.stderr);
    let help =
        "mend the code. If it is not a whole program, add the rest as `part` blocks, or mark it `ignore`";
    diagnostic.help.get_or_insert(advice::for_output(&ended.stderr).unwrap_or(help).into());
    diagnostic
}

/// A crash or a passed limit. `on` names the input, as in "sample 2".
pub fn failed_run(culprit: &Culprit, ended: &Execution, limits: &Limits, on: &str) -> Diagnostic {
    let mend = advice::for_output(&ended.stderr).unwrap_or("mend the code or the input");
    let (what, help) = match ended.end {
        End::OverLimit(Limit::Cpu) => (
            format!("passed the time limit of {:?}", limits.cpu),
            "make it faster, raise `time_limit`, or mark it `expect=time-limit`",
        ),
        End::OverLimit(Limit::Idle) => (
            format!("slept or waited for longer than the time limit of {:?}", limits.cpu),
            "take out the wait: the whole input is there from the start",
        ),
        End::OverLimit(Limit::Memory) => (
            format!("passed the memory limit of {} MB", limits.memory >> 20),
            "look for endless recursion or too large an array, or raise `memory_limit`",
        ),
        End::OverLimit(Limit::Output) => {
            (format!("wrote more than {} MB", limits.output >> 20), "look for an endless loop that prints")
        }
        End::OverLimit(Limit::Disk) => (
            format!("made more than {} MB of files, or more than {MAX_FILES} files,", MAX_DISK_BYTES >> 20),
            "keep its data in memory",
        ),
        End::OverLimit(Limit::Processes) => (
            format!("started more than {MAX_PROCESSES} processes or {MAX_THREADS} threads"),
            "start fewer at once",
        ),
        End::Signalled(signal) => (format!("crashed with {}", signal_name(signal)), mend),
        End::ThreadCrashed => ("crashed in one of its threads".into(), mend),
        End::Exited(status) => (format!("exited with status {status}"), mend),
        End::NotStarted(_) | End::Starved | End::Cancelled => ("was not run".into(), "try again"),
    };
    let message = format!("{} {what} on {on}", culprit.entrant.label);
    let code = ended.verdict().code().unwrap_or(Code::NotRun);
    culprit.blame(code, message, "its error output", &ended.stderr).help(help)
}

/// Those whose numbers are the same on every Unix.
fn signal_name(signal: i32) -> String {
    match signal {
        4 => "an illegal instruction (SIGILL)".into(),
        6 => "an abort (SIGABRT)".into(),
        8 => "an arithmetic error, such as a division by zero (SIGFPE)".into(),
        11 => "a segmentation fault (SIGSEGV)".into(),
        _ => format!("signal {signal}"),
    }
}
