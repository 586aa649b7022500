//! The search index: a small entry for each note, then shards for the whole site.

use serde::{Deserialize, Serialize};

use crate::note::Note;

/// What search needs of one note's body. It is cached, so the tree need not be kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {}

pub fn entry(_note: &Note) -> Entry {
    Entry {} // PENDING
}

pub struct Page<'a> {
    /// From the site root, percent-encoded.
    pub url: &'a str,
    /// Plain text.
    pub title: &'a str,
    pub tags: &'a [String],
    pub entry: &'a Entry,
}

/// The index's files, by their paths in the output folder, all under `assets/search/`.
pub fn files(_pages: &[Page]) -> Vec<(String, Vec<u8>)> {
    Vec::new() // PENDING
}
