//! `algonotes check`

use super::{Common, Exit};

/// Check everything that build checks, and write no site
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _common: &Common) -> anyhow::Result<Exit> {
    Ok(Exit::failed_if(true)) // PENDING
}
