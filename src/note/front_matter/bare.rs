//! Front matter with no fences: the note's first lines, for as long as they hold known keys.

use super::{Body, block, keys};
use crate::config::data::{self, Entry, Kind, Value};
use crate::diagnostic::{Diagnostic, Span, Spanned};
use crate::paths::SourcePath;

pub fn read<'a>(path: &SourcePath, note: &Body<'a>) -> (Result<Value, Diagnostic>, Body<'a>) {
    let mut entries = Vec::new();
    let mut rest = note.after(0);
    while let Some((entry, length)) = entry(path, &rest) {
        entries.push(entry);
        rest = rest.after(length);
    }
    (Ok(Value::new(Kind::Map(entries), Span::file(path))), rest)
}

/// The entry that starts `rest`, and the bytes that it takes.
fn entry(path: &SourcePath, rest: &Body) -> Option<(Entry, usize)> {
    let mut lines = rest.text.split_inclusive('\n');
    let line = lines.next()?;
    let (key, after_colon) = line.split_once(':').filter(|(key, _)| keys::is_known(key))?;
    let text = after_colon.trim();
    if is_prose(&key.to_ascii_lowercase(), text) {
        return None;
    }
    let is_item = |line: &&str| text.is_empty() && line.trim_start().starts_with("- ");
    let length = line.len() + lines.take_while(is_item).map(str::len).sum::<usize>();

    // These lines need not be YAML: `title: Trees: a primer` means what it says.
    let is_yaml =
        text.is_empty() || text.starts_with(['"', '\'']) || (text.starts_with('[') && takes_list(key));
    let parsed = is_yaml.then(|| block::yaml(path, &rest.text[..length], rest.first_line).ok()).flatten();
    let entry = parsed.and_then(|map| map.entries().first().cloned()).unwrap_or_else(|| {
        let span = |offset: usize, text: &str| Span {
            offset: offset as u32,
            width: text.len() as u32,
            ..Span::line(path, rest.first_line)
        };
        let offset = line.len() - after_colon.trim_start().len();
        Entry {
            key: Spanned { value: key.to_owned(), span: span(0, key) },
            value: Value::new(Kind::Plain(text.to_owned()), span(offset, text)),
        }
    });
    Some((entry, length))
}

fn takes_list(key: &str) -> bool {
    ["tags", "aliases", "author"].iter().any(|list| list.eq_ignore_ascii_case(key))
}

/// Some keys are also words that open a sentence, as in "Compare: the two loops differ".
fn is_prose(key: &str, text: &str) -> bool {
    match key {
        "private" | "draft" => false,
        "problems" => true,
        "hidden" => data::switch(text).is_none(),
        "order" => text.parse::<f64>().is_err(),
        "compare" | "tests" | "solver" | "tolerance" if text.contains(' ') => true,
        _ => text.is_empty() && !takes_list(key),
    }
}
