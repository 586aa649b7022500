//! `algonotes stress`

use super::{Common, Exit};

/// Search for an input on which a note's programs disagree
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _common: &Common) -> anyhow::Result<Exit> {
    Ok(Exit::failed_if(true)) // PENDING
}
