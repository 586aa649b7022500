//! The keys at the top of a note.

mod bare;
mod block;
mod keys;
mod privacy;
#[cfg(test)]
mod tests;
mod values;

use std::time::Duration;

use super::problem::Comparison;
use crate::diagnostic::{Diagnostic, Spanned};
use crate::paths::SourcePath;
use crate::source::history::Date;
pub use values::parse_duration;

#[derive(Clone, Debug, Default)]
pub struct FrontMatter {
    /// Inline Markdown.
    pub title: Option<Spanned<String>>,
    pub tags: Vec<String>,
    pub author: Option<String>,
    pub date: Option<Date>,
    pub updated: Option<Date>,
    pub description: Option<String>,
    pub order: Option<f64>,
    pub aliases: Vec<Spanned<String>>,
    /// `private` or `draft`. Also set when the front matter cannot be read, since it may say so.
    pub private: bool,
    /// The note's own problem. Sections inherit its limits and its way of comparing.
    pub problem: ProblemKeys,
    /// By heading anchor, in the order written.
    pub problems: Vec<(Spanned<String>, ProblemKeys)>,
    /// Unknown keys, for themes.
    pub extra: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Debug, Default)]
pub struct ProblemKeys {
    pub source: Option<String>,
    pub solver: Option<Spanned<String>>,
    pub tests: Option<Spanned<String>>,
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    pub compare: Option<Comparison>,
    pub tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
}

pub struct Body<'a> {
    pub text: &'a str,
    pub first_line: u32,
}

impl<'a> Body<'a> {
    fn after(&self, bytes: usize) -> Self {
        let (before, text) = self.text.split_at(bytes);
        Self {
            text,
            first_line: self.first_line + memchr::memchr_iter(b'\n', before.as_bytes()).count() as u32,
        }
    }
}

/// Every error that this adds leaves open whether the note is private, so the note then counts as private
/// and the error must still be shown. Mistakes in a note that plainly says `private` are warnings.
pub fn split<'a>(
    path: &SourcePath,
    text: &'a str,
    diagnostics: &mut Vec<Diagnostic>,
) -> (FrontMatter, Body<'a>) {
    let mut found = Vec::new();
    let whole = Body { text, first_line: 1 };
    let (keys, body) = block::read(path, &whole).unwrap_or_else(|| bare::read(path, &whole));
    let mut front_matter = match keys {
        Ok(keys) => keys::read(&keys, &mut found),
        Err(unreadable) => {
            found.push(unreadable);
            FrontMatter::default()
        }
    };
    front_matter.private |= found.iter().any(Diagnostic::is_error);
    if !front_matter.private
        && let Some(stray) = privacy::stray_switch(path, &body)
    {
        front_matter.private = true;
        found.push(stray);
    }
    diagnostics.append(&mut found);
    (front_matter, body)
}

/// The key and the value of a line that was meant as one, even if its punctuation is wrong.
fn loose_entry(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once([':', '=', '：'])?;
    let key = key.trim().trim_start_matches("- ").trim_matches(['"', '\'']);
    let is_word = key.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    (is_word && key.starts_with(char::is_alphabetic) && !value.starts_with("//")).then(|| (key, value.trim()))
}
