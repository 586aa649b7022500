//! The list of the files in the output folder that are ours to replace or delete.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

pub const FILE_NAME: &str = ".algonotes-manifest.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<Files> {
    version: u32,
    files: Files,
}

/// `None` if the folder has no manifest.
pub fn read(folder: &Path) -> Result<Option<BTreeSet<String>>> {
    let path = folder.join(FILE_NAME);
    let damaged = |reason: String| {
        anyhow!(
            "the manifest {} is damaged: {reason}\nDelete the output folder's generated files along with it, then build again.",
            path.display()
        )
    };
    match fs::symlink_metadata(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Ok(metadata) if !metadata.is_file() => return Err(damaged("it is not a regular file".into())),
        _ => {}
    }
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;

    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = serde_json::from_slice(&bytes).map_err(|error| damaged(error.to_string()))?;
    ensure!(
        version == VERSION,
        "{} has format version {version}, and this algonotes reads {VERSION}\nUpgrade algonotes, or build into another folder.",
        path.display()
    );
    let Stored::<BTreeSet<String>> { files, .. } =
        serde_json::from_slice(&bytes).map_err(|error| damaged(error.to_string()))?;
    if let Some(stray) = files.iter().find(|file| !could_be_ours(file)) {
        bail!(damaged(format!("it lists {stray:?}, which no build makes")));
    }
    Ok(Some(files))
}

pub fn encode<'a>(files: impl Iterator<Item = &'a str>) -> Result<Vec<u8>> {
    let mut bytes =
        serde_json::to_vec_pretty(&Stored { version: VERSION, files: files.collect::<BTreeSet<_>>() })?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// A path that stays inside the folder, and out of git's files and our own bookkeeping.
pub fn could_be_ours(file: &str) -> bool {
    let is_plain =
        |part: Component| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
    !file.starts_with(".algonotes-")
        && !file.split('/').any(|part| matches!(part, "" | "."))
        && Path::new(file).components().all(is_plain)
}
