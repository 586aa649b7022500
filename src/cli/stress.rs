//! `algonotes stress`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use super::{Common, Exit};
use crate::bless::add_sample;
use crate::bless::revision::Revision;
use crate::note::front_matter::parse_duration;
use crate::process::Cancel;
use crate::report;
use crate::verify::{Draw, Hunt, Judge, Plan, spoils_runs};
use crate::wording::{counted, printable};

const EXAMPLES: &str = "\
Examples:
  algonotes stress content/two-knights.md
  algonotes stress content/two-knights.md --time 2min --save
  algonotes stress content/two-knights.md --seed 17 --size 4";

/// Search for an input on which a note's programs disagree
///
/// The note needs a `generator` block. The search starts with the inputs that `check` runs, and goes on
/// with new seeds.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The note, which may be private
    note: PathBuf,
    /// Add the input that is found to the note, with the reference program's answer
    #[arg(long)]
    save: bool,
    /// How long to search, once the programs are compiled
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    time: Duration,
    /// Run only the input with this seed
    #[arg(long, requires = "size")]
    seed: Option<u64>,
    /// The size of that input
    #[arg(long, requires = "seed", value_parser = clap::value_parser!(u64).range(1..))]
    size: Option<u64>,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit> {
    let session = common.open()?;
    let (config, sources) = (&session.config, &session.sources);
    let notes = session.notes(std::slice::from_ref(&arguments.note))?;
    let [note] = &notes[..] else { bail!("`stress` takes one note, and that path holds {}", notes.len()) };
    let name = printable(note.path.as_str());
    if note.diagnostics.iter().any(spoils_runs) {
        report::print(&note.diagnostics, sources);
        return Ok(Exit::WrongNotes);
    }
    let problems: Vec<_> =
        note.checks.problems.iter().filter(|problem| problem.generator.is_some()).collect();
    if problems.is_empty() {
        bail!(
            "{name} has no generator; add a program that prints one input, in a fence such as ```python generator"
        );
    }
    let plan = match arguments.seed.zip(arguments.size) {
        Some((seed, size)) => Plan::Repeat(Draw { seed, size }),
        None => Plan::Search(arguments.time / problems.len() as u32),
    };
    let (judge, cancel) = (Judge::new(&session.cache, common.judge_options()), Cancel::default());
    let (mut diagnostics, mut revision, mut saved) = (Vec::new(), Revision::new(sources), 0);
    for problem in problems {
        let mut hunt = judge.bench(config, sources, &cancel).hunt(&note.path, problem, plan)?;
        if hunt.diagnostics.is_empty() {
            let section = problem.section.as_ref().map(|section| format!("#{}", printable(section)));
            common.say(format!("{name}{}: {}", section.unwrap_or_default(), conclusion(&hunt)));
        }
        diagnostics.append(&mut hunt.diagnostics);
        let is_new =
            |(input, _): &(String, _)| problem.samples.iter().all(|sample| sample.input.text != *input);
        match hunt
            .sample
            .filter(|it| arguments.save && is_new(it))
            .map(|it| add_sample(config, sources, note, problem, &it))
        {
            Some(Ok(addition)) => {
                revision.merge(addition);
                saved += 1;
            }
            Some(Err(mistake)) => diagnostics.push(mistake),
            None => {}
        }
    }
    judge.save();
    report::print(&diagnostics, sources);
    match revision.save()? {
        Some(refusal) => report::print([&refusal], sources),
        None if arguments.save => common.say(format!("Added {} to {name}", counted(saved, "sample"))),
        None => {}
    }
    Ok(Exit::failed_if(!diagnostics.is_empty()))
}

fn conclusion(hunt: &Hunt) -> String {
    let inputs = counted(hunt.inputs, "generated input");
    match hunt.programs {
        1 => format!("its one program ran without a crash on {inputs}"),
        programs => format!("{programs} programs agreed on {inputs}"),
    }
}
