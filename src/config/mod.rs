//! A site's settings, from `algonotes.toml`, else `mkdocs.yml`, and the command line.

pub mod data;
mod environment;
pub mod languages;
mod mkdocs;
mod native;
mod patterns;
mod reach;
mod reader;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic, Spanned};
use crate::paths::SourcePath;
pub use patterns::Patterns;
use reader::Reader;

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Canonical.
    pub root: PathBuf,
    pub title: String,
    pub description: Option<String>,
    pub language: String,
    /// An http(s) URL that ends with `/`.
    pub base_url: Option<String>,
    /// Holds `{path}`, which stands for a note's path within the content folder.
    pub edit_url: Option<String>,
    pub content: SourcePath,
    /// Absolute. It may not exist yet.
    pub output: PathBuf,
    pub exclude: Patterns,
    /// Notes that count as private.
    pub drafts: Patterns,
    pub theme: String,
    pub urls: UrlStyle,
    pub trusted_html: bool,
    /// By name, with its backslash.
    pub macros: BTreeMap<String, String>,
    /// Warnings that `check` lets pass.
    pub allow: Vec<Code>,
    pub languages: BTreeMap<String, languages::LanguageKeys>,
    pub extra: serde_json::Map<String, serde_json::Value>,
    pub nav: Option<Vec<NavItem>>,
    /// The files that these settings were read from.
    pub files: Vec<SourcePath>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum UrlStyle {
    #[default]
    File,
    Directory,
}

/// One entry of a navigation that the author wrote.
#[derive(Clone, Debug, Serialize, serde::Deserialize)]
pub struct NavItem {
    /// Inline Markdown.
    pub label: Option<Spanned<String>>,
    /// A path within the content folder, or a URL.
    pub target: Option<Spanned<String>>,
    pub children: Vec<NavItem>,
}

/// What the command line says in place of the files. Paths are relative to the site root.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub content: Option<PathBuf>,
    pub output: Option<PathBuf>,
}

/// `root` is canonical. Every mistake in the settings is an error, and all are given at once.
pub fn load(root: &Path, overrides: &Overrides) -> Result<Config, Vec<Diagnostic>> {
    let mut reader = Reader::new(root, overrides);
    // A dangling link counts too: to pass over it would drop its `exclude` in silence.
    let is_present = |name: &&str| root.join(name).symlink_metadata().is_ok();
    match [native::FILE, "mkdocs.yml", "mkdocs.yaml"].into_iter().find(is_present) {
        Some(native::FILE) => native::read(&mut reader),
        Some(name) => mkdocs::read(&mut reader, &SourcePath::new(name)),
        None => {}
    }
    reader.finish()
}
