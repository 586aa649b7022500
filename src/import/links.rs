//! What the target of a `[[link]]` means.

use rustc_hash::FxHashMap;

use super::title::{Namespaces, Title, tidy};
use super::wikitext::Target;
use crate::markdown;
use crate::scaffold::Shelf;
use crate::site::url;

/// Ends a loop of redirects.
const MAX_REDIRECTS: usize = 8;

/// The prefixes for other sites that a new wiki knows, and that notes use.
const OTHER_WIKIS: &[(&str, &str)] = &[
    ("w", "https://en.wikipedia.org/wiki/"),
    ("wikipedia", "https://en.wikipedia.org/wiki/"),
    ("wiktionary", "https://en.wiktionary.org/wiki/"),
    ("wikibooks", "https://en.wikibooks.org/wiki/"),
    ("commons", "https://commons.wikimedia.org/wiki/"),
    ("mw", "https://www.mediawiki.org/wiki/"),
];

pub struct Links<'a> {
    pub namespaces: Namespaces,
    /// Each imported page's note, within the content folder.
    pub notes: FxHashMap<Title, String>,
    pub redirects: FxHashMap<Title, Onward>,
    pub shelf: &'a Shelf<'a>,
}

/// A page, and perhaps a section of it.
pub struct Onward {
    pub title: Title,
    section: String,
}

impl Onward {
    /// `/Child` and `../Sibling` start at the page `from`.
    pub fn of(link: &str, from: &Title, namespaces: &Namespaces) -> Self {
        let link = url::decode(link.trim());
        let (name, section) = link.split_once('#').unwrap_or((&link, ""));
        let title = if name.is_empty() || name.starts_with('/') || name.starts_with("../") {
            Title { name: crate::paths::normalize(&format!("{}/{}", from.name, tidy(name))), ..from.clone() }
        } else {
            namespaces.title(name)
        };
        Self { title, section: tidy(section) }
    }
}

impl Links<'_> {
    /// Where a chain of redirects ends, if `title` starts one.
    pub fn follow(&self, title: &Title) -> Option<&Onward> {
        let chain =
            std::iter::successors(self.redirects.get(title), |onward| self.redirects.get(&onward.title));
        chain.take(MAX_REDIRECTS).last()
    }

    /// `link` stands on the page `from`, whose note is `note`.
    pub fn resolve(&self, link: &str, from: &Title, note: &str) -> Target {
        let Onward { title, section } = Onward::of(link, from, &self.namespaces);
        let is_plain_link = link.trim_start().starts_with(':');
        match &*title.namespace {
            _ if title.name.is_empty() || link.trim().is_empty() => Target::Text,
            "Category" if !is_plain_link => Target::Category(title.name),
            "File" | "Media" => {
                let name = format!(
                    "files/{}",
                    title.name.replace([' ', '/', '\\', ':'], "_").trim_start_matches('.')
                );
                let embedded = title.namespace == "File" && !is_plain_link;
                let url = url::relative(note, &url::encode(&name));
                Target::File { url, place: self.shelf.path(&name).to_string(), embedded }
            }
            "Special" => Target::Generated,
            _ => self.page(link, &title, &section, note),
        }
    }

    fn page(&self, link: &str, title: &Title, section: &str, note: &str) -> Target {
        let onward = self.follow(title);
        let title = onward.map_or(title, |onward| &onward.title);
        let section = onward.filter(|_| section.is_empty()).map_or(section, |onward| &onward.section);
        let anchor = if section.is_empty() { String::new() } else { format!("#{}", markdown::slug(section)) };
        let earlier = || [".md", "/index.md"].iter().find_map(|end| self.shelf.holder(&(title.stem() + end)));
        match self.notes.get(title).map(String::as_str).or_else(earlier) {
            Some(name) if name == note && !anchor.is_empty() => Target::Url(anchor),
            Some(name) => Target::Url(url::relative(note, name) + &anchor),
            None if title.is_machinery() || title.namespace == "Category" => Target::Generated,
            None if is_array(link) => Target::Text,
            None => other_wiki(link).map_or_else(
                || Target::Missing(url::relative(note, &format!("{}.md", title.stem()))),
                Target::Url,
            ),
        }
    }
}

fn other_wiki(link: &str) -> Option<String> {
    let (prefix, page) = link.trim().trim_start_matches(':').split_once(':')?;
    let (_, base) = OTHER_WIKIS.iter().find(|(known, _)| known.eq_ignore_ascii_case(prefix))?;
    Some(format!("{base}{}", page.trim().replace(' ', "_").replace('?', "%3F")))
}

/// Such as `[[0]]`, `[[1, 2]]`, `[[x, y]]` or `[["a"]]`.
fn is_array(link: &str) -> bool {
    let is_element =
        |element: &str| element.chars().filter(|c| c.is_alphabetic()).count() <= 1 && element.is_ascii();
    !link.contains(char::is_alphabetic)
        || link.starts_with(['"', '\''])
        || link.contains(',') && link.split(',').all(is_element)
}
