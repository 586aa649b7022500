//! `algonotes.toml`. It is strict: a key that does nothing is a mistake.

use std::path::Path;

use serde_json::json;

use super::data::{Document, Entry, Kind};
use super::languages::LanguageKeys;
use super::reader::{self, Folder, Read, Reader, refuse, refuse_at, table, text, texts};
use super::{UrlStyle, reach};
use crate::diagnostic::{Code, Diagnostic, Severity, Span, nearest};
use crate::markdown::canonical_language;
use crate::paths::SourcePath;

pub const FILE: &str = "algonotes.toml";

const KEYS: &[&str] = &[
    "title",
    "description",
    "language",
    "base_url",
    "edit_url",
    "content",
    "output",
    "exclude",
    "theme",
    "urls",
    "html",
    "math",
    "verify",
    "languages",
    "extra",
];

/// Other tools' names for our keys, which no likeness of spelling would find.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("name", "title"),
    ("site_name", "title"),
    ("site_description", "description"),
    ("url", "base_url"),
    ("site_url", "base_url"),
    ("docs_dir", "content"),
    ("src", "content"),
    ("site_dir", "output"),
    ("exclude_docs", "exclude"),
    ("ignore", "exclude"),
    ("use_directory_urls", "urls"),
    ("params", "extra"),
    ("macros", "[math] macros"),
    ("allow", "[verify] allow"),
];

pub fn read(reader: &mut Reader) {
    let path = SourcePath::new(FILE);
    let parsed =
        reader.attempt(|reader| Document::new(&path, &reader.file(&path)?, 1, Code::BadConfig).toml());
    if let Some(settings) = parsed {
        each(reader, settings.entries(), setting);
    }
}

fn each(reader: &mut Reader, entries: &[Entry], read: fn(&mut Reader, &Entry) -> Read<()>) {
    for entry in entries {
        reader.attempt(|reader| read(reader, entry));
    }
}

fn setting(reader: &mut Reader, entry: &Entry) -> Read<()> {
    let config = &mut reader.config;
    match entry.key.value.as_str() {
        "title" => config.title = text(entry)?.to_owned(),
        "description" => config.description = reader::optional_text(entry)?,
        "language" => config.language = reader::language(entry)?,
        "base_url" => config.base_url = reader::base_url(entry)?,
        "edit_url" => config.edit_url = reader::web_url(entry)?.map(reader::with_path_placeholder),
        "content" => reader.content = Folder::named(entry)?,
        "output" => reader.output = Folder::named(entry)?,
        "exclude" => config.exclude = reader::patterns(&[], entry)?,
        "theme" => config.theme = theme(&config.root, entry)?,
        "urls" => {
            config.urls = either(entry, [("file", UrlStyle::File), ("directory", UrlStyle::Directory)])?
        }
        "html" => config.trusted_html = either(entry, [("safe", false), ("trusted", true)])?,
        "math" => each(reader, table(entry)?, math),
        "verify" => each(reader, table(entry)?, verify),
        "languages" => each(reader, table(entry)?, language),
        "extra" => config.extra = table(entry).map(|_| reader::extra(&entry.value))?,
        key => {
            let renamed = OTHER_NAMES.iter().find(|(other, _)| *other == key).map(|(_, ours)| *ours);
            return Err(unknown_key(entry, KEYS.iter().copied()).suggest(renamed));
        }
    }
    Ok(())
}

fn unknown_key<'a>(entry: &Entry, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    let key = &entry.key.value;
    let unknown = Diagnostic::new(Code::BadConfig, entry.key.span.clone(), format!("unknown key `{key}`"));
    match KEYS.contains(&key.as_str()) {
        true => unknown.help("move it above the first `[table]` line; keys below one belong to that table"),
        false => unknown.suggest(nearest(key, known)),
    }
}

fn either<T: Copy>(entry: &Entry, choices: [(&str, T); 2]) -> Read<T> {
    let [(first, _), (second, _)] = choices;
    let chosen = choices
        .iter()
        .find(|(name, _)| entry.value.text().is_some_and(|text| text.eq_ignore_ascii_case(name)));
    chosen.map(|(_, value)| *value).ok_or_else(|| {
        refuse(entry, &format!("\"{first}\" or \"{second}\""), &format!("{} = \"{second}\"", entry.key.value))
    })
}

