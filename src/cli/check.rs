//! `algonotes check`

use std::path::PathBuf;

use super::{Common, Exit, write_stdout};
use crate::output;
use crate::pipeline::{Pipeline, Request, Selection, Shard};
use crate::process::Cancel;
use crate::report;
use crate::site::Audience;
use crate::verify::Mode;

/// Check everything that build checks, and write no site
///
/// Warnings fail it too, but for those that `[verify] allow` lists.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  algonotes check\n  algonotes check content/graphs content/private/draft.md\n  algonotes check --format junit --shard 2/4 > report.xml"
)]
pub struct Arguments {
    /// Check only these notes or folders. A private note is checked only if it is named
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to report. `human` goes to stderr, and the others to stdout
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Check the Kth of N even shares of the notes
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Junit,
    Github,
}

pub fn run(arguments: Arguments, common: &Common) -> anyhow::Result<Exit> {
    let session = common.open()?;
    let (config, sources) = (&session.config, &session.sources);
    output::approve(config, common.output.is_some())?;
    let selection = Selection { paths: arguments.paths, shard: arguments.shard };
    let pipeline = Pipeline::new(&session.cache, common.judge_options());
    let mut outcome = pipeline.run(&Request {
        config,
        sources,
        audience: Audience::Public,
        selection: &selection,
        mode: Mode::Run,
        cancel: &Cancel::default(),
        search: false,
        // Pages are rendered only for their messages, so no bytes are wanted.
        holds: &|_, _| true,
    })?;
    if selection.is_everything() {
        pipeline.prune(true);
    }
    pipeline.save();
    outcome.timings.lap("save cache");

    let (findings, allow) = (&outcome.findings, &config.allow);
    match arguments.format {
        Format::Human => report::print(findings.all_diagnostics(), sources),
        Format::Json => write_stdout(report::json(findings, sources, allow).as_bytes())?,
        Format::Junit => write_stdout(report::junit(findings, sources, allow).as_bytes())?,
        Format::Github => write_stdout(report::github(findings, sources, allow).as_bytes())?,
    }
    common.say(report::summary(findings).trim_end());
    outcome.timings.lap("report");
    common.print_timings(&outcome.timings);
    Ok(Exit::failed_if(outcome.findings.fails_check(allow)))
}
