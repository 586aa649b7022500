//! Settings as they are gathered, with the kinds of value that both config formats have.

use std::path::Path;
use std::sync::Arc;

use super::data::{Entry, Kind, Value};
use super::{Config, Overrides, Patterns, reach};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::paths::{SourcePath, slashed};
use crate::text::read_text;

const MAX_CONFIG_BYTES: u64 = 4 << 20;

pub type Read<T> = Result<T, Diagnostic>;

/// A folder, and the setting that named it unless it is a default.
pub struct Folder {
    pub path: SourcePath,
    span: Option<Span>,
}

impl Folder {
    pub fn by_default(path: &str) -> Self {
        Self { path: SourcePath::new(path), span: None }
    }

    pub fn named(entry: &Entry) -> Read<Self> {
        let path = SourcePath::new(&text(entry)?.replace('\\', "/"));
        Ok(Self { path, span: Some(entry.value.span.clone()) })
    }

    fn refusal(&self, role: &str, reason: &str) -> Diagnostic {
        let span = self.span.clone().unwrap_or_else(|| Span::file(&self.path));
        let code = if self.span.is_some() { Code::BadConfig } else { Code::UnreadableFile };
        Diagnostic::new(code, span, format!("the {role} folder {reason}")).help(format!(
            "only the command line may choose such a place; if you mean it, pass `--{role} {}`",
            self.path
        ))
    }
}

pub struct Reader<'a> {
    pub config: Config,
    pub content: Folder,
    pub output: Folder,
    overrides: &'a Overrides,
    mistakes: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    pub fn new(root: &Path, overrides: &'a Overrides) -> Self {
        let config = Config {
            root: root.to_owned(),
            title: "Notes".into(),
            language: "en".into(),
            theme: "default".into(),
            ..Config::default()
        };
        let (content, output) = (Folder::by_default("content"), Folder::by_default("output"));
        Self { config, content, output, overrides, mistakes: Vec::new() }
    }

    /// Keeps a mistake for the end, so that all are told at once.
    pub fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Read<T>) -> Option<T> {
        step(self).map_err(|mistake| self.mistakes.push(mistake)).ok()
    }

    pub fn file(&mut self, path: &SourcePath) -> Read<Arc<str>> {
        let on_disk = reach::admit(&self.config.root, path.as_str()).map_err(|reason| {
            Diagnostic::new(Code::UnreadableFile, Span::file(path), format!("this file {reason}"))
                .help("put the file itself here, in place of the link")
        })?;
        self.config.files.push(path.clone());
        read_text(&on_disk, path, MAX_CONFIG_BYTES)
    }

    pub fn finish(mut self) -> Result<Config, Vec<Diagnostic>> {
        self.attempt(Self::settle_content);
        self.attempt(Self::settle_output);
        self.mistakes.sort();
        if self.mistakes.is_empty() { Ok(self.config) } else { Err(self.mistakes) }
    }

    fn settle_content(&mut self) -> Read<()> {
        let root = &self.config.root;
        let path = match &self.overrides.content {
            Some(path) => path.as_path(),
            None => {
                let admitted = reach::admit(root, self.content.path.as_str());
                admitted.map_err(|reason| self.content.refusal("content", reason))?;
                Path::new(self.content.path.as_str())
            }
        };
        // Messages name a note from the root, however the folder was spelled.
        let is_roundabout = path.has_root() || path.iter().any(|part| part == "..");
        let real = is_roundabout.then(|| crate::paths::real_place(&root.join(path)));
        let path = real.as_ref().and_then(|real| real.strip_prefix(root).ok()).unwrap_or(path);
        let name = slashed(path).ok_or_else(|| {
            refuse_at(
                &Span::file(&self.content.path),
                "the content folder's name is not Unicode",
                "rename it",
            )
        })?;
        self.config.content = SourcePath::new(&name);
        Ok(())
    }

    fn settle_output(&mut self) -> Read<()> {
        let root = &self.config.root;
        self.config.output = match &self.overrides.output {
            Some(path) => root.join(path),
            None => {
                let admitted = reach::admit(root, self.output.path.as_str());
                admitted.map_err(|reason| self.output.refusal("output", reason))?;
                root.join(self.output.path.as_str())
            }
        };
        Ok(())
    }
}