fn theme(root: &Path, entry: &Entry) -> Read<String> {
    let name = text(entry)?;
    if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\', ':']) {
        return Err(refuse(entry, "the name of a folder in themes/", "theme = \"mine\", for themes/mine/"));
    }
    let folder = format!("themes/{name}");
    let reason = match reach::admit(root, &folder) {
        Ok(real) if name == "default" || real.is_dir() => return Ok(name.to_owned()),
        Ok(_) => "does not exist",
        Err(reason) => reason,
    };
    let help = "put the theme's files in that folder, or remove this key to use the built-in theme";
    Err(refuse_at(&entry.value.span, format!("the folder `{folder}` {reason}"), help))
}

fn math(reader: &mut Reader, entry: &Entry) -> Read<()> {
    if entry.key.value != "macros" {
        return Err(unknown_key(entry, ["macros"]));
    }
    let example = r"macros = { R = '\mathbb{R}' }";
    each(reader, table(entry).map_err(|_| refuse(entry, "a table", example))?, tex_macro);
    Ok(())
}

fn tex_macro(reader: &mut Reader, entry: &Entry) -> Read<()> {
    let name = entry.key.value.strip_prefix('\\').unwrap_or(&entry.key.value);
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic());
    if name.contains(char::is_control) || !(is_word || name.chars().count() == 1) {
        let help =
            r"write letters alone, such as `norm` for `\norm`; `#1` in the definition gives it an argument";
        return Err(refuse_at(&entry.key.span, "this is not the name of a TeX command", help));
    }
    // MathJax writes `[definition, number of arguments]`.
    let definition = match entry.value.items() {
        [definition] | [definition, _] => Entry { key: entry.key.clone(), value: definition.clone() },
        _ => entry.clone(),
    };
    reader.config.macros.insert(format!("\\{name}"), tex(&definition)?);
    Ok(())
}

/// In "double quotes", TOML reads the `\t` of `\text` as a tab, and the `\f` of `\frac` as a form feed.
fn tex(entry: &Entry) -> Read<String> {
    let tex = text(entry)?;
    match &entry.value.kind {
        Kind::Quoted(raw) if raw.contains(|c: char| c.is_control() && c != '\n') || raw.starts_with('\n') => {
            Err(refuse(entry, "in 'single quotes', where a backslash stays a backslash", r"half = '\frac12'"))
        }
        _ => Ok(tex.to_owned()),
    }
}

fn verify(reader: &mut Reader, entry: &Entry) -> Read<()> {
    if entry.key.value != "allow" {
        return Err(unknown_key(entry, ["allow"]));
    }
    for (name, span) in texts(entry)? {
        let code = reader.attempt(|_| warning_code(name, span));
        reader.config.allow.extend(code);
    }
    Ok(())
}

fn warning_code(name: &str, span: &Span) -> Read<Code> {
    let is_warning = |code: &&Code| code.severity() == Severity::Warning;
    match Code::ALL.iter().find(|code| code.name() == name) {
        Some(code) if is_warning(&code) => Ok(*code),
        Some(_) => Err(refuse_at(
            span,
            format!("`{name}` is an error, and only warnings can be allowed"),
            "remove it",
        )),
        None => {
            Err(Diagnostic::new(Code::BadConfig, span.clone(), format!("no warning has the code `{name}`"))
                .suggest(nearest(name, Code::ALL.iter().filter(is_warning).map(|code| code.name()))))
        }
    }
}

fn language(reader: &mut Reader, entry: &Entry) -> Read<()> {
    let example = format!("a `[languages.{}]` line with keys below it", entry.key.value);
    // Each key is tried alone first, so that every mistake is told on its own line.
    each(reader, table(entry).map_err(|_| refuse(entry, "a table", &example))?, language_key);
    let keys = serde_json::from_value(entry.value.to_json()).unwrap_or_default();
    let name = canonical_language(&entry.key.value);
    match reader.config.languages.insert(name.clone(), keys) {
        Some(_) => Err(refuse_at(&entry.key.span, format!("`{name}` has two tables"), "merge them")),
        None => Ok(()),
    }
}

fn language_key(_: &mut Reader, entry: &Entry) -> Read<()> {
    let key = &entry.key.value;
    let known = json!(LanguageKeys::default());
    if known.get(key).is_none() {
        return Err(unknown_key(
            entry,
            known.as_object().into_iter().flat_map(|keys| keys.keys()).map(String::as_str),
        ));
    }
    serde_json::from_value::<LanguageKeys>(json!({ key: entry.value.to_json() })).map(drop).map_err(|error| {
        refuse_at(
            &entry.value.span,
            format!("`{key}`: {error}"),
            "the manual's page on the judge describes these keys",
        )
    })
}
