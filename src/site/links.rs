//! Resolves and checks one reference.

use serde::Serialize;

use super::routes::{Routes, Target};
use super::{Page, url};
use crate::config::Config;
use crate::diagnostic::{self, Code, Diagnostic};
use crate::markdown::{self, Reference, ReferenceKind};
use crate::paths::{self, SourcePath};
use crate::source::{Found, STATIC_FOLDER};

/// With more anchors than this, seeking the nearest for each broken link would cost too much.
const MAX_ANCHORS_TO_SUGGEST_FROM: usize = 300;

/// Where a reference in a note leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Link {
    /// Ready to use from the note's page.
    To(String),
    /// To nothing that the site holds. Kept as written.
    Broken(String),
    /// To something private. The page must not say where.
    Withheld,
}

pub struct Resolver<'a> {
    pub config: &'a Config,
    pub routes: &'a Routes,
    pub pages: &'a [Page<'a>],
    pub attachments: &'a [Found],
    /// Links to private things work in the author's preview, and are still warned of.
    pub shows_private: bool,
}

/// The note that refers. The navigation in `mkdocs.yml` refers from the root.
#[derive(Clone, Copy, Default)]
pub struct Origin<'a> {
    pub page: Option<usize>,
    pub name: &'a str,
    pub path: &'a str,
    pub url: &'a str,
    pub private: bool,
}

pub struct Resolved {
    pub link: Link,
    pub target: Option<Target>,
    pub diagnostic: Option<Diagnostic>,
}

