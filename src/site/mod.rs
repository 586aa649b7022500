//! The notes together: URLs, links, navigation, tags and privacy.

mod assemble;
pub mod folders;
mod layout;
mod links;
pub mod nav;
mod outline;
mod routes;
pub mod summary;
mod tags;
mod tally;
pub mod url;

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::paths::SourcePath;
use crate::source::Found;
use crate::source::history::Dates;
pub use assemble::{Member, Parts};
pub use layout::{Place, Redirect};
pub use links::Link;
pub use outline::{Label, Outline};
pub use tags::Tags;
pub use tally::Tally;

/// Who the site is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Private notes have no page, and nothing else knows more of them than that links to them must go.
    Public,
    Author,
}

pub struct Site<'a> {
    pub config: &'a Config,
    pub pages: Vec<Page<'a>>,
    pub root: folders::Folder<'a>,
    pub nav: Vec<nav::Item>,
    /// The notes that a written navigation leaves out, as their folders arrange them.
    pub unlisted: Vec<nav::Item>,
    pub tags: Tags,
    pub redirects: Vec<Redirect>,
    pub wiki: WikiPlaces,
    /// Static files, and the attachments that some page refers to.
    pub copies: Vec<&'a Found>,
    pub diagnostics: Vec<Diagnostic>,
}

/// One note that has a page.
pub struct Page<'a> {
    /// Its index among the members that the site was assembled from.
    pub member: usize,
    pub source: &'a SourcePath,
    /// Its path within the content folder.
    pub name: &'a str,
    pub outline: &'a Outline,
    pub private: bool,
    /// Its path in the output folder.
    pub path: String,
    /// From the site root.
    pub url: String,
    pub title: Label,
    pub dates: Dates,
    /// One for each of the outline's references.
    pub links: Vec<Link>,
    pub backlinks: Vec<usize>,
    /// The folders or sections around it, each with its URL from the site root.
    pub breadcrumbs: Vec<(Label, Option<String>)>,
    pub previous: Option<usize>,
    pub next: Option<usize>,
    /// About its links.
    pub diagnostics: Vec<Diagnostic>,
}

/// The wiki's own pages. One that is `None` is not needed, or the user has a file there.
pub struct WikiPlaces {
    pub contents: Place,
    pub all_pages: Place,
    pub verification: Place,
    pub tags: Option<Place>,
    pub recent_changes: Option<Place>,
    pub not_found: Option<Place>,
    pub feed: Option<Place>,
    pub sitemap: Option<Place>,
}
