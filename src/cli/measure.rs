//! `algonotes measure`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;

use super::{Common, Exit};
use crate::diagnostic::Diagnostic;
use crate::measure::Measuring;
use crate::note::front_matter::parse_duration;
use crate::process::Cancel;
use crate::report;
use crate::verify::Judge;
use crate::wording::printable;

/// Time a note's solutions on growing inputs
///
/// It saves the figures beside the note, for the page to plot, and fails where growth is clearly worse
/// than a fence's `complexity`.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  algonotes measure content/sorting.md\n  algonotes measure sorting.md --time 2min"
)]
pub struct Arguments {
    /// A note with a `generator` block
    note: PathBuf,
    /// The time budget for all of its solutions together
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_duration)]
    time: Duration,
}

pub fn run(arguments: Arguments, common: &Common) -> anyhow::Result<Exit> {
    let session = common.open()?;
    let (config, sources) = (&session.config, &session.sources);
    let notes = session.notes(std::slice::from_ref(&arguments.note))?;
    let [note] = &notes[..] else {
        bail!("`measure` takes one note, and that path holds {}", notes.len());
    };
    let (judge, cancel) = (Judge::new(&session.cache, common.judge_options()), Cancel::default());
    let (bench, tell) = (judge.bench(config, sources, &cancel), |line: &str| common.say(printable(line)));
    let mut measuring = Measuring::new(&bench, note, arguments.time, &tell);
    let saved = measuring.run(sources);
    judge.save();

    let mut diagnostics = measuring.diagnostics;
    diagnostics.sort();
    diagnostics.dedup();
    report::print(&diagnostics, sources);
    let Some(path) = saved? else { return Ok(Exit::WrongNotes) };
    common.say(format!("Wrote {}", printable(path.as_str())));
    Ok(Exit::failed_if(diagnostics.iter().any(Diagnostic::is_error)))
}
