//! `algonotes watch`

use std::io::{self, IsTerminal};

use super::{Common, Exit, write_stdout};
use crate::pipeline::Pipeline;
use crate::watch;

/// Serve the site, and update it on each save
///
/// The preview shows private notes too, so only this machine can reach it. It never writes the output folder.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  algonotes watch --open\n  algonotes watch --content . --port 4000")]
pub struct Arguments {
    /// Listen on port N, or on any free one for 0 [default: the first free one from 8000]
    #[arg(short, long, value_name = "N")]
    port: Option<u16>,
    /// Open the site in your browser
    #[arg(long)]
    open: bool,
    /// Look for changes at intervals, for network drives and mounts that report none
    #[arg(long)]
    poll: bool,
}

pub fn run(arguments: Arguments, common: &Common) -> anyhow::Result<Exit> {
    let root = common.root()?;
    let server = watch::listen(arguments.port)?;
    let url = &server.url;
    common.say(format!("Serving at {url} (Ctrl-C stops)"));
    if common.quiet || !io::stdout().is_terminal() {
        write_stdout(format!("{url}\n").as_bytes())?;
    }
    if arguments.open
        && let Err(error) = open::that_detached(url)
    {
        common.say(format!("Could not open a browser: {error}"));
    }
    let options = watch::Options {
        overrides: common.overrides(),
        pipeline: Pipeline::new(&common.cache(&root), common.judge_options()),
        root,
        poll: arguments.poll,
        timings: common.timings,
        say: &|line| common.say(line),
    };
    watch::follow(server, options)
}
