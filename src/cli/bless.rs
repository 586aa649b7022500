//! `algonotes bless`

use super::{Common, Exit};

/// Write the reference program's output into the notes
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _common: &Common) -> anyhow::Result<Exit> {
    Ok(Exit::failed_if(true)) // PENDING
}
