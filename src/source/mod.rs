//! Finds and reads each input once, and decides which files a note may reach.

pub mod history;
mod inventory;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::paths::{self, SourcePath, slashed};
use crate::text::{MAX_TEXT_BYTES, read_text};
pub use inventory::{Found, Inventory, STATIC_FOLDER, is_editor_litter, is_private_place};

/// One run's view of the disk. A file reads the same all through the run.
pub struct Sources {
    root: PathBuf,
    content: SourcePath,
    texts: Mutex<FxHashMap<SourcePath, Result<Arc<str>, Diagnostic>>>,
}

/// Why a name in a note leads to no usable file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Refusal {
    Missing,
    Outside,
    DotFile,
}

impl Refusal {
    /// Completes a sentence that starts with the name.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Missing => "was not found beside the note, in the content folder or at the site root",
            Self::Outside => "lies outside the site",
            Self::DotFile => "is a dot file, which is never read",
        }
    }
}

impl Sources {
    /// `root` is canonical.
    pub fn new(root: &Path, content: &SourcePath) -> Self {
        Self { root: root.to_owned(), content: content.clone(), texts: Mutex::default() }
    }

    pub fn on_disk(&self, path: &SourcePath) -> PathBuf {
        self.root.join(path.as_str())
    }

    /// The file as clean text: no byte-order mark, and `\n` for every line end.
    pub fn text(&self, path: &SourcePath) -> Result<Arc<str>, Diagnostic> {
        let texts = || self.texts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = texts().get(path) {
            return known.clone();
        }
        let read = read_text(&self.on_disk(path), path, MAX_TEXT_BYTES);
        texts().entry(path.clone()).or_insert(read).clone()
    }

    /// The file or folder that `from` means by `name`: beside it, in the content folder, or at the root.
    /// The answer is its real place, with symlinks followed.
    pub fn find(&self, from: &SourcePath, name: &str) -> Result<SourcePath, Refusal> {
        let name = name.replace('\\', "/");
        let beside = (!name.starts_with('/')).then(|| from.parent());
        let folders = beside.into_iter().chain([self.content.clone(), SourcePath::default()]);
        let mut refusal = Refusal::Missing;
        for folder in folders {
            match self.admit(&folder.join(name.trim_start_matches('/'))) {
                Ok(found) => return Ok(found),
                Err(reason) if refusal == Refusal::Missing => refusal = reason,
                Err(_) => {}
            }
        }
        Err(refusal)
    }

    /// The real place of `path`, if that is in the site and is no dot file.
    pub fn admit(&self, path: &SourcePath) -> Result<SourcePath, Refusal> {
        let real = dunce::canonicalize(self.on_disk(path)).map_err(|_| Refusal::Missing)?;
        let content = paths::real_place(&self.on_disk(&self.content));
        let (base, rest) = match (real.strip_prefix(&content), real.strip_prefix(&self.root)) {
            (Ok(rest), _) => (self.content.clone(), rest),
            (_, Ok(rest)) => (SourcePath::default(), rest),
            _ => return Err(Refusal::Outside),
        };
        let rest = slashed(rest).ok_or(Refusal::Missing)?;
        if rest.split('/').any(|part| part.starts_with('.')) {
            return Err(Refusal::DotFile);
        }
        Ok(base.join(&rest))
    }

    /// The files directly in `folder` that [`Sources::admit`] accepts, in natural order.
    pub fn list(&self, folder: &SourcePath) -> io::Result<Vec<SourcePath>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.on_disk(folder))? {
            let path = folder.join(&entry?.file_name().to_string_lossy());
            if self.admit(&path).is_ok() && self.on_disk(&path).is_file() {
                files.push(path);
            }
        }
        files.sort_by(|a, b| natord::compare(a.as_str(), b.as_str()).then_with(|| a.cmp(b)));
        Ok(files)
    }
}
