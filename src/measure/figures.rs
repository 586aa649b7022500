//! The file of timings beside a note.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::note::problem::Program;
use crate::paths::SourcePath;

const VERSION: u32 = 1;

/// One solution's timings. All times are milliseconds of CPU time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Series {
    pub label: String,
    /// A hash of the solution's code and the generator's.
    pub code: String,
    pub startup_ms: f64,
    /// How far start-up time may be from `startup_ms`.
    pub noise_ms: f64,
    /// In order of size. Empty for a solution that could not run.
    pub timings: Vec<Timing>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Timing {
    pub size: u64,
    pub input_bytes: u64,
    pub runs: u32,
    /// The fastest run, less start-up time.
    pub ms: f64,
}

impl Series {
    pub fn stands_out(&self, timing: &Timing) -> bool {
        timing.ms >= self.floor_ms()
    }

    /// Shorter times are lost in the noise of starting a program.
    pub fn floor_ms(&self) -> f64 {
        3.0 * self.noise_ms
    }

    pub fn clear_timings(&self) -> impl DoubleEndedIterator<Item = &Timing> {
        self.timings.iter().filter(|timing| self.stands_out(timing))
    }

    fn is_sound(&self) -> bool {
        let is_time = |ms: f64| (0.0..1e9).contains(&ms);
        let is_sound = |timing: &Timing| is_time(timing.ms) && (1..1 << 40).contains(&timing.size);
        (is_time(self.startup_ms) && is_time(self.noise_ms))
            && (self.timings.is_empty() || self.noise_ms >= 0.001)
            && self.timings.len() <= 100
            && self.timings.iter().all(is_sound)
            && self.timings.is_sorted_by(|a, b| a.size < b.size)
    }
}

pub fn path_beside(note: &SourcePath) -> SourcePath {
    note.parent().join(&format!("{}.measure.toml", note.stem()))
}

/// Unlike a cache's key, this outlives a version of algonotes.
pub fn code_hash(solution: &Program, generator: &Program) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in [solution, generator].into_iter().flat_map(|program| [&program.language, &program.code.text])
    {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part.as_bytes());
    }
    hasher.finalize().to_hex()[..16].to_owned()
}

/// One line for each timing, so that a diff shows what moved.
pub fn write<'a>(all: impl IntoIterator<Item = &'a Series>) -> String {
    let mut text = format!(
        "# Written by `algonotes measure`. Each `ms` is the CPU time of the fastest run, less start-up time.\n\
         version = {VERSION}\n"
    );
    for Series { label, code, startup_ms, noise_ms, timings } in all {
        let label = toml::Value::from(label.as_str());
        write!(
            text,
            "\n[[solution]]\nlabel = {label}\ncode = \"{code}\"\n\
             startup_ms = {startup_ms:.2}\nnoise_ms = {noise_ms:.2}\ntimings = [\n"
        )
        .ok();
        for Timing { size, input_bytes, runs, ms } in timings {
            writeln!(
                text,
                "  {{ size = {size}, input_bytes = {input_bytes}, runs = {runs}, ms = {ms:.2} }},"
            )
            .ok();
        }
        text.push_str("]\n");
    }
    text
}

pub fn read(path: &SourcePath, text: &str) -> Result<Vec<Series>, Diagnostic> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    #[derive(Deserialize)]
    struct Body {
        solution: Vec<Series>,
    }
    let bad = |span: Span, reason: &str| {
        Diagnostic::new(Code::BadMeasurement, span, format!("these figures cannot be read: {reason}"))
            .help("run `algonotes measure` on their note again")
    };
    let bad_toml = |error: toml::de::Error| {
        bad(Span::of_range(path, text, 1, error.span().unwrap_or_default()), error.message())
    };
    let Header { version } = toml::from_str(text).map_err(bad_toml)?;
    if version != VERSION {
        let reason =
            format!("they are in version {version} of the format, and this algonotes reads {VERSION}");
        return Err(bad(Span::file(path), &reason));
    }
    let Body { solution } = toml::from_str(text).map_err(bad_toml)?;
    match solution.iter().all(Series::is_sound) {
        true => Ok(solution),
        false => Err(bad(Span::file(path), "a size or a time is out of order or out of range")),
    }
}
