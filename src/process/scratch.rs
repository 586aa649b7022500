//! Temporary folders for children to work in.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Once, PoisonError, Weak};
use std::time::Duration;

use super::interrupt::{exit_on_interrupt, unless_interrupted};

const PREFIX: &str = "algonotes-scratch-";
/// An unlocked root that is younger than this may be about to be locked.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

static ROOT: Mutex<Weak<Root>> = Mutex::new(Weak::new());

/// An empty folder that is removed when dropped.
pub struct Scratch {
    path: PathBuf,
    root: Arc<Root>,
}

/// Holds all scratch folders, for as long as there are any.
struct Root {
    path: PathBuf,
    made: AtomicU64,
    /// Tells other runs that it is in use.
    _lock: Option<File>,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        exit_on_interrupt();
        let root = unless_interrupted(Root::shared).map_err(|error| {
            let place = std::env::temp_dir();
            io::Error::new(error.kind(), format!("cannot make a folder in {}: {error}", place.display()))
        })?;
        let path = root.path.join(root.made.fetch_add(1, Relaxed).to_string());
        unless_interrupted(|| fs::create_dir(&path))?;
        Ok(Self { path, root })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A confined linker may not set a file's mode.
    pub fn make_files_executable(&self) -> io::Result<()> {
        #[cfg(unix)]
        for entry in fs::read_dir(&self.path)?.flatten() {
            if entry.file_type()?.is_file() {
                fs::set_permissions(entry.path(), private())?;
            }
        }
        Ok(())
    }

    /// Takes the folders of all scratch paths out of a child's messages.
    pub fn hide_paths(&self, text: &str) -> String {
        let root = self.root.path.to_string_lossy();
        let mut pieces = text.split(&*root);
        let first = pieces.next().unwrap_or_default();
        let rest = pieces.map(|piece| {
            let numbered = piece.strip_prefix(['/', '\\']).unwrap_or(piece);
            let within = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
            within.strip_prefix(['/', '\\']).unwrap_or(within)
        });
        [first].into_iter().chain(rest).collect()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

impl Root {
    fn shared() -> io::Result<Arc<Self>> {
        let mut shared = ROOT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(root) = shared.upgrade() {
            return Ok(root);
        }
        let temporary = dunce::canonicalize(std::env::temp_dir())?;
        static SWEPT: Once = Once::new();
        SWEPT.call_once(|| remove_abandoned(&temporary));
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(private());
        let path = builder.prefix(PREFIX).tempdir_in(temporary)?.keep();
        let root = Arc::new(Self { _lock: lock(&path), path, made: AtomicU64::new(0) });
        *shared = Arc::downgrade(&root);
        Ok(root)
    }
}

impl Drop for Root {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

pub fn remove_all() {
    if let Some(root) = ROOT.lock().unwrap_or_else(PoisonError::into_inner).upgrade() {
        remove(&root.path);
    }
}

fn lock(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.try_lock().is_ok())
}

/// A run that was killed outright could not remove its own.
fn remove_abandoned(temporary: &Path) {
    let is_old = |folder: fs::Metadata| {
        folder.is_dir()
            && folder.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER))
    };
    for entry in fs::read_dir(temporary).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX);
        if is_ours && entry.metadata().is_ok_and(is_old) && lock(&entry.path()).is_some() {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}

/// A dying child may still be writing, and a program may have made folders that nobody can enter.
fn remove(folder: &Path) {
    for _ in 0..20 {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
        #[cfg(unix)]
        for entry in walkdir::WalkDir::new(folder).into_iter().flatten().filter(|e| e.file_type().is_dir()) {
            fs::set_permissions(entry.path(), private()).ok();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[cfg(unix)]
fn private() -> fs::Permissions {
    std::os::unix::fs::PermissionsExt::from_mode(0o700)
}
