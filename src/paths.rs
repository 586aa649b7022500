//! Names of input files, and safe writes.

use std::fmt;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// An input's path from the site root, with `/` between its parts. The root itself is empty.
/// It starts with `..` or is absolute only when the content folder lies outside the root.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SourcePath(Arc<str>);

impl SourcePath {
    /// Resolves `.` and `..` by name alone.
    pub fn new(path: &str) -> Self {
        Self(normalize(path).into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn join(&self, relative: &str) -> Self {
        if self.0.is_empty() { Self::new(relative) } else { Self::new(&format!("{self}/{relative}")) }
    }

    pub fn parent(&self) -> Self {
        Self(parent(&self.0).into())
    }

    pub fn file_name(&self) -> &str {
        file_name(&self.0)
    }

    pub fn stem(&self) -> &str {
        without_extension(self.file_name())
    }

    pub fn extension(&self) -> Option<&str> {
        self.file_name().rsplit_once('.').map(|(_, extension)| extension)
    }

    /// The rest of this path if it is `folder` or lies in it.
    pub fn within(&self, folder: &SourcePath) -> Option<&str> {
        if folder.0.is_empty() {
            let escapes = self.0.split('/').next() == Some("..") || Path::new(&*self.0).has_root();
            return (!escapes).then_some(&self.0);
        }
        let rest = self.0.strip_prefix(&*folder.0)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
    }

    pub fn is_note(&self) -> bool {
        self.extension().is_some_and(|e| e.eq_ignore_ascii_case("md") || e.eq_ignore_ascii_case("markdown"))
    }
}

impl fmt::Display for SourcePath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Resolves `.` and `..` in a `/`-separated path. Steps above its start stay as `..`.
pub fn normalize(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let root = if path.starts_with('/') { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn without_extension(path: &str) -> &str {
    match file_name(path).rsplit_once('.') {
        Some((_, extension)) => &path[..path.len() - extension.len() - 1],
        None => path,
    }
}

/// `path` with `/` between its parts, if it is Unicode.
pub fn slashed(path: &Path) -> Option<String> {
    Some(path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}

/// An absolute `path` with its symlinks and `..` followed. Its last parts need not exist yet.
pub fn real_place(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(place.pop()),
            _ => place.push(part),
        }
        if place.is_symlink() {
            place = dunce::canonicalize(&place).unwrap_or(place);
        }
    }
    place
}

/// Replaces one of the user's files so that a crash leaves its old bytes or its new ones.
/// Its permissions stay, and a symlink keeps pointing at it.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !path.exists() {
        return create_file(path, bytes);
    }
    let path = dunce::canonicalize(path)?;
    let file = staged_beside(&path, bytes)?;
    file.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    file.persist(&path)?;
    Ok(())
}

/// Makes a file and its folders. Fails with `AlreadyExists` rather than overwrite.
pub fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    staged_beside(path, bytes)?.persist_noclobber(path)?;
    Ok(())
}

fn staged_beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    // `File::create_new` gives the permissions of an ordinary file, not those of a secret one.
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    Ok(file)
}
