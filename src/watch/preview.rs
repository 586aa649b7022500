//! What the server holds: the site's files, and what the browser should be told about them.

use std::time::SystemTime;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::messages::Messages;
use crate::cache::Key;
use crate::pipeline::{Artifact, Content};

#[derive(Default)]
pub struct Preview {
    /// By their paths in the output folder.
    pub files: FxHashMap<String, File>,
    /// 0 until the first build ends. It is a time, so that it goes on rising when `watch` is started again.
    pub revision: u64,
    /// Where the published site will stand on its host, with `/` at both ends.
    pub base_path: String,
    pub phase: Phase,
    pub rebuilds: u64,
    pub messages: Messages,
}

pub struct File {
    pub key: Key,
    pub content: Content,
    revision: u64,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Building,
    Verifying,
    Idle,
}

impl Preview {
    pub fn holds(&self, path: &str, key: Key) -> bool {
        self.files.get(path).is_some_and(|file| file.key == key)
    }

    /// Makes `artifacts` the site, along with the old files that `keeps` names. Tells whether any file changed.
    pub fn update(&mut self, artifacts: Vec<Artifact>, keeps: impl Fn(&str) -> bool) -> bool {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let revision = now.max(self.revision + 1);
        let count = self.files.len();
        let listed: FxHashSet<&str> = artifacts.iter().map(|artifact| artifact.path.as_str()).collect();
        self.files.retain(|path, _| listed.contains(path.as_str()) || keeps(path));
        let mut changed = self.files.len() < count;
        for Artifact { path, key, mut content } in artifacts {
            match &mut content {
                Content::Held => continue,
                Content::Bytes(bytes) => bytes.shrink_to_fit(),
                Content::File(_) => {}
            }
            changed |= !self.holds(&path, key);
            self.files.insert(path, File { key, content, revision });
        }
        if changed || self.revision == 0 {
            self.revision = revision;
        }
        changed
    }

    /// JSON for a browser whose page is from revision `seen`. It fetches its own page to see if that changed.
    pub fn news_since(&self, seen: u64) -> String {
        let newer = self.files.iter().filter(|(path, file)| file.revision > seen && !path.ends_with(".html"));
        let Self { revision, phase, rebuilds, messages, .. } = self;
        let changed: Vec<_> = newer.map(|(path, _)| path).collect();
        serde_json::json!({
            "revision": revision, "phase": phase, "rebuilds": rebuilds, "messages": messages, "changed": changed,
        })
        .to_string()
    }
}
