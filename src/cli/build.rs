//! `algonotes build`

use super::{Common, Exit};

/// Verify the notes, then write the site
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _common: &Common) -> anyhow::Result<Exit> {
    Ok(Exit::failed_if(true)) // PENDING
}
