//! Prepares what the binary embeds. Writes only to `OUT_DIR`.

#[path = "build/embed.rs"]
mod embed;
#[path = "build/grammars.rs"]
mod grammars;
#[path = "build/katex.rs"]
mod katex;
#[path = "build/solvers.rs"]
mod solvers;

use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn main() -> Result {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let katex = katex::files(&out)?;
    solvers::register(&out)?;
    grammars::compile(&out)?;
    embed::write_list(&out.join("theme.rs"), &embed::files_in(Path::new("themes/default"))?)?;
    embed::write_list(&out.join("katex.rs"), &katex)?;
    println!("cargo::rerun-if-changed=themes/default");
    println!("cargo::rustc-env=ALGONOTES_FINGERPRINT={}", fingerprint()?);
    Ok(())
}

/// A hash of all that decides what the program computes. Cache keys hold it.
fn fingerprint() -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    for source in
        ["src", "build", "Cargo.toml", "Cargo.lock"].map(Path::new).into_iter().filter(|p| p.exists())
    {
        println!("cargo::rerun-if-changed={}", source.display());
        for (name, path) in embed::files_in(source)? {
            hasher.update(name.as_bytes()).update(blake3::hash(&fs::read(path)?).as_bytes());
        }
    }
    Ok(hasher.finalize().to_string())
}
