//! A folder for what a toolchain makes once and uses often: a precompiled header, Go's standard library.
//!
//! It is the user's, not the site's. It is large, it serves every site, and no pull request can fill it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use crate::cache::Key;
use crate::process::Scratch;

/// How many toolchains keep their folders. Those used last do.
const KEPT: usize = 4;
/// One that was used this recently may be in use now.
const IN_USE: Duration = Duration::from_secs(600);

pub enum Store {
    Kept(PathBuf),
    Temporary(Scratch),
}

impl Store {
    /// With no key, or no place to keep it, it lasts for this run.
    pub fn open(key: Option<Key>) -> io::Result<Self> {
        key.and_then(kept).map_or_else(|| Scratch::new().map(Self::Temporary), |path| Ok(Self::Kept(path)))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Kept(path) => path,
            Self::Temporary(scratch) => scratch.path(),
        }
    }
}

fn kept(key: Key) -> Option<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let base =
        named.chain(env::home_dir().map(|home| home.join(".cache"))).find(|path| path.is_absolute())?;
    let all = base.join("algonotes");
    let folder = all.join(key.hex());
    fs::create_dir_all(&folder).ok()?;
    File::create(folder.join("used")).ok()?.set_modified(SystemTime::now()).ok()?;
    prune(&all);
    Some(folder)
}

fn prune(all: &Path) {
    let entries = fs::read_dir(all).into_iter().flatten().flatten();
    let ours = entries.filter(|entry| entry.file_name().to_str().and_then(Key::from_hex).is_some());
    let idle = |folder: PathBuf| {
        Some((fs::metadata(folder.join("used")).ok()?.modified().ok()?.elapsed().ok()?, folder))
    };
    let mut folders: Vec<_> = ours.filter_map(|entry| idle(entry.path())).collect();
    folders.sort();
    for (_, folder) in folders.iter().skip(KEPT).filter(|(idle, _)| *idle > IN_USE) {
        fs::remove_dir_all(folder).ok();
    }
}
