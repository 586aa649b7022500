//! The only writer of the output folder.
//!
//! New files are first written aside, so a full disk changes nothing. The manifest then lists old and new
//! files together while they are renamed into place, so a build that is killed leaves whole pages, all ours.

mod guard;
mod manifest;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use crate::cache::{Key, Stamps};
use crate::config::Config;
use crate::paths;
use crate::pipeline::{Artifact, Content};
pub use guard::approve;

const STAGING: &str = ".algonotes-staging";
/// Threads that create files in one folder wait on each other, so each batch has a folder of its own.
const FILES_PER_BATCH: usize = 128;

pub struct OutputFolder<'a> {
    folder: PathBuf,
    /// `None` where there is no manifest yet.
    ours: Option<BTreeSet<String>>,
    stamps: &'a Stamps,
    _lock: Option<File>,
}

pub struct Changes {
    pub written: usize,
    pub removed: usize,
}

impl<'a> OutputFolder<'a> {
    /// Waits for any other build of this site to end. `folder` comes from [`approve`].
    pub fn open(config: &Config, folder: PathBuf, stamps: &'a Stamps) -> Result<Self> {
        // Locking the root needs no file of our own. Windows and some network disks have no such lock.
        let lock = File::open(&config.root).ok().filter(|root| root.lock().is_ok());
        Ok(Self { ours: manifest::read(&folder)?, folder, stamps, _lock: lock })
    }

    /// Whether our file at `path` is there, and has these bytes.
    pub fn holds(&self, path: &str, key: Key) -> bool {
        self.is_ours(path) && self.stamps.of_bytes(&self.folder.join(path)).is_ok_and(|found| found == key)
    }

    fn is_ours(&self, path: &str) -> bool {
        self.ours.as_ref().is_some_and(|ours| ours.contains(path))
    }

    /// Makes the folder hold `artifacts`, which are in order of path, and nothing else of ours.
    pub fn write(&self, artifacts: &[Artifact]) -> Result<Changes> {
        let wanted = || artifacts.iter().map(|artifact| artifact.path.as_str());
        let fresh: Vec<&Artifact> =
            artifacts.iter().filter(|artifact| !matches!(artifact.content, Content::Held)).collect();
        let is_wanted =
            |path: &str| artifacts.binary_search_by(|artifact| artifact.path.as_str().cmp(path)).is_ok();
        let stale: Vec<&str> =
            self.ours.iter().flatten().map(String::as_str).filter(|path| !is_wanted(path)).collect();
        let changes = Changes { written: fresh.len(), removed: stale.len() };

        let staging = self.folder.join(STAGING);
        remove_staging(&staging)?;
        if fresh.is_empty() && stale.is_empty() {
            return Ok(changes);
        }
        let new_folders = self.check_places(&fresh)?;
        let result = self.stage(&staging, &fresh).and_then(|staged| {
            let adds_files = fresh.iter().any(|artifact| !self.is_ours(&artifact.path));
            if adds_files {
                self.save_manifest(&staging, wanted().chain(stale.iter().copied()))?;
            }
            stale.iter().try_for_each(|path| self.remove(path))?;
            self.move_in(&fresh, &staged, &new_folders)?;
            if stale.is_empty() { Ok(()) } else { self.save_manifest(&staging, wanted()) }
        });
        let cleaned = remove_staging(&staging);
        result.and(cleaned).map(|()| changes)
    }

