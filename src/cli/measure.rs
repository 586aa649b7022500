//! `algonotes measure`

use super::{Common, Exit};

/// Time a note's solutions on growing inputs
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _common: &Common) -> anyhow::Result<Exit> {
    Ok(Exit::failed_if(true)) // PENDING
}
