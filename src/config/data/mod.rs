//! YAML and TOML as one tree that knows where each key and value stands, and keeps scalars as written.

mod toml;
mod yaml;

use std::ops::Range;

use serde_json::Value as Json;

use crate::diagnostic::{Code, Span, Spanned};
use crate::paths::SourcePath;

#[derive(Clone, Debug)]
pub struct Value {
    pub kind: Kind,
    pub span: Span,
    /// A YAML tag as written, such as `!ENV`.
    pub tag: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Empty,
    /// Without quotes, so it may be a number, a switch or a date.
    Plain(String),
    Quoted(String),
    List(Vec<Value>),
    /// In the order written. YAML may repeat a key.
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Spanned<String>,
    pub value: Value,
}

impl Value {
    pub fn new(kind: Kind, span: Span) -> Self {
        Self { kind, span, tag: None }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Plain(text) | Kind::Quoted(text) => Some(text.trim()),
            _ => None,
        }
    }

    pub fn spanned_text(&self) -> Option<Spanned<String>> {
        Some(Spanned { value: self.text()?.to_owned(), span: self.span.clone() })
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.kind, Kind::Empty) || self.text() == Some("")
    }

    pub fn switch(&self) -> Option<bool> {
        switch(self.text()?)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.kind, Kind::Map(_))
    }

    /// Nothing, unless this is a map.
    pub fn entries(&self) -> &[Entry] {
        if let Kind::Map(entries) = &self.kind { entries } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries().iter().rfind(|entry| entry.key.value == key).map(|entry| &entry.value)
    }

    /// A list's items. Any other value counts as a list of one.
    pub fn items(&self) -> &[Value] {
        match &self.kind {
            Kind::List(items) => items,
            Kind::Empty => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn to_json(&self) -> Json {
        match &self.kind {
            Kind::Empty => Json::Null,
            Kind::Plain(text) => match text.as_str() {
                "true" | "True" | "TRUE" => true.into(),
                "false" | "False" | "FALSE" => false.into(),
                // `1.10` and `007` would print otherwise than they were written, so they stay text.
                _ => (text.parse::<serde_json::Number>().ok())
                    .filter(|number| number.to_string() == *text)
                    .map_or_else(|| text.as_str().into(), Json::Number),
            },
            Kind::Quoted(text) => text.as_str().into(),
            Kind::List(items) => items.iter().map(Self::to_json).collect(),
            Kind::Map(entries) => {
                entries.iter().map(|entry| (entry.key.value.clone(), entry.value.to_json())).collect()
            }
        }
    }
}

pub fn switch(text: &str) -> Option<bool> {
    let among = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    among(["true", "yes", "on"]).then_some(true).or_else(|| among(["false", "no", "off"]).then_some(false))
}

/// A stretch of a file to be parsed.
pub struct Document<'a> {
    file: &'a SourcePath,
    text: &'a str,
    first_line: u32,
    newlines: Vec<usize>,
    /// For its syntax errors.
    code: Code,
}

impl<'a> Document<'a> {
    pub fn new(file: &'a SourcePath, text: &'a str, first_line: u32, code: Code) -> Self {
        Self { file, text, first_line, newlines: memchr::memchr_iter(b'\n', text.as_bytes()).collect(), code }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let line = self.newlines.partition_point(|newline| *newline < range.start);
        let line_start = line.checked_sub(1).map_or(0, |previous| self.newlines[previous] + 1);
        Span {
            file: self.file.clone(),
            line: self.first_line + line as u32,
            offset: (range.start - line_start) as u32,
            width: range.len() as u32,
        }
    }
}
