//! The pages that the wiki makes for itself: folders, tags, contents and the like.

use serde::Serialize;

use super::context::{Entry, PageContext};
use super::pages::{entries_have_math, entry, link_to, page_context};
use super::templates::Templates;
use crate::diagnostic::Diagnostic;
use crate::paths;
use crate::site::folders::{self, Folder};
use crate::site::nav::Item;
use crate::site::{Label, Page, Place, Site, Tally};

const MAX_RECENT_CHANGES: usize = 100;
/// The home page lists this many entries, each with this many of its own. The contents page has the rest.
const HOME_ENTRIES: usize = 60;
const HOME_CHILDREN: usize = 6;

/// All that the page depends on but the theme. Its hash keys the page in the cache.
#[derive(Serialize)]
pub struct WikiPage<'a> {
    pub place: &'a Place,
    template: &'static str,
    page: PageContext,
    entries: Vec<Entry>,
    total: Option<Tally>,
}

/// A page that is yet to be worked out, so that the work can be spread over threads.
pub type Plan<'a> = Box<dyn Fn() -> WikiPage<'a> + Send + Sync + 'a>;

/// `tallies` has one for each of the site's pages.
pub fn plans<'a>(site: &'a Site, tallies: &'a [Tally]) -> Vec<Plan<'a>> {
    let wiki = &site.wiki;
    let mut plans: Vec<Plan> = vec![
        Box::new(|| contents(site)),
        Box::new(|| all_pages(site)),
        Box::new(|| verification(site, tallies)),
    ];
    for folder in site.root.all() {
        if let Some(place) = &folder.listing {
            plans.push(Box::new(move || {
                if folder.name.is_empty() { home(site, place) } else { listing(site, folder, place) }
            }));
        }
    }
    if let Some(index) = &wiki.tags {
        plans.push(Box::new(move || tag_index(site, index)));
        for tag in site.tags.values() {
            plans.push(Box::new(move || {
                let entries =
                    by_title(tag.pages.iter().map(|page| &site.pages[*page]), &tag.place, described);
                let mut page = WikiPage::new(site, "tag", &tag.place, &tag.name, entries);
                page.page.breadcrumbs.push(entry(&tag.place.url, &Label::plain("Tags"), Some(&index.url)));
                page
            }));
        }
    }
    if let Some(place) = &wiki.recent_changes {
        plans.push(Box::new(move || {
            let entries = newest_first(site).take(MAX_RECENT_CHANGES).map(|page| described(&place.url, page));
            WikiPage::new(site, "recent-changes", place, "Recent changes", entries.collect())
        }));
    }
    if let Some(place) = &wiki.not_found {
        plans.push(Box::new(move || WikiPage::new(site, "404", place, "Page not found", Vec::new())));
    }
    plans
}

impl<'a> WikiPage<'a> {
    fn new(site: &Site, kind: &'static str, place: &'a Place, title: &str, entries: Vec<Entry>) -> Self {
        let template = match kind {
            "contents" => "contents.html",
            "verification" => "verification.html",
            "404" => "404.html",
            _ => "list.html",
        };
        let mut page = page_context(site, kind, &place.path, &Label::plain(title));
        page.has_math = entries_have_math(&entries);
        Self { place, template, page, entries, total: None }
    }

    pub fn render(&self, templates: &Templates) -> Result<Vec<u8>, Diagnostic> {
        let mut context = tera::Context::new();
        context.insert("page", &self.page);
        context.insert("entries", &self.entries);
        context.insert("total", &self.total);
        templates.render(self.template, &context, 8000 + 200 * self.entries.len())
    }
}

/// The notes that have a date.
pub fn newest_first<'a>(site: &'a Site) -> impl Iterator<Item = &'a Page<'a>> {
    let mut dated: Vec<&Page> = site.pages.iter().filter(|page| page.dates.changed.is_some()).collect();
    dated.sort_by(|a, b| b.dates.changed.cmp(&a.dates.changed));
    dated.into_iter()
}

fn described(from: &str, page: &Page) -> Entry {
    Entry {
        description: page.outline.description.clone(),
        date: page.dates.changed.as_ref().map(|date| date.day.clone()),
        ..link_to(from, page)
    }
}

