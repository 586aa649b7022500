//! The built-in theme's files, with the site's own in place of any of them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, bail};

use crate::cache::Key;
use crate::config::Config;
use crate::paths::SourcePath;
use crate::source::{self, Sources};

type Embedded = &'static [(&'static str, &'static [u8])];

const BUILT_IN: Embedded = include!(concat!(env!("OUT_DIR"), "/theme.rs"));
const KATEX: Embedded = include!(concat!(env!("OUT_DIR"), "/katex.rs"));

pub struct Theme {
    /// Where a site keeps its own files for this theme.
    pub folder: SourcePath,
    files: BTreeMap<Cow<'static, str>, Cow<'static, [u8]>>,
}

impl Theme {
    pub fn built_in() -> Self {
        let files = BUILT_IN.iter().map(|(name, bytes)| (Cow::from(*name), Cow::from(*bytes))).collect();
        Self { folder: SourcePath::new("themes/default"), files }
    }

    pub fn load(config: &Config) -> Result<Self> {
        let mut theme = Self { folder: SourcePath::new("themes").join(&config.theme), ..Self::built_in() };
        let sources = Sources::new(&config.root, &config.content);
        let top = sources.on_disk(&theme.folder);
        if !top.is_dir() {
            if config.theme != "default" {
                bail!(
                    "there is no theme at {}\nMake that folder, or remove `theme` from the settings.",
                    theme.folder
                );
            }
            return Ok(theme);
        }
        let is_wanted = |name: &str| !name.starts_with('.') && !source::is_editor_litter(name);
        let walk = walkdir::WalkDir::new(&top).min_depth(1).into_iter();
        for entry in walk.filter_entry(|entry| entry.file_name().to_str().is_some_and(is_wanted)) {
            let entry = entry?;
            let name = crate::paths::slashed(entry.path().strip_prefix(&top)?).unwrap_or_default();
            let path = theme.folder.join(&name);
            match sources.admit(&path) {
                Err(refusal) => bail!("{path} {}\nPut a copy of the file in the theme.", refusal.reason()),
                Ok(real) if real != path && (real.is_note() || source::is_private_place(config, &real)) => {
                    bail!("{path} links to a note or to a private file\nPut a copy of the file in the theme.")
                }
                Ok(_) if !entry.path().is_file() => {}
                Ok(_) => {
                    let bytes = fs::read(entry.path()).with_context(|| format!("cannot read {path}"))?;
                    theme.files.insert(name.into(), bytes.into());
                }
            }
        }
        Ok(theme)
    }

    /// A template as clean text.
    pub fn text(&self, name: &str) -> Result<String> {
        let path = self.folder.join(name);
        let bytes = self.files.get(name).with_context(|| format!("the theme has no {name}"))?;
        match crate::text::clean_text(bytes, &path) {
            Ok(text) => Ok(text.to_string()),
            Err(fault) => {
                bail!("{path}:{}: {}\nSave it with the UTF-8 encoding.", fault.span.line, fault.message)
            }
        }
    }

    /// The files below `folder`, which ends with `/`, by the rest of their names.
    pub fn files_in(&self, folder: &str) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().filter_map(move |(name, bytes)| Some((name.strip_prefix(folder)?, &**bytes)))
    }

    /// A hash of the files below `folder`.
    pub fn version_of(&self, folder: &str) -> Key {
        Key::of(&self.files_in(folder).map(|(name, bytes)| (name, Key::of_bytes(bytes))).collect::<Vec<_>>())
    }

    /// The stylesheets, scripts and fonts, by their paths in the output folder.
    pub fn assets(&self) -> Vec<(String, Vec<u8>)> {
        let own =
            self.files_in("assets/").map(|(name, bytes)| (format!("assets/theme/{name}"), bytes.to_vec()));
        own.chain(KATEX.iter().map(|(name, bytes)| (format!("assets/katex/{name}"), bytes.to_vec())))
            .collect()
    }
}
