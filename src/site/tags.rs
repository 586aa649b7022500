//! Tags and their pages. Tags that differ only in letter case are one tag.

use std::collections::BTreeMap;

use super::layout::{Layout, Place};
use super::{Page, url};

const MAX_SLUG_CHARACTERS: usize = 50;

pub struct Tag {
    /// As its first note spells it.
    pub name: String,
    pub place: Place,
    pub pages: Vec<usize>,
}

/// By folded name.
pub type Tags = BTreeMap<String, Tag>;

pub fn gather(pages: &[Page], layout: &mut Layout) -> Tags {
    let mut tags = Tags::new();
    for (index, page) in pages.iter().enumerate() {
        for name in &page.outline.tags {
            let new = || Tag { name: name.clone(), place: Place::default(), pages: Vec::new() };
            let tag = tags.entry(url::folded(name)).or_insert_with(new);
            if tag.pages.last() != Some(&index) {
                tag.pages.push(index);
            }
        }
    }
    for (folded, tag) in &mut tags {
        tag.place = layout.reserve_like(&format!("tags/{}", slug(folded)));
    }
    tags
}

/// Spells out the signs that tell `C`, `C++` and `C#` apart.
fn slug(name: &str) -> String {
    let spelled = name.replace('+', " plus ").replace('#', " sharp ").replace('*', " star ");
    let words: Vec<&str> =
        spelled.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(MAX_SLUG_CHARACTERS).collect();
    if slug.is_empty() || url::is_index(&slug) { format!("{slug}-tag") } else { slug }
}
