//! `algonotes import`

use std::path::PathBuf;

use anyhow::Result;

use super::{Common, Exit, write_stdout};
use crate::diagnostic::Diagnostic;
use crate::import::{self, Imported};
use crate::report;
use crate::wording::counted;

const EXAMPLES: &str = "\
Examples:
  algonotes import export.xml          Every page of a MediaWiki export
  algonotes import pages/*.wiki        Wikitext, a page a file, named after its title
  algonotes import watermelon.json     A problem from Competitive Companion

It prints the path of each new note, and never overwrites one.
What cannot be converted is kept as code and reported. The exit status is 1 if a page could not be imported.";

/// Turn MediaWiki pages or a Competitive Companion file into notes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Wikitext, an XML export or JSON. Links resolve among all the files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit> {
    let session = common.open()?;
    let imported = import::run(&session.config, &arguments.files)?;
    if !common.quiet {
        write_stdout(imported.written.iter().map(|path| format!("{path}\n")).collect::<String>().as_bytes())?;
    }
    report::print(&imported.diagnostics, &session.sources);
    common.say(summary(&imported));
    Ok(Exit::failed_if(imported.diagnostics.iter().any(Diagnostic::is_error)))
}

fn summary(imported: &Imported) -> String {
    let errors = imported.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let warnings = imported.diagnostics.len() - errors;
    let parts = [
        (imported.private, format!(", {} private", imported.private)),
        (imported.unchanged, format!("; {} already there", imported.unchanged)),
        (errors, format!("; {}", counted(errors, "error"))),
        (warnings, format!("; {}", counted(warnings, "warning"))),
    ];
    let details: String = parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, part)| part).collect();
    format!("Imported {}{details}.", counted(imported.written.len(), "note"))
}
