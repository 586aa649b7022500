//! The variables that templates see. `docs/themes.md` lists them for users.
//!
//! A field that ends in `html` is safe HTML, and every other string is text.
//! A `url` is ready to use from the page at hand.

use serde::Serialize;

use crate::site::Tally;

/// `site`
#[derive(Serialize)]
pub struct SiteContext<'a> {
    pub title: &'a str,
    pub description: Option<&'a str>,
    pub language: &'a str,
    pub base_url: Option<&'a str>,
    /// Changes when the theme's files do. Add it to their URLs as `?v=`.
    pub theme_version: String,
    /// From the site root: put `page.root` before each.
    pub paths: WikiPaths,
    pub extra: &'a serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Default, Serialize)]
pub struct WikiPaths {
    pub home: String,
    pub contents: String,
    pub all_pages: String,
    pub verification: String,
    /// Absent when no note has a tag.
    pub tags: Option<String>,
    /// Absent when no note has a date.
    pub recent_changes: Option<String>,
    /// Absent without `base_url`.
    pub feed: Option<String>,
}

/// `page`, in every template.
#[derive(Default, Serialize)]
pub struct PageContext {
    /// `note`, `home`, `folder`, `contents`, `all-pages`, `tags`, `tag`, `recent-changes`, `verification` or `404`.
    pub kind: &'static str,
    pub title: String,
    pub title_html: String,
    pub description: Option<String>,
    /// Leads from this page to the site root: empty, or ends with `/`.
    pub root: String,
    /// This page's URL from the site root, as the navigation script knows it.
    pub path: String,
    pub canonical: Option<String>,
    /// Whether KaTeX's stylesheet is needed.
    pub has_math: bool,
    /// The folders or sections around the page, outermost first, without the home page.
    pub breadcrumbs: Vec<Entry>,
}

/// `note`, in `note.html`.
#[derive(Default, Serialize)]
pub struct NoteContext {
    /// A whole `<h1>`.
    pub heading_html: String,
    pub body_html: String,
    pub toc: Vec<TocEntry>,
    pub author: Option<String>,
    /// `YYYY-MM-DD`
    pub date: Option<String>,
    pub updated: Option<String>,
    pub tags: Vec<Entry>,
    /// The `source` of the note and of its problems. One that is no URL has no `url`.
    pub sources: Vec<Entry>,
    pub edit_url: Option<String>,
    pub previous: Option<Entry>,
    pub next: Option<Entry>,
    pub backlinks: Vec<Entry>,
    /// How many more notes link here than `backlinks` lists.
    pub more_backlinks: usize,
    pub tally: Tally,
    /// Only ever true in `watch`.
    pub private: bool,
    /// Front matter keys that algonotes does not know.
    pub extra: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Serialize)]
pub struct TocEntry {
    /// 0 for the page's outermost headings, 1 for those inside them, and so on.
    pub depth: u8,
    pub id: String,
    pub label_html: String,
}

/// A link or a row of a list. The wiki's own pages get theirs as `entries`.
#[derive(Clone, Default, Serialize)]
pub struct Entry {
    pub label_html: String,
    pub url: Option<String>,
    pub description: Option<String>,
    /// When it last changed, as `YYYY-MM-DD`.
    pub date: Option<String>,
    /// How many notes a folder or a tag holds.
    pub count: Option<usize>,
    /// On the verification page.
    pub tally: Option<Tally>,
    /// On the contents page and the home page.
    pub children: Vec<Entry>,
}