    /// Refuses to go where a file of the user's, or a symlink, is in the way. Returns the folders to make.
    fn check_places<'p>(&self, fresh: &[&'p Artifact]) -> Result<BTreeSet<&'p str>> {
        let folders: BTreeSet<&str> = fresh.iter().flat_map(|artifact| folders_of(&artifact.path)).collect();
        let (mut missing, mut clashes) = (BTreeSet::new(), Vec::new());
        for folder in folders {
            match (!missing.contains(paths::parent(folder))).then(|| self.kind_of(folder)).flatten() {
                Some(kind) if kind.is_dir() => {}
                Some(kind) if !kind.is_file() || !self.is_ours(folder) => clashes.push(folder),
                _ => drop(missing.insert(folder)),
            }
        }
        for Artifact { path, .. } in fresh {
            let kind = (!missing.contains(paths::parent(path))).then(|| self.kind_of(path)).flatten();
            let is_free =
                kind.is_none_or(
                    |kind| if kind.is_dir() { self.holds_only_ours(path) } else { self.is_ours(path) },
                );
            if !is_free || !manifest::could_be_ours(path) {
                clashes.push(path);
            }
        }
        let Some(first) = clashes.first() else { return Ok(missing) };
        let more = if clashes.len() > 1 {
            format!(" (and so are {} more)", clashes.len() - 1)
        } else {
            String::new()
        };
        bail!(
            "{} is in the way, and is not a file that algonotes wrote{more}\nMove it away, or build into another folder with `--output`. Nothing was changed.",
            self.folder.join(first).display()
        )
    }

    fn kind_of(&self, path: &str) -> Option<fs::FileType> {
        fs::symlink_metadata(self.folder.join(path)).ok().map(|metadata| metadata.file_type())
    }

    fn holds_only_ours(&self, folder: &str) -> bool {
        let name = |path: &Path| path.strip_prefix(&self.folder).ok().and_then(crate::paths::slashed);
        let mut entries = walkdir::WalkDir::new(self.folder.join(folder)).into_iter();
        entries.all(|entry| {
            entry.is_ok_and(|e| {
                e.file_type().is_dir() || name(e.path()).is_some_and(|name| self.is_ours(&name))
            })
        })
    }

    /// Staged files are named by number, so that none is ever taken for a page.
    fn stage(&self, staging: &Path, fresh: &[&Artifact]) -> Result<Vec<PathBuf>> {
        let cannot_write = || format!("cannot write to {}", self.folder.display());
        fs::create_dir_all(staging).with_context(cannot_write)?;
        let batches = fresh.par_chunks(FILES_PER_BATCH).enumerate().map(|(number, batch)| {
            let folder = staging.join(number.to_string());
            fs::create_dir(&folder).with_context(cannot_write)?;
            let files = batch.iter().enumerate().map(|(number, artifact)| {
                let staged = folder.join(number.to_string());
                write_new(&staged, &artifact.content)
                    .with_context(|| self.cannot("write", &artifact.path))?;
                Ok(staged)
            });
            files.collect::<Result<Vec<PathBuf>>>()
        });
        Ok(batches.collect::<Result<Vec<_>>>()?.concat())
    }

    fn move_in(&self, fresh: &[&Artifact], staged: &[PathBuf], new_folders: &BTreeSet<&str>) -> Result<()> {
        fresh.par_iter().zip(staged).try_for_each(|(Artifact { path, key, .. }, staged)| {
            let target = self.folder.join(path);
            let folder = paths::parent(path);
            let rename = || fs::rename(staged, &target);
            // Removing stale files may have taken the folder with them, or left an empty one in the way.
            let make_room =
                || fs::create_dir_all(self.folder.join(folder)).map(|()| drop(fs::remove_dir(&target)));
            if new_folders.contains(folder) { fs::create_dir_all(self.folder.join(folder)) } else { Ok(()) }
                .and_then(|()| rename().or_else(|_| make_room().and_then(|()| rename())))
                .with_context(|| self.cannot("write", path))?;
            self.stamps.wrote(&target, *key);
            Ok(())
        })
    }

    /// Also removes the folders that this empties.
    fn remove(&self, path: &str) -> Result<()> {
        // Behind a symlink, the name means some other file than the one that we wrote.
        let is_reachable =
            folders_of(path).all(|folder| self.kind_of(folder).is_some_and(|kind| kind.is_dir()));
        if !is_reachable {
            return Ok(());
        }
        if self.kind_of(path).is_some_and(|kind| !kind.is_dir()) {
            fs::remove_file(self.folder.join(path)).with_context(|| self.cannot("remove", path))?;
        }
        folders_of(path).try_for_each(|folder| fs::remove_dir(self.folder.join(folder))).ok();
        Ok(())
    }

    fn save_manifest<'p>(&self, staging: &Path, files: impl Iterator<Item = &'p str>) -> Result<()> {
        let staged = staging.join("manifest");
        fs::write(&staged, manifest::encode(files)?)
            .and_then(|()| fs::rename(&staged, self.folder.join(manifest::FILE_NAME)))
            .with_context(|| self.cannot("write", manifest::FILE_NAME))
    }

    fn cannot(&self, verb: &str, path: &str) -> String {
        format!("cannot {verb} {}", self.folder.join(path).display())
    }
}

/// The folders around `path`, innermost first.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..slash])
}

fn write_new(path: &Path, content: &Content) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    match content {
        Content::Held => Ok(()),
        Content::Bytes(bytes) => io::Write::write_all(&mut file, bytes),
        Content::File(source) => io::copy(&mut File::open(source)?, &mut file).map(drop),
    }
}

fn remove_staging(staging: &Path) -> Result<()> {
    match fs::remove_dir_all(staging) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot remove {}", staging.display()))
        }
        _ => Ok(()),
    }
}
