//! `algonotes import`

use super::{Common, Exit};

/// Turn MediaWiki pages or a Competitive Companion file into notes
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _common: &Common) -> anyhow::Result<Exit> {
    Ok(Exit::failed_if(true)) // PENDING
}
