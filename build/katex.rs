//! KaTeX's stylesheet and fonts, from its pinned npm package.

use std::env;
use std::path::{Path, PathBuf};

use npm_utils::{download, extract, integrity, registry::Registry};

use crate::{Result, embed};

/// The release whose class names katex-rs writes.
const VERSION: &str = "0.19.1";
const INTEGRITY: &str =
    "sha512-jG8uKntjSEcm2EpQOh0XturpPuuC9r3Sq5HLHdsFdWZT27E672SF19QEi+of0/YeOy15lDgRhKvr5614uRrEfA==";

/// The files to embed, by their paths below `assets/katex/`.
pub fn files(out: &Path) -> Result<Vec<(String, PathBuf)>> {
    println!("cargo::rerun-if-env-changed=KATEX_DIST");
    let dist = match env::var_os("KATEX_DIST").map(PathBuf::from) {
        Some(local) if local.join("dist").is_dir() => local.join("dist"),
        Some(local) => local,
        None => fetch(out).map_err(|error| {
            format!("cannot fetch katex {VERSION}: {error}. Offline, set KATEX_DIST to its dist folder")
        })?,
    };
    let mut files = embed::files_in(&dist)?;
    files.retain(|(name, _)| name == "katex.min.css" || name.ends_with(".woff2"));
    if !files.iter().any(|(name, _)| name == "katex.min.css") {
        return Err(format!("{} holds no katex.min.css", dist.display()).into());
    }
    files.push(("LICENSE".into(), std::path::absolute(dist.join("../LICENSE"))?));
    Ok(files)
}

fn fetch(out: &Path) -> Result<PathBuf> {
    let package = out.join(format!("katex-{VERSION}"));
    if !package.is_dir() {
        let archive = download::fetch(&Registry::npm().tarball_url("katex", VERSION))?;
        integrity::verify("katex", &archive, INTEGRITY)?;
        // Unpacked aside, so that an interrupted build leaves no half package to be believed.
        let staged = out.join("katex-staged");
        extract::tar_gz(&archive, &staged, Some("package/"), extract::Select::All)?;
        std::fs::rename(staged, &package)?;
    }
    Ok(package.join("dist"))
}
