//! Where a site's own files may point. A pull request can edit them and can add symlinks,
//! so they reach only what a pull request could have written itself.

use std::path::{Component, Path, PathBuf};

/// The working tree of the git repository that holds `root`.
pub fn repository(root: &Path) -> Option<&Path> {
    root.ancestors().find(|folder| folder.join(".git").exists())
}

/// The real place of `path`, or what completes a sentence about why it is refused.
pub fn admit(root: &Path, path: &str) -> Result<PathBuf, &'static str> {
    let real = real_place(&root.join(path)).ok_or("leads through a broken link")?;
    if !real.starts_with(root) && !repository(root).is_some_and(|repository| real.starts_with(repository)) {
        return Err("leads outside the site and its repository");
    }
    let shared = real.components().zip(root.components()).take_while(|(a, b)| a == b).count();
    if real.iter().skip(shared).any(|name| name.as_encoded_bytes().starts_with(b".")) {
        return Err("leads to a dot file or a dot folder");
    }
    Ok(real)
}

/// `path` with symlinks followed. Its last parts need not exist yet.
pub fn real_place(path: &Path) -> Option<PathBuf> {
    let mut real = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        if real.is_symlink() {
            real = dunce::canonicalize(&real).ok()?;
        }
    }
    Some(real)
}
