//! `mkdocs.yml`. Most of it is for MkDocs' plugins and themes, so unknown keys are let be.

use std::collections::BTreeMap;

use super::data::{Document, Entry, Kind, Value};
use super::reader::{self, Folder, Read, Reader, refuse, refuse_at};
use super::{NavItem, Patterns, UrlStyle, environment, reach};
use crate::diagnostic::{Code, Span};
use crate::paths::SourcePath;

const MAX_INHERITED_FILES: usize = 16;
/// MkDocs never publishes these, unless `exclude_docs` takes them back.
const EXCLUDED: &[&str] = &["/templates/"];

type Apply = fn(&mut Reader, &Entry) -> Read<()>;

const SETTINGS: [(&str, Apply); 8] = [
    ("site_name", |to, entry| reader::text(entry).map(|title| to.config.title = title.into())),
    ("site_description", |to, entry| reader::optional_text(entry).map(|text| to.config.description = text)),
    ("site_url", |to, entry| reader::base_url(entry).map(|url| to.config.base_url = url)),
    ("docs_dir", |to, entry| Folder::named(entry).map(|folder| to.content = folder)),
    ("exclude_docs", |to, entry| reader::patterns(EXCLUDED, entry).map(|all| to.config.exclude = all)),
    ("draft_docs", |to, entry| reader::patterns(&[], entry).map(|all| to.config.drafts = all)),
    ("use_directory_urls", |to, entry| url_style(entry).map(|style| to.config.urls = style)),
    ("nav", |to, entry| {
        to.config.nav = Some(nav(&entry.value)).filter(|items| !items.is_empty());
        Ok(())
    }),
];

pub fn read(reader: &mut Reader, path: &SourcePath) {
    reader.content = Folder::by_default("docs");
    reader.config.urls = UrlStyle::Directory;
    reader.config.exclude = Patterns::new(EXCLUDED.iter().copied()).unwrap_or_default();
    let Some(settings) = reader.attempt(|reader| with_inherited(reader, path)) else { return };
    for (key, apply) in SETTINGS {
        reader.attempt(|reader| lookup(&settings, key)?.map_or(Ok(()), |entry| apply(reader, &entry)));
    }
    reader.config.edit_url = reader.attempt(|_| edit_url(&settings)).flatten();
    if let Some(language) = reader.attempt(|_| language(&settings)).flatten() {
        reader.config.language = language;
    }
    if let Some(mut extra) = settings.get("extra").cloned() {
        // Sites keep their analytics keys here. A withheld one gives its default, and stops nothing.
        environment::expand(&mut extra).ok();
        reader.config.extra = reader::extra(&extra);
    }
}

fn with_inherited(reader: &mut Reader, path: &SourcePath) -> Read<Value> {
    let own = Document::new(path, &reader.file(path)?, 1, Code::BadConfig).yaml()?;
    if !own.is_map() && !own.is_empty() {
        return Err(refuse_at(
            &Span::file(path),
            "this file has no keys",
            "start it with `site_name: My notes`",
        ));
    }
    let Some(inherit) = lookup(&own, "INHERIT")? else { return Ok(own) };
    let name = reader::text(&inherit)?.replace('\\', "/");
    let parent = if name.starts_with('/') { SourcePath::new(&name) } else { path.parent().join(&name) };
    let reason = match reach::admit(&reader.config.root, parent.as_str()) {
        Err(reason) => reason.to_owned(),
        Ok(real) if real.extension().is_none_or(|e| e != "yml" && e != "yaml") => "is not a YAML file".into(),
        Ok(real) if !real.is_file() => "does not exist".into(),
        Ok(_) if reader.config.files.contains(&parent) => "inherits from this one in turn".into(),
        Ok(_) if reader.config.files.len() > MAX_INHERITED_FILES => {
            format!("is past the limit of {MAX_INHERITED_FILES} inherited files")
        }
        Ok(_) => return Ok(merged(with_inherited(reader, &parent)?, own)),
    };
    let help = "name another .yml file of this repository, by its path from this one";
    Err(refuse_at(&inherit.value.span, format!("the inherited file {reason}"), help))
}

/// Maps merge key by key. Any other value replaces the inherited one.
fn merged(inherited: Value, own: Value) -> Value {
    match (inherited.kind, own.kind) {
        (Kind::Map(inherited), Kind::Map(entries)) => {
            let mut by_key: BTreeMap<_, _> =
                inherited.into_iter().map(|entry| (entry.key.value.clone(), entry)).collect();
            for mut entry in entries {
                if let Some(earlier) = by_key.remove(&entry.key.value) {
                    entry.value = merged(earlier.value, entry.value);
                }
                by_key.insert(entry.key.value.clone(), entry);
            }
            Value { kind: Kind::Map(by_key.into_values().collect()), ..own }
        }
        (_, kind) => Value { kind, ..own },
    }
}

/// The entry with `!ENV` replaced, unless that leaves it empty.
fn lookup(map: &Value, key: &str) -> Read<Option<Entry>> {
    let Some(mut entry) = map.entries().iter().rfind(|entry| entry.key.value == key).cloned() else {
        return Ok(None);
    };
    environment::expand(&mut entry.value)?;
    Ok(Some(entry).filter(|entry| !entry.value.is_empty()))
}

fn language(settings: &Value) -> Read<Option<String>> {
    let Some(theme) = settings.get("theme") else { return Ok(None) };
    lookup(theme, "language")?.or(lookup(theme, "locale")?).as_ref().map(reader::language).transpose()
}

fn url_style(entry: &Entry) -> Read<UrlStyle> {
    let is_directory =
        entry.value.switch().ok_or_else(|| refuse(entry, "true or false", "use_directory_urls: false"))?;
    Ok(if is_directory { UrlStyle::Directory } else { UrlStyle::File })
}

fn edit_url(settings: &Value) -> Read<Option<String>> {
    let Some(mut entry) = lookup(settings, "edit_uri_template")?.or(lookup(settings, "edit_uri")?) else {
        return Ok(None);
    };
    let uri = reader::text(&entry)?.replace("{path!q}", "{path}");
    let url = if uri.contains("://") {
        uri
    } else {
        let Some(repository) = lookup(settings, "repo_url")? else { return Ok(None) };
        let repository = reader::base_url(&repository)?.unwrap_or_default();
        match uri.chars().next() {
            Some('/') => repository.split('/').take(3).collect::<Vec<_>>().join("/") + &uri,
            Some('?' | '#') => repository.trim_end_matches('/').to_owned() + &uri,
            _ => repository + &uri,
        }
    };
    entry.value.kind = Kind::Quoted(url);
    Ok(reader::web_url(&entry)?.map(reader::with_path_placeholder))
}

fn nav(value: &Value) -> Vec<NavItem> {
    let item = |label, value: &Value| NavItem {
        label,
        target: value.spanned_text().filter(|target| !target.value.is_empty()),
        children: if value.text().is_some() { Vec::new() } else { nav(value) },
    };
    match &value.kind {
        _ if value.is_empty() => Vec::new(),
        Kind::Map(entries) => {
            entries.iter().map(|entry| item(Some(entry.key.clone()), &entry.value)).collect()
        }
        Kind::List(values) => values.iter().flat_map(nav).collect(),
        _ => vec![item(None, value)],
    }
}
