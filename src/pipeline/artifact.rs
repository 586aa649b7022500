//! The files of a site, and the memo that spares making them twice.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::cache::{Key, Table};
use crate::diagnostic::Diagnostic;

pub struct Artifact {
    /// In the output folder, with `/` between its parts.
    pub path: String,
    /// The hash of its bytes.
    pub key: Key,
    pub content: Content,
}

pub enum Content {
    /// The caller has these bytes at this path already.
    Held,
    Bytes(Vec<u8>),
    /// A copy of the file at this absolute path.
    File(PathBuf),
}

/// What one step made, without the bytes: the caller's copy is the only one that is kept.
#[derive(Serialize, Deserialize)]
pub struct Product {
    files: Vec<(String, Key)>,
    diagnostics: Vec<Diagnostic>,
}

pub type Files = Vec<(String, Vec<u8>)>;

#[derive(Default)]
pub struct Made {
    pub artifacts: Vec<Artifact>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy)]
pub struct Maker<'a> {
    pub products: &'a Table<Product>,
    pub holds: &'a (dyn Fn(&str, Key) -> bool + Sync),
}

impl Maker<'_> {
    /// Runs `step`, unless the caller still holds all that it made from the same `inputs`.
    pub fn memo(
        self,
        inputs: Key,
        step: impl FnOnce(&mut Vec<Diagnostic>) -> anyhow::Result<Files>,
    ) -> anyhow::Result<Made> {
        if let Some(Product { files, diagnostics }) = self.products.get(inputs)
            && files.iter().all(|(path, key)| (self.holds)(path, *key))
        {
            let held = |(path, key)| Artifact { path, key, content: Content::Held };
            return Ok(Made { artifacts: files.into_iter().map(held).collect(), diagnostics });
        }
        let mut diagnostics = Vec::new();
        let artifacts = self.artifacts(step(&mut diagnostics)?);
        let files = artifacts.iter().map(|artifact| (artifact.path.clone(), artifact.key)).collect();
        let product = Product { files, diagnostics };
        self.products.insert(inputs, &product);
        Ok(Made { artifacts, diagnostics: product.diagnostics })
    }

    pub fn artifacts(self, files: Files) -> Vec<Artifact> {
        let artifact = |(path, bytes): (String, Vec<u8>)| {
            self.artifact(path, Key::of_bytes(&bytes), Content::Bytes(bytes))
        };
        files.into_iter().map(artifact).collect()
    }

    pub fn artifact(self, path: String, key: Key, content: Content) -> Artifact {
        let content = if (self.holds)(&path, key) { Content::Held } else { content };
        Artifact { path, key, content }
    }
}
