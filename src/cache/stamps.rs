//! Files' hashes, remembered for as long as the file system vouches that they are unchanged.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::{Cache, Key, Table};

/// A file changed this recently could change again within one tick of a coarse clock, unseen.
const SETTLING_TIME: Duration = Duration::from_secs(2);

pub struct Stamps {
    pub table: Table<Key>,
}

impl Stamps {
    pub fn new(cache: &Cache) -> Self {
        Self { table: cache.table("stamps", 4096) }
    }

    /// The hash of the file's bytes.
    pub fn of_bytes(&self, path: &Path) -> io::Result<Key> {
        self.remembered(path, "bytes", || {
            Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().into())
        })
    }

    /// What `hash` gives for this file. `kind` names that way of hashing.
    pub fn remembered<E>(
        &self,
        path: &Path,
        kind: &str,
        hash: impl FnOnce() -> Result<Key, E>,
    ) -> Result<Key, E> {
        let Some((stamp, changed)) = fs::metadata(path).ok().and_then(|metadata| stamp(&metadata, kind))
        else {
            return hash();
        };
        if let Some(known) = self.table.get(stamp) {
            return Ok(known);
        }
        let settled = changed.elapsed().is_ok_and(|age| age > SETTLING_TIME);
        let key = hash()?;
        if settled {
            self.table.insert(stamp, &key);
        }
        Ok(key)
    }

    /// Records a file that we have just written ourselves.
    pub fn wrote(&self, path: &Path, key: Key) {
        if let Some((stamp, _)) = fs::metadata(path).ok().and_then(|metadata| stamp(&metadata, "bytes")) {
            self.table.insert(stamp, &key);
        }
    }
}

/// An edit can keep a file's size and modification time, but it cannot keep its change time.
#[cfg(unix)]
fn stamp(metadata: &Metadata, kind: &str) -> Option<(Key, SystemTime)> {
    use std::os::unix::fs::MetadataExt;
    let changed = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    let identity = (metadata.dev(), metadata.ino(), metadata.len(), metadata.mtime(), metadata.mtime_nsec());
    Some((Key::of(&(kind, identity, changed)), SystemTime::UNIX_EPOCH + changed))
}

/// With no change time to ask for, every file is read.
#[cfg(not(unix))]
fn stamp(_: &Metadata, _: &str) -> Option<(Key, SystemTime)> {
    None
}
