//! The content folder, as a place to add notes to. Nothing in it is replaced, and nothing lands outside it.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;

use crate::config::Config;
use crate::paths::{self, SourcePath};
use crate::site::url;
use crate::source::{Inventory, Sources};

pub struct Shelf<'a> {
    config: &'a Config,
    /// With symlinks followed.
    folder: PathBuf,
    /// The names of the notes that were there at the start, by [`Shelf::address`].
    notes: FxHashMap<String, String>,
}

impl<'a> Shelf<'a> {
    /// The folder need not exist yet.
    pub fn open(config: &'a Config) -> Result<Self> {
        let sources = Sources::new(&config.root, &config.content);
        let folder = paths::real_place(&sources.on_disk(&config.content));
        let found = if folder.is_dir() { Inventory::take(config, &sources)?.notes } else { Vec::new() };
        let mut shelf = Self { config, folder, notes: FxHashMap::default() };
        shelf.notes = found.into_iter().map(|note| (shelf.address(&note.name), note.name)).collect();
        Ok(shelf)
    }

    pub fn is_empty(&self) -> bool {
        self.notes.is_empty()
    }

    /// Equal for two names whose pages would clash, on any file system.
    pub fn address(&self, name: &str) -> String {
        url::folded(&url::page_path(name, self.config.urls))
    }

    /// The note that already has the page of `name`.
    pub fn holder(&self, name: &str) -> Option<&str> {
        self.notes.get(&self.address(name)).map(String::as_str)
    }

    /// From the site root.
    pub fn path(&self, name: &str) -> SourcePath {
        self.config.content.join(name)
    }

    pub fn read(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.folder.join(name)).ok()
    }

    /// Writes a new note, unless its name or its page is taken. Then it gives the file that has it.
    pub fn add(&self, name: &str, text: &str) -> Result<Option<String>> {
        let (path, on_disk) = (self.path(name), self.folder.join(name));
        if let Some(holder) = self.holder(name) {
            return Ok(Some(holder.to_owned()));
        }
        if !paths::real_place(on_disk.parent().unwrap_or(&on_disk)).starts_with(&self.folder) {
            bail!("{path} would lie outside the content folder");
        }
        match paths::create_file(&on_disk, text.as_bytes()) {
            Ok(()) => Ok(None),
            Err(_) if on_disk.symlink_metadata().is_ok() => Ok(Some(name.to_owned())),
            Err(error) => Err(error).with_context(|| format!("cannot write {path}")),
        }
    }
}
