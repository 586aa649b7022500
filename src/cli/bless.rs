//! `algonotes bless`

use std::path::PathBuf;

use super::session::Session;
use super::{Common, Exit};
use crate::bless::{self, Blessed};
use crate::note::Note;
use crate::process::Cancel;
use crate::report::{self, Findings};
use crate::verify::{Judge, Mode, Task};
use crate::wording::{counted, printable};

/// Write the reference program's output into the notes
///
/// It fills `output` fences, checked table cells and quoted numbers, and changes no other byte.
/// A note whose programs disagree is left as it is.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  algonotes bless\n  algonotes bless content/two-knights.md")]
pub struct Arguments {
    /// Bless only these notes or folders. A private note is blessed only if it is named
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(arguments: Arguments, common: &Common) -> anyhow::Result<Exit> {
    let session = common.open()?;
    let (config, sources) = (&session.config, &session.sources);
    let mut notes = session.notes(&arguments.paths)?;
    let (judge, cancel) = (Judge::new(&session.cache, common.judge_options()), Cancel::default());
    let known_right = set_aside_verified(&mut notes, &judge, &session)?;
    let blessed = bless::bless(&judge.bench(config, sources, &cancel), config, sources, &notes);
    judge.save();

    let Blessed { outputs, numbers, unchanged, files, diagnostics } = blessed?;
    report::print(&diagnostics, sources);
    files.iter().for_each(|file| common.say(format!("Wrote {}", printable(file.as_str()))));
    let changes = match (files.is_empty(), numbers) {
        (true, _) => "nothing".to_owned(),
        (false, 0) => counted(outputs, "output"),
        (false, _) => format!("{} and {}", counted(outputs, "output"), counted(numbers, "number")),
    };
    common.say(format!("Blessed {changes}; {} already right.", counted(unchanged + known_right, "output")));
    Ok(Exit::failed_if(Findings { notes: Vec::new(), diagnostics }.fails_check(&config.allow)))
}

/// Drops the notes that the cache knows to pass, so that they are not run again. Counts their samples.
fn set_aside_verified(notes: &mut Vec<Note>, judge: &Judge, session: &Session) -> anyhow::Result<usize> {
    let tasks: Vec<Task> =
        notes.iter().map(|note| Task { note: &note.path, problems: &note.checks.problems }).collect();
    let known =
        judge.verify(&session.config, &session.sources, &tasks, Mode::CachedOnly, &Cancel::default())?;
    let mut known = known.into_iter();
    let verified = notes.extract_if(.., |note| {
        known.next().is_some_and(|known| !known.pending && known.diagnostics.is_empty())
            && note.diagnostics.is_empty()
    });
    Ok(verified.flat_map(|note| note.checks.problems).map(|problem| problem.samples.len()).sum())
}
