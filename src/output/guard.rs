//! Refuses an output folder where writing a site could harm the user's files.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};

use super::manifest;
use crate::cache;
use crate::config::Config;
use crate::paths::{SourcePath, real_place};
use crate::source::STATIC_FOLDER;

/// The output folder's real place. `chosen` says that the command line named it, and not a file in the site.
pub fn approve(config: &Config, chosen: bool) -> Result<PathBuf> {
    let output = real_place(&config.output);
    let place = |name: &str| real_place(&config.root.join(name));
    let content = place(config.content.as_str());
    let is_hidden = |part: Component| part.as_os_str() == ".git" || part.as_os_str() == cache::FOLDER;
    let reason = if config.root.starts_with(&output) {
        "is, or holds, the site root".to_owned()
    } else if content.starts_with(&output) {
        "is, or holds, the content folder".to_owned()
    } else if let Some(input) =
        [STATIC_FOLDER, "themes"].into_iter().find(|name| output.starts_with(place(name)))
    {
        format!("lies in `{input}`, which the site is made from")
    } else if output.strip_prefix(&config.root).is_ok_and(|inside| inside.components().any(is_hidden)) {
        "lies among git's files or the cache's".to_owned()
    } else if !chosen
        && config.output.starts_with(&config.root)
        && config.output.exists()
        && !output.starts_with(&config.root)
    {
        "is reached through a symlink that leaves the site".to_owned()
    } else if output.exists() && !output.is_dir() {
        "is a file".to_owned()
    } else if let Some(note) = output.starts_with(&content).then(|| foreign_note(&output)).flatten() {
        format!("holds notes, such as {}", note.display())
    } else {
        return Ok(output);
    };
    bail!(
        "the output folder {} {reason}\nName another with `--output`, or with `output` in algonotes.toml.",
        output.display()
    )
}

/// Inside the content folder, the output folder is not read, so a note there would vanish from the site.
fn foreign_note(output: &Path) -> Option<PathBuf> {
    let ours = manifest::read(output).ok().flatten().unwrap_or_default();
    let walk = walkdir::WalkDir::new(output).min_depth(1).into_iter();
    let visible = walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    visible.flatten().map(walkdir::DirEntry::into_path).find(|path| {
        let name = path.strip_prefix(output).ok().and_then(crate::paths::slashed).unwrap_or_default();
        SourcePath::new(&name).is_note() && !ours.contains(&name)
    })
}
