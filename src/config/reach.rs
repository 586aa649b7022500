//! Where a site's own files may point. A pull request can edit them and can add symlinks,
//! so they reach only what a pull request could have written itself.

use std::path::{Path, PathBuf};

use crate::git::repository;
use crate::paths::real_place;

/// The real place of `path`, or what completes a sentence about why it is refused.
pub fn admit(root: &Path, path: &str) -> Result<PathBuf, &'static str> {
    let real = real_place(&root.join(path));
    if real.ancestors().any(Path::is_symlink) {
        return Err("leads through a broken link");
    }
    if !real.starts_with(root) && !repository(root).is_some_and(|repository| real.starts_with(repository)) {
        return Err("leads outside the site and its repository");
    }
    let shared = real.components().zip(root.components()).take_while(|(a, b)| a == b).count();
    if real.iter().skip(shared).any(|name| name.as_encoded_bytes().starts_with(b".")) {
        return Err("leads to a dot file or a dot folder");
    }
    Ok(real)
}
