//! Results kept between runs, under a hash of everything that they were made from.
//!
//! A table is one file: thousands of tiny ones would cost more to open than their results cost to make.
//! The cache is disposable, so a table that is damaged, foreign or cannot be saved is simply empty.

mod stamps;

use std::fs;
use std::io::{self, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use stamps::Stamps;

pub const FOLDER: &str = ".algonotes";

/// A hash of this program's own sources, so that no other version's results are believed.
pub const FINGERPRINT: &str = env!("ALGONOTES_FINGERPRINT");

/// A 128-bit BLAKE3 hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key([u8; 16]);

impl Key {
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        Self::of_bytes(&encode(value))
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        blake3::hash(bytes).into()
    }

    pub fn hex(self) -> String {
        format!("{:032x}", u128::from_be_bytes(self.0))
    }

    pub fn from_hex(hex: &str) -> Option<Self> {
        u128::from_str_radix(hex, 16).ok().map(|number| Self(number.to_be_bytes()))
    }
}

impl From<blake3::Hash> for Key {
    fn from(hash: blake3::Hash) -> Self {
        Self(std::array::from_fn(|index| hash.as_bytes()[index]))
    }
}

fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    postcard::to_stdvec(value).expect("keys and cached values have a known length")
}

#[derive(Clone, Default)]
pub struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    /// The cache of the site at `root`. `Cache::default()` keeps results in memory only.
    pub fn at(root: &Path) -> Self {
        let folder = root.join(FOLDER);
        // A pull request could commit a link here to steer our writes.
        Self { folder: (!folder.is_symlink()).then_some(folder) }
    }

    /// `spare` is how many results that this run did not use are kept, newest first.
    pub fn table<V>(&self, name: &'static str, spare: usize) -> Table<V> {
        Table {
            cache: self.clone(),
            name,
            spare,
            entries: OnceLock::new(),
            changed: AtomicBool::new(false),
            values: PhantomData,
        }
    }

    /// Whether results outlive this run.
    pub fn is_kept(&self) -> bool {
        self.folder.is_some()
    }

    fn made_folder(&self) -> io::Result<&Path> {
        let folder = self.folder.as_deref().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        if let Ok(mut ignore) = fs::File::create_new(folder.join(".gitignore")) {
            ignore.write_all(b"*\n")?;
        }
        Ok(folder)
    }
}

struct Entry {
    bytes: Box<[u8]>,
    /// How many prunings it has gone unused.
    age: u32,
    used: AtomicBool,
}

type Entries = FxHashMap<Key, Entry>;

/// Read from disk on first use. Values stay encoded until they are asked for.
pub struct Table<V> {
    cache: Cache,
    name: &'static str,
    spare: usize,
    entries: OnceLock<RwLock<Entries>>,
    changed: AtomicBool,
    values: PhantomData<fn() -> V>,
}

impl<V: Serialize + DeserializeOwned> Table<V> {
    pub fn get(&self, key: Key) -> Option<V> {
        let entries = self.entries().read().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.get(&key)?;
        entry.used.store(true, Relaxed);
        postcard::from_bytes(&entry.bytes).ok()
    }

    pub fn insert(&self, key: Key, value: &V) {
        let entry = Entry { bytes: encode(value).into(), age: 0, used: AtomicBool::new(true) };
        self.entries().write().unwrap_or_else(PoisonError::into_inner).insert(key, entry);
        self.changed.store(true, Relaxed);
    }

    /// Counts these results as used, without reading the table for it: an unread table is not pruned.
    pub fn keep(&self, keys: impl Iterator<Item = Key>) {
        let Some(entries) = self.entries.get() else { return };
        let entries = entries.read().unwrap_or_else(PoisonError::into_inner);
        keys.filter_map(|key| entries.get(&key)).for_each(|entry| entry.used.store(true, Relaxed));
    }

    /// Ends a run: forgets the oldest unused results. Call it only after a run over the whole site.
    pub fn prune(&self) {
        let Some(entries) = self.entries.get() else { return };
        let mut entries = entries.write().unwrap_or_else(PoisonError::into_inner);
        let mut unused = Vec::new();
        for (key, entry) in entries.iter_mut() {
            entry.age = if std::mem::take(entry.used.get_mut()) { 0 } else { entry.age.saturating_add(1) };
            if entry.age > 0 {
                unused.push((entry.age, *key));
            }
        }
        unused.sort_unstable();
        for (_, key) in unused.iter().skip(self.spare) {
            entries.remove(key);
            self.changed.store(true, Relaxed);
        }
    }

    /// Writes the table if it changed.
    pub fn save(&self) {
        if self.changed.swap(false, Relaxed) {
            self.write().ok();
        }
    }

    fn write(&self) -> io::Result<()> {
        let folder = self.cache.made_folder()?;
        let entries = self.entries().read().unwrap_or_else(PoisonError::into_inner);
        let rows: Vec<Row> =
            entries.iter().map(|(key, e)| Row { key: *key, age: e.age, bytes: &e.bytes }).collect();
        let body = encode(&rows);
        // A fixed name, so that killed runs leave no pile. The checksum catches two writers at once.
        let staged = folder.join(format!("{}.new", self.name));
        fs::remove_file(&staged).ok();
        let mut file = fs::File::create_new(&staged)?;
        file.write_all(checksum(&body).as_bytes())?;
        file.write_all(&body)?;
        fs::rename(staged, folder.join(self.name))
    }

    fn entries(&self) -> &RwLock<Entries> {
        self.entries.get_or_init(|| RwLock::new(self.read().unwrap_or_default()))
    }

    fn read(&self) -> Option<Entries> {
        let path = self.cache.folder.as_ref()?.join(self.name);
        let file = fs::symlink_metadata(&path).ok()?.is_file().then(|| fs::read(path))?.ok()?;
        let (stated, body) = file.split_at_checked(blake3::OUT_LEN)?;
        let rows: Vec<Row> = (checksum(body) == *stated).then(|| postcard::from_bytes(body))?.ok()?;
        let entry = |row: &Row| Entry { bytes: row.bytes.into(), age: row.age, used: AtomicBool::new(false) };
        Some(rows.iter().map(|row| (row.key, entry(row))).collect())
    }
}

#[derive(Serialize, Deserialize)]
struct Row<'a> {
    key: Key,
    age: u32,
    #[serde(with = "serde_bytes")]
    bytes: &'a [u8],
}

fn checksum(body: &[u8]) -> blake3::Hash {
    blake3::Hasher::new_derive_key(FINGERPRINT).update(body).finalize()
}
