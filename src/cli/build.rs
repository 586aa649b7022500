//! `algonotes build`

use super::{Common, Exit};
use crate::output::{self, OutputFolder};
use crate::pipeline::{Pipeline, Request, Selection};
use crate::process::Cancel;
use crate::report;
use crate::site::Audience;
use crate::verify::Mode;
use crate::wording::counted;

/// Verify the notes, then write the site
///
/// If anything is an error, the last good site stays as it is.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  algonotes build\n  algonotes build --content . --output site\n  algonotes -C wiki build --no-verify"
)]
pub struct Arguments {
    /// Run no program, and mark all code as not verified
    #[arg(long)]
    no_verify: bool,
}

pub fn run(arguments: Arguments, common: &Common) -> anyhow::Result<Exit> {
    let session = common.open()?;
    let (config, sources) = (&session.config, &session.sources);
    let pipeline = Pipeline::new(&session.cache, common.judge_options());
    let output =
        OutputFolder::open(config, output::approve(config, common.output.is_some())?, &pipeline.stamps)?;
    let mut outcome = pipeline.run(&Request {
        config,
        sources,
        audience: Audience::Public,
        selection: &Selection::default(),
        mode: if arguments.no_verify { Mode::Skip } else { Mode::Run },
        cancel: &Cancel::default(),
        search: true,
        holds: &|path, key| output.holds(path, key),
    })?;

    let failed = outcome.findings.has_errors();
    let write = || (!failed).then(|| output.write(&outcome.artifacts)).transpose();
    let (changes, ()) = rayon::join(write, || report::print(outcome.findings.all_diagnostics(), sources));
    outcome.timings.lap("write");
    pipeline.prune(!arguments.no_verify);
    pipeline.save();
    outcome.timings.lap("save cache");

    common.say(report::summary(&outcome.findings).trim_end());
    let folder = config.output.strip_prefix(&config.root).unwrap_or(&config.output).display();
    match changes? {
        Some(changes) => common.say(format!(
            "Built {folder} in {:.2} s: {} written, {} removed, {} unchanged.",
            outcome.timings.total().as_secs_f64(),
            counted(changes.written, "file"),
            changes.removed,
            outcome.artifacts.len() - changes.written
        )),
        None => common.say(format!("Nothing was written: {folder} is as it was.")),
    }
    common.print_timings(&outcome.timings);
    // The process is about to end, which frees a large site's memory faster than dropping it would.
    drop(output);
    std::mem::forget((outcome, pipeline, session));
    Ok(Exit::failed_if(failed))
}