impl Resolver<'_> {
    pub fn resolve(&self, reference: &Reference, from: Origin) -> Resolved {
        let written = reference.target.trim();
        let by_name = matches!(reference.kind, ReferenceKind::WikiLink | ReferenceKind::WikiImage);
        if !by_name && url::is_external(written) {
            return Resolved { link: Link::To(written.to_owned()), target: None, diagnostic: None };
        }
        let (path, fragment) = written.split_once('#').unwrap_or((written, ""));
        let (path, query) = path.split_once('?').filter(|_| !by_name).unwrap_or((path, ""));
        // docsify writes an anchor as `?id=`.
        let (query, fragment) = query.strip_prefix("id=").map_or((query, fragment), |anchor| ("", anchor));
        let found = if path.is_empty() {
            from.page.map(Target::Page).map(|target| (target, fragment))
        } else {
            // `#` and `?` may be part of a file's name, as in `C#.md`.
            let whole = || (path != written).then(|| self.find(written, reference, from)).flatten();
            self.find(path, reference, from).map(|target| (target, fragment)).or_else(|| Some((whole()?, "")))
        };
        let Some((target, fragment)) = found else { return self.broken(reference, path, from) };

        let warn = |code, message: String| Diagnostic::new(code, reference.span.clone(), message);
        let (url, is_private) = match &target {
            Target::Page(page) => (Some(self.pages[*page].url.clone()), self.pages[*page].private),
            Target::Attachment(file) => {
                (Some(url::encode(&self.attachments[*file].name)), self.attachments[*file].private)
            }
            Target::Fixed(url) => (Some(url.clone()), false),
            Target::LeftOut => (None, true),
        };
        let mut diagnostic = (is_private && !from.private).then(|| {
            warn(
                Code::PrivateLink,
                "this leads to something private, so the published page has no link here".into(),
            )
            .help("remove the link, or publish what it leads to")
        });
        let Some(url) = url.filter(|_| !is_private || self.shows_private) else {
            return Resolved { link: Link::Withheld, target: None, diagnostic };
        };
        let mut href = if path.is_empty() && !fragment.is_empty() {
            String::new()
        } else {
            url::relative(from.url, &url)
        };
        if !query.is_empty() {
            href = format!("{href}?{query}");
        }
        match &target {
            _ if fragment.is_empty() => {}
            Target::Page(page) if diagnostic.is_none() => {
                let (anchor, fault) = self.anchor(&self.pages[*page], fragment, reference);
                href = format!("{href}#{anchor}");
                diagnostic = fault;
            }
            _ => href = format!("{href}#{fragment}"),
        }
        Resolved { link: Link::To(href), target: Some(target), diagnostic }
    }

    fn find(&self, path: &str, reference: &Reference, from: Origin) -> Option<Target> {
        let at = |path: &str| self.candidates(path, reference, from).find_map(|path| self.routes.at(&path));
        match reference.kind {
            ReferenceKind::WikiLink | ReferenceKind::WikiImage => {
                self.routes.named(path, from.name).or_else(|| at(path.trim()))
            }
            _ => {
                at(&url::decode(path).replace('\\', "/")).or_else(|| path.contains('%').then(|| at(path))?)
            }
        }
        .cloned()
    }

    /// The places that other tools would look, most likely first.
    fn candidates(&self, path: &str, reference: &Reference, from: Origin) -> impl Iterator<Item = String> {
        let content = &self.config.content;
        let rest = path.trim_start_matches('/');
        let under = |folder: &str| paths::normalize(format!("{folder}/{rest}").trim_start_matches('/'));
        let published = |path: SourcePath| {
            path.within(content).or_else(|| path.within(&SourcePath::new(STATIC_FOLDER))).map(str::to_owned)
        };
        let places = if path.starts_with('/') {
            let base = self.config.base_url.as_deref().and_then(url::path_of).unwrap_or("/");
            [
                Some(under("")),
                path.strip_prefix(base).map(paths::normalize),
                published(SourcePath::new(rest)),
                None,
            ]
        } else {
            [
                Some(under(paths::parent(from.name))),
                // MkDocs leaves HTML alone, so its links start at the page and not at the note.
                Some(under(paths::parent(from.path))),
                published(reference.span.file.parent().join(path)),
                Some(under("")),
            ]
        };
        places.into_iter().flatten()
    }

    fn anchor(&self, page: &Page, fragment: &str, reference: &Reference) -> (String, Option<Diagnostic>) {
        let wanted = url::decode(fragment);
        // Obsidian names a heading by its words, after those of the headings above it.
        let words = wanted.rsplit('#').next().unwrap_or_default().trim();
        let is_known = |anchor: &str| page.outline.has_anchor(anchor);
        if is_known(&wanted) || wanted == "top" || wanted.starts_with(":~:") {
            return (fragment.replace(' ', "%20"), None);
        }
        let spellings = [markdown::slug(words), markdown::slug(&words.replace('_', " "))];
        if let Some(anchor) = spellings.iter().find(|anchor| is_known(anchor)) {
            return (url::encode(anchor), None);
        }
        let anchors = &page.outline.anchors;
        let candidates =
            anchors.iter().map(String::as_str).filter(|_| anchors.len() <= MAX_ANCHORS_TO_SUGGEST_FROM);
        let nearest = diagnostic::nearest(&wanted, candidates).map(|anchor| format!("#{anchor}"));
        let fault = Diagnostic::new(
            Code::BrokenAnchor,
            reference.span.clone(),
            format!("`{}` has no anchor `#{wanted}`", page.name),
        );
        (url::encode(&wanted), Some(fault.help("link to one of its headings").suggest(nearest.as_deref())))
    }

    fn broken(&self, reference: &Reference, path: &str, from: Origin) -> Resolved {
        let path = url::decode(path);
        let (code, what, by_name) = match reference.kind {
            ReferenceKind::Link => (Code::BrokenLink, "page or file at", false),
            ReferenceKind::WikiLink => (Code::BrokenLink, "note named", true),
            ReferenceKind::Image => (Code::BrokenImage, "file at", false),
            ReferenceKind::WikiImage => (Code::BrokenImage, "file named", true),
        };
        let namesake = self.routes.namesake(&path).map(|found| url::relative(from.name, found));
        let diagnostic =
            Diagnostic::new(code, reference.span.clone(), format!("the site has no {what} `{path}`"))
                .help("correct the name, or add the file to the content folder")
                .suggest(namesake.as_deref());
        // A name such as `javascript:x` must not become a URL with that scheme.
        let written = if by_name { url::encode(&reference.target) } else { reference.target.clone() };
        Resolved { link: Link::Broken(written), target: None, diagnostic: Some(diagnostic) }
    }
}
