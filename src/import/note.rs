//! What an import writes.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Span};
use crate::scaffold::Shelf;
use crate::scaffold::values::yaml;

pub struct NewNote {
    /// Within the content folder.
    pub name: String,
    pub text: String,
    pub private: bool,
    /// What it was made from.
    pub origin: Span,
    /// What its author has to finish by hand.
    pub remarks: Vec<Diagnostic>,
}

/// Hands out names, so that no two notes or aliases of one import have the same page.
pub struct Names<'a> {
    pub shelf: &'a Shelf<'a>,
    /// By address: the note that has it, and how many others have asked for it.
    taken: FxHashMap<String, (String, usize)>,
}

impl<'a> Names<'a> {
    pub fn new(shelf: &'a Shelf<'a>) -> Self {
        Self { shelf, taken: FxHashMap::default() }
    }

    /// `stem.md`, else the first of `stem-2.md`, `stem-3.md`… that is free.
    pub fn take(&mut self, stem: &str) -> String {
        let mut name = format!("{stem}.md");
        let wanted = self.shelf.address(&name);
        while self.taken.contains_key(&self.shelf.address(&name)) {
            let (_, askers) = self.taken.entry(wanted.clone()).or_default();
            *askers += 1;
            name = format!("{stem}-{}.md", *askers + 1);
        }
        self.taken.insert(self.shelf.address(&name), (name.clone(), 0));
        name
    }

    /// Whether the page of `alias` is free for the note `name`, or is its own.
    pub fn take_alias(&mut self, alias: &str, name: &str) -> bool {
        let alias = format!("{alias}.md");
        self.shelf.holder(&alias).is_none_or(|holder| holder == name)
            && self.taken.entry(self.shelf.address(&alias)).or_insert_with(|| (name.to_owned(), 0)).0 == name
    }
}

/// The YAML lines of a note's front matter.
#[derive(Default)]
pub struct Keys(String);

impl Keys {
    pub fn value(&mut self, key: &str, value: Option<impl ToString>) {
        if let Some(value) = value.map(|value| value.to_string()).filter(|value| !value.trim().is_empty()) {
            self.0 += &format!("{key}: {}\n", yaml(&value));
        }
    }

    pub fn list(&mut self, key: &str, items: &[String]) {
        if !items.is_empty() {
            self.0 +=
                &format!("{key}: [{}]\n", items.iter().map(|item| yaml(item)).collect::<Vec<_>>().join(", "));
        }
    }

    pub fn above(self, body: &str) -> String {
        let gap = if body.is_empty() { "" } else { "\n" };
        format!("---\n{}---\n{gap}{body}{gap}", self.0)
    }
}
