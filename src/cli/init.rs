//! `algonotes init`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Common, Exit};
use crate::config::Config;
use crate::paths;
use crate::scaffold::{Draft, Scaffold, Shelf};

const EXAMPLES: &str = "\
Examples:
  algonotes init my-notes       Start a site in a new folder
  algonotes init --content .    Add settings and a workflow to the notes in this folder

It never overwrites a file, and adds example notes only where there are no notes.";

const SETTINGS: &str = "algonotes.toml";

/// Start a site, with a GitHub Actions workflow that checks and publishes it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Where to start it [default: the current folder]
    #[arg(id = "site", value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit> {
    let site: PathBuf = [Path::new(".")]
        .into_iter()
        .chain(common.directory.as_deref())
        .chain(arguments.folder.as_deref())
        .collect();
    fs::create_dir_all(&site).with_context(|| format!("cannot make the folder {}", site.display()))?;
    let config = Common { directory: Some(site.clone()), ..common.clone() }.open()?.config;
    let (notes, others) = Scaffold::load(&config)?.site()?;
    let shelf = Shelf::open(&config)?;
    for note in notes.iter().filter(|_| shelf.is_empty()) {
        let is_new = shelf.add(&note.name, &note.text)?.is_none();
        report(common, shelf.path(&note.name).as_str(), is_new);
    }
    for draft in &others {
        match config.files.first() {
            // New settings would take the place of those in `mkdocs.yml`.
            Some(settings) if draft.name == SETTINGS => report(common, settings.as_str(), false),
            _ => report(common, &draft.name, add(&config, draft)?),
        }
    }
    let place = site.strip_prefix(".").unwrap_or(&site).to_string_lossy();
    let flag = if place.is_empty() { String::new() } else { format!(" -C {}", shlex::try_quote(&place)?) };
    common.say(format!("\nSee the site with `algonotes watch --open{flag}`."));
    common.say("To publish it, follow the comment at the top of the workflow.");
    Ok(Exit::Fine)
}

/// Whether the file is new.
fn add(config: &Config, draft: &Draft) -> Result<bool> {
    let path = config.root.join(&draft.name);
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    if !paths::real_place(&path).starts_with(&config.root) {
        bail!("{} would lie outside the site", draft.name);
    }
    paths::create_file(&path, draft.text.as_bytes())
        .with_context(|| format!("cannot write {}", draft.name))?;
    Ok(true)
}

fn report(common: &Common, path: &str, is_new: bool) {
    common.say(if is_new { format!("Created {path}") } else { format!("Kept {path}, which already exists") });
}
