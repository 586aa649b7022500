//! `algonotes watch`

use super::{Common, Exit};

/// Serve the site, and update it on each save
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _common: &Common) -> anyhow::Result<Exit> {
    Ok(Exit::failed_if(true)) // PENDING
}
