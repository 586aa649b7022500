//! Gives each output path to one owner: notes first, then static files, aliases, and our own pages.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Page, url};
use crate::config::UrlStyle;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::paths::{self, SourcePath};

/// Most file systems refuse a longer name.
const MAX_NAME_BYTES: usize = 255;

pub struct Layout {
    pub style: UrlStyle,
    /// By folded path: the path, and the file that it comes from.
    owners: FxHashMap<String, (String, Option<SourcePath>)>,
}

/// A page that leads from an alias to a note.
pub struct Redirect {
    pub path: String,
    pub page: usize,
}

/// Where one of our own pages goes.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Place {
    pub path: String,
    pub url: String,
}

impl Layout {
    pub fn new(style: UrlStyle) -> Self {
        Self { style, owners: FxHashMap::default() }
    }

    /// Gives `path` to one of the user's files.
    pub fn claim(&mut self, path: &str, source: &SourcePath, diagnostics: &mut Vec<Diagnostic>) {
        let span = Span::file(source);
        if paths::file_name(path).len() > MAX_NAME_BYTES {
            let message = format!("this page's file name would pass the limit of {MAX_NAME_BYTES} bytes");
            diagnostics.push(
                Diagnostic::new(Code::OverLimit, span.clone(), message).help("shorten the note's name"),
            );
        }
        let (taken, owner) =
            self.owners.entry(url::folded(path)).or_insert_with(|| (path.into(), Some(source.clone())));
        let Some(owner) = owner.as_ref().filter(|owner| *owner != source) else { return };
        let diagnostic = if taken == path {
            Diagnostic::new(Code::DuplicateUrl, span, format!("this file and `{owner}` both become `{path}`"))
        } else {
            let message =
                format!("`{path}` differs from `{taken}`, made from `{owner}`, only in letter case");
            Diagnostic::new(Code::CaseClash, span, message + ", so they are one file on macOS and Windows")
        };
        diagnostics.push(diagnostic.help("rename one of them"));
    }

    /// Takes `path` for a page of our own, unless the user has it.
    pub fn reserve(&mut self, path: String) -> Option<Place> {
        let folded = url::folded(&path);
        if self.owners.contains_key(&folded) {
            return None;
        }
        self.owners.insert(folded, (path.clone(), None));
        Some(Place { url: url::of_path(&path, self.style), path })
    }

    /// Takes the page of `stem`, or of the first of `stem-2`, `stem-3`… that is free.
    pub fn reserve_like(&mut self, stem: &str) -> Place {
        let mut name = format!("{stem}.md");
        for number in 2.. {
            if let Some(place) = self.reserve(url::page_path(&name, self.style)) {
                return place;
            }
            name = format!("{stem}-{number}.md");
        }
        unreachable!("only finitely many paths are taken")
    }

    pub fn redirects(&mut self, pages: &[Page], diagnostics: &mut Vec<Diagnostic>) -> Vec<Redirect> {
        let mut redirects = Vec::new();
        for (index, page) in pages.iter().enumerate() {
            for alias in &page.outline.aliases {
                match self.claim_alias(alias, page) {
                    Ok(path) => redirects.extend(path.map(|path| Redirect { path, page: index })),
                    Err(diagnostic) => diagnostics.push(diagnostic),
                }
            }
        }
        redirects
    }

    /// `None` where the note already answers at that path.
    fn claim_alias(&mut self, alias: &Spanned<String>, page: &Page) -> Result<Option<String>, Diagnostic> {
        let fault = |code, reason: &str| {
            Diagnostic::new(code, alias.span.clone(), format!("the alias `{}` {reason}", alias.value))
        };
        let path = alias_path(&alias.value, page.name, self.style).ok_or_else(|| {
            fault(Code::BadAlias, "names no place inside the site")
                .help("write a name, or a path such as `old/page.html`")
        })?;
        let folded = url::folded(&path);
        match self.owners.get(&folded) {
            Some((_, Some(owner))) if owner != page.source => {
                Err(fault(Code::DuplicateAlias, &format!("is already taken by `{owner}`"))
                    .help("remove or change one of them"))
            }
            Some(_) => Ok(None),
            None => {
                self.owners.insert(folded, (path.clone(), Some(page.source.clone())));
                // Windows has no such file names. The alias still serves wiki links there.
                Ok(Some(path)
                    .filter(|path| !cfg!(windows) || !path.contains([':', '*', '?', '"', '<', '>', '|'])))
            }
        }
    }
}

fn alias_path(alias: &str, note: &str, style: UrlStyle) -> Option<String> {
    let alias = url::decode(if url::is_web(alias) { url::path_of(alias)? } else { alias.trim() });
    let from_note = alias.starts_with("./") || alias.starts_with("../");
    let folder = if from_note { paths::parent(note) } else { "" };
    let name = paths::normalize(format!("{folder}/{alias}").trim_start_matches('/'));
    let path = match name.rsplit_once('.').map(|(_, extension)| extension) {
        _ if alias.ends_with('/') => url::index_path(&name),
        Some("html" | "htm") => name,
        Some("md" | "markdown") => url::page_path(&name, style),
        _ => url::page_path(&format!("{name}.md"), style),
    };
    let is_fine = |part: &str| {
        !part.starts_with('.')
            && part.len() <= MAX_NAME_BYTES
            && !part.contains(|c: char| c == '\\' || c.is_control())
    };
    path.split('/').all(is_fine).then_some(path)
}
