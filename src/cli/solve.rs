//! `algonotes solve`

use super::Exit;

/// Run a built-in solver from stdin to stdout
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> anyhow::Result<Exit> {
    Ok(Exit::failed_if(true)) // PENDING
}