pub fn refuse_at(span: &Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadConfig, span.clone(), message).help(help)
}

/// The message leaves the value out: the source line shows it, unless it came from the environment.
pub fn refuse(entry: &Entry, wanted: &str, example: &str) -> Diagnostic {
    let message = format!("`{}` must be {wanted}", entry.key.value);
    refuse_at(&entry.value.span, message, format!("for example: {example}"))
}

pub fn text(entry: &Entry) -> Read<&str> {
    entry.value.text().ok_or_else(|| refuse(entry, "one text", "\"two words\""))
}

pub fn optional_text(entry: &Entry) -> Read<Option<String>> {
    Ok(Some(text(entry)?.to_owned()).filter(|text| !text.is_empty()))
}

pub fn table(entry: &Entry) -> Read<&[Entry]> {
    match &entry.value.kind {
        Kind::Map(entries) => Ok(entries),
        _ => Err(refuse(entry, "a table", &format!("a `[{}]` line with keys below it", entry.key.value))),
    }
}

/// Each text of a list, or the one text that stands in its place.
pub fn texts(entry: &Entry) -> Read<Vec<(&str, &Span)>> {
    let items = entry.value.items().iter().map(|item| Some((item.text()?, &item.span)));
    items.collect::<Option<_>>().ok_or_else(|| refuse(entry, "a list of texts", "[\"one\", \"two\"]"))
}

pub fn extra(value: &Value) -> serde_json::Map<String, serde_json::Value> {
    value.entries().iter().map(|entry| (entry.key.value.clone(), entry.value.to_json())).collect()
}

pub fn language(entry: &Entry) -> Read<String> {
    let tag = text(entry)?.replace('_', "-");
    let is_tag =
        tag.split('-').all(|part| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric()));
    is_tag.then_some(tag).ok_or_else(|| refuse(entry, "a language tag", "\"en\" or \"pt-BR\""))
}

/// An http(s) URL with no password in it. Nothing if the value is empty.
pub fn web_url(entry: &Entry) -> Read<Option<String>> {
    let Some(url) = optional_text(entry)? else { return Ok(None) };
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let scheme = scheme.to_ascii_lowercase();
    let host = rest.split('/').next().unwrap_or_default();
    let is_fit = matches!(scheme.as_str(), "http" | "https")
        && !host.is_empty()
        && !host.contains(['@', ' '])
        && !rest.contains(|c: char| c.is_control() || "\"<>\\".contains(c));
    let url = is_fit.then(|| format!("{scheme}://{}", rest.replace(' ', "%20")));
    url.map(Some)
        .ok_or_else(|| refuse(entry, "an http(s) URL with no user name", "\"https://example.org/notes/\""))
}

pub fn base_url(entry: &Entry) -> Read<Option<String>> {
    match web_url(entry)? {
        Some(url) if url.contains(['?', '#']) => {
            Err(refuse(entry, "a URL with no `?` or `#`", "\"https://example.org/notes/\""))
        }
        url => Ok(url.map(|url| format!("{}/", url.trim_end_matches('/')))),
    }
}

pub fn with_path_placeholder(url: String) -> String {
    match () {
        () if url.contains("{path}") => url,
        () if url.ends_with(['/', '=']) => url + "{path}",
        () => url + "/{path}",
    }
}

/// The entry's patterns, after those in `first`.
pub fn patterns(first: &[&str], entry: &Entry) -> Read<Patterns> {
    let written = texts(entry)?;
    let lines = first.iter().copied().chain(written.iter().flat_map(|(text, _)| text.lines()));
    Patterns::new(lines).map_err(|error| {
        refuse_at(&entry.value.span, error.to_string(), "write each pattern as in a .gitignore file")
    })
}