fn by_title<'a>(
    pages: impl Iterator<Item = &'a Page<'a>>,
    place: &Place,
    row: fn(&str, &Page) -> Entry,
) -> Vec<Entry> {
    let mut pages: Vec<&Page> = pages.collect();
    pages.sort_by(|a, b| folders::natural(&a.title.text, &b.title.text));
    pages.into_iter().map(|page| row(&place.url, page)).collect()
}

/// An item as a link, with none of its children.
fn row(site: &Site, from: &str, item: &Item) -> Entry {
    let count = (!item.children.is_empty()).then(|| item.note_count());
    Entry { count, ..entry(from, item.label(&site.pages), item.url.as_deref()) }
}

fn described_row(site: &Site, from: &str, item: &Item) -> Entry {
    Entry {
        description: item.page.and_then(|page| site.pages[page].outline.description.clone()),
        ..row(site, from, item)
    }
}

fn contents<'a>(site: &'a Site) -> WikiPage<'a> {
    fn tree(site: &Site, from: &str, items: &[Item]) -> Vec<Entry> {
        items
            .iter()
            .map(|item| Entry { children: tree(site, from, &item.children), ..row(site, from, item) })
            .collect()
    }
    let place = &site.wiki.contents;
    let mut entries = tree(site, &place.url, &site.nav);
    if !site.unlisted.is_empty() {
        let others = Item {
            label: Some(Label::plain("Other pages")),
            url: None,
            page: None,
            children: site.unlisted.clone(),
        };
        entries.extend(tree(site, &place.url, &[others]));
    }
    WikiPage::new(site, "contents", place, "Contents", entries)
}

fn all_pages<'a>(site: &'a Site) -> WikiPage<'a> {
    let place = &site.wiki.all_pages;
    WikiPage::new(site, "all-pages", place, "All pages", by_title(site.pages.iter(), place, link_to))
}

fn verification<'a>(site: &'a Site, tallies: &[Tally]) -> WikiPage<'a> {
    let place = &site.wiki.verification;
    let mut rows: Vec<_> = site.pages.iter().zip(tallies).collect();
    rows.sort_by(|(a, _), (b, _)| folders::natural(&a.title.text, &b.title.text));
    let entries =
        rows.into_iter().map(|(page, tally)| Entry { tally: Some(*tally), ..link_to(&place.url, page) });
    WikiPage {
        total: Some(tallies.iter().copied().sum()),
        ..WikiPage::new(site, "verification", place, "Verification", entries.collect())
    }
}

fn home<'a>(site: &Site, place: &'a Place) -> WikiPage<'a> {
    let card = |item: &Item| Entry {
        children: item
            .children
            .iter()
            .take(HOME_CHILDREN)
            .map(|child| row(site, &place.url, child))
            .collect(),
        ..described_row(site, &place.url, item)
    };
    let mut entries: Vec<Entry> = site.nav.iter().take(HOME_ENTRIES).map(card).collect();
    if site.nav.len() > HOME_ENTRIES {
        let all = entry(&place.url, &Label::plain("All notes"), Some(&site.wiki.contents.url));
        entries.push(Entry { count: Some(site.pages.len()), ..all });
    }
    WikiPage::new(site, "home", place, &site.config.title, entries)
}

fn listing<'a>(site: &Site, folder: &Folder, place: &'a Place) -> WikiPage<'a> {
    let items = Item::of_folder(folder, &site.pages, &|_| true).map(|item| item.children).unwrap_or_default();
    let entries = items.iter().map(|item| described_row(site, &place.url, item)).collect();
    let mut page = WikiPage::new(site, "folder", place, paths::file_name(folder.name), entries);
    for outer in site.root.around(folder.name) {
        let item = Item::of_folder_alone(outer, &site.pages);
        page.page.breadcrumbs.push(row(site, &place.url, &item));
    }
    page.page.has_math |= entries_have_math(&page.page.breadcrumbs);
    page
}

fn tag_index<'a>(site: &Site, place: &'a Place) -> WikiPage<'a> {
    let entries = site.tags.values().map(|tag| Entry {
        count: Some(tag.pages.len()),
        ..entry(&place.url, &Label::plain(&tag.name), Some(&tag.place.url))
    });
    WikiPage::new(site, "tags", place, "Tags", entries.collect())
}
