//! MkDocs' `!ENV` tag. Whatever it reads may be published, and CI keeps its secrets in the environment,
//! so it reads only variables that are plainly about the site, or that the environment itself offers.

use std::env;

use super::data::{self, Kind, Value};
use super::reader::{Read, refuse_at};

/// Lists further variables that may be read, separated by commas.
const OFFERED: &str = "ALGONOTES_ENV";
const SUBJECTS: &[&str] =
    &["BASE", "CANONICAL", "DOCS", "EDIT", "MKDOCS", "PAGES", "PROJECT", "REPO", "SITE", "WIKI"];
const PROPERTIES: &[&str] = &["DESCRIPTION", "DIR", "LANG", "LANGUAGE", "NAME", "TITLE", "URI", "URL"];

/// Replaces each `!ENV NAME` and `!ENV [NAME, ..., default]` in `value`.
/// A variable that is set but withheld gives the default, and the first such is returned as a mistake.
pub fn expand(value: &mut Value) -> Read<()> {
    if value.tag.as_deref() == Some("!ENV") {
        return replace(value);
    }
    match &mut value.kind {
        Kind::List(items) => items.iter_mut().map(expand).fold(Ok(()), Result::and),
        Kind::Map(entries) => {
            entries.iter_mut().map(|entry| expand(&mut entry.value)).fold(Ok(()), Result::and)
        }
        _ => Ok(()),
    }
}

fn replace(value: &mut Value) -> Read<()> {
    let (names, default) = match value.items() {
        [names @ .., default] if !names.is_empty() => (names, default.kind.clone()),
        names => (names, Kind::Empty),
    };
    let set = names.iter().filter_map(Value::text).find_map(|name| Some((name, env::var(name).ok()?)));
    let (kind, outcome) = match set {
        Some((name, text)) if is_public(name, &text) => (Kind::Plain(text), Ok(())),
        Some((name, _)) => {
            let message = format!("the variable `{name}` may hold a secret, so it was not read");
            let help = format!("if it may be published, run with `{OFFERED}={name}`");
            (default, Err(refuse_at(&value.span, message, help)))
        }
        None => (default, Ok(())),
    };
    value.kind = kind;
    outcome
}

fn is_public(name: &str, text: &str) -> bool {
    let mut words = name.rsplit('_');
    let is_about_site = words.next().is_some_and(|last| PROPERTIES.contains(&last))
        && words.next().is_none_or(|word| SUBJECTS.contains(&word))
        && !text.contains('@');
    let is_offered =
        || env::var(OFFERED).is_ok_and(|list| list.split(',').any(|offered| offered.trim() == name));
    is_about_site || data::switch(text).is_some() || is_offered()
}
