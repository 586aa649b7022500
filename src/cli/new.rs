//! `algonotes new`

use std::path::Path;

use anyhow::{Result, bail};

use super::{Common, Exit, write_stdout};
use crate::paths::SourcePath;
use crate::scaffold::{Scaffold, Shelf};

const EXAMPLES: &str = "\
Examples:
  algonotes new \"Binary search\"             content/binary-search.md
  algonotes new Dijkstra --in graphs        content/graphs/dijkstra.md
  $EDITOR \"$(algonotes new --today)\"        content/private/journal/YYYY/MM/DD.md

It prints the note's path, and never overwrites a file.
To change what it writes, add themes/default/scaffold/note.md or journal.md to the site.";

/// Start a note, or today's private journal note
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The note's title, which also names its file
    #[arg(required_unless_present = "today")]
    title: Option<String>,
    /// Put the note in this folder of the content folder
    #[arg(long = "in", value_name = "FOLDER")]
    folder: Option<String>,
    /// Start today's journal note, or find it if it is there
    #[arg(long, conflicts_with_all = ["title", "folder"])]
    today: bool,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit> {
    let config = common.open()?.config;
    let (scaffold, shelf) = (Scaffold::load(&config)?, Shelf::open(&config)?);
    let draft = match arguments.title.as_deref().map(str::trim) {
        Some("") => bail!("the title is empty"),
        Some(title) => scaffold.note(title, &folder(&arguments.folder.unwrap_or_default())?)?,
        None => scaffold.journal()?,
    };
    let path = match shelf.add(&draft.name, &draft.text)?.map(|holder| shelf.path(&holder)) {
        None => shelf.path(&draft.name),
        Some(path) if arguments.today => {
            common.say("Today's note already exists, and is left as it is.");
            path
        }
        Some(path) => bail!("{path} already exists\nChoose another title, or another folder with `--in`."),
    };
    let from_here = common.directory.as_deref().unwrap_or(Path::new("")).join(path.as_str());
    write_stdout(format!("{}\n", from_here.display()).as_bytes())?;
    Ok(Exit::Fine)
}

fn folder(name: &str) -> Result<SourcePath> {
    let folder = SourcePath::new(&name.replace('\\', "/"));
    if name.starts_with('/') || folder.as_str().split('/').any(|part| part.starts_with('.')) {
        bail!("`--in` takes a folder within the content folder, and no dot folder");
    }
    Ok(folder)
}
