//! The keys at the top of a note.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::problem::Comparison;
use crate::diagnostic::{Diagnostic, Spanned};
use crate::paths::SourcePath;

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

/// A moment, with the day that it was for its author.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date {
    /// Seconds since 1970. A date with no time or zone counts as UTC.
    pub seconds: i64,
    /// `YYYY-MM-DD`
    pub day: String,
}

pub struct Body<'a> {
    pub text: &'a str,
    pub first_line: u32,
}

pub fn split<'a>(
    _path: &SourcePath,
    text: &'a str,
    _diagnostics: &mut Vec<Diagnostic>,
) -> (FrontMatter, Body<'a>) {
    (FrontMatter::default(), Body { text, first_line: 1 }) // PENDING
}
