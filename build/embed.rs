//! Lists files for `include_bytes!`.

use std::fmt::Write;
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::Result;

/// Each file under `folder`, by its `/`-separated path there, in a fixed order.
pub fn files_in(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && !entry.file_name().to_string_lossy().starts_with('.') {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.push((name, path::absolute(entry.path())?));
        }
    }
    Ok(files)
}

/// Writes an expression of type `&[(&str, &[u8])]`.
pub fn write_list(target: &Path, files: &[(String, PathBuf)]) -> Result {
    let mut list = String::from("&[\n");
    for (name, path) in files {
        writeln!(list, "    ({name:?}, include_bytes!({path:?})),")?;
    }
    Ok(fs::write(target, list + "]\n")?)
}
