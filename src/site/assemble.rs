//! Puts a site together from its notes' outlines. It reads no disk.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::folders::{self, Folder};
use super::layout::Layout;
use super::links::{Origin, Resolver};
use super::nav::{self, Item, Written};
use super::routes::{Routes, Target};
use super::summary::{self, Listed};
use super::{Audience, Label, Outline, Page, Site, Tags, WikiPlaces, tags, url};
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic};
use crate::paths;
use crate::source::history::History;
use crate::source::{Found, Inventory};

pub struct Member<'a> {
    pub found: &'a Found,
    pub outline: &'a Outline,
    pub private: bool,
}

pub struct Parts<'a> {
    pub config: &'a Config,
    pub inventory: &'a Inventory,
    pub members: Vec<Member<'a>>,
    pub history: &'a History,
    /// The navigation that the settings give.
    pub nav: Option<Vec<Listed>>,
    pub audience: Audience,
}

impl<'a> Site<'a> {
    pub fn assemble(parts: Parts<'a>) -> Self {
        let Parts { config, inventory, .. } = parts;
        let shows_private = parts.audience == Audience::Author;
        let all = parts.members.iter().enumerate().map(|(index, member)| Page::new(index, member, &parts));
        let (mut pages, left_out): (Vec<_>, Vec<_>) = all.partition(|page| shows_private || !page.private);

        let mut diagnostics = Vec::new();
        let mut layout = Layout::new(config.urls);
        pages.iter().for_each(|page| layout.claim(&page.path, page.source, &mut diagnostics));
        inventory.statics.iter().for_each(|file| layout.claim(&file.name, &file.path, &mut diagnostics));
        let redirects = layout.redirects(&pages, &mut diagnostics);
        let root = Folder::of_site(&pages, &mut layout);
        let tags = tags::gather(&pages, &mut layout);
        let wiki = WikiPlaces::reserve(config, &pages, &tags, &mut layout);

        let mut routes = routes(&pages, inventory, &root, &tags, &wiki);
        redirects.iter().for_each(|redirect| routes.add_path(&redirect.path, Target::Page(redirect.page)));
        left_out.iter().for_each(|page| routes.add_note(page, &Target::LeftOut));
        let resolver = Resolver {
            config,
            routes: &routes,
            pages: &pages,
            attachments: &inventory.attachments,
            shows_private,
        };
        let nav = written_nav(parts.nav.as_deref(), &resolver, &root, &mut diagnostics);
        let linked: Vec<Linked> =
            (0..pages.len()).into_par_iter().map(|page| Linked::of(page, &resolver)).collect();

        let attachments =
            apply_links(linked, &mut pages).into_iter().map(|index| &inventory.attachments[index]);
        let is_static =
            |file: &Found| inventory.statics.binary_search_by(|other| other.name.cmp(&file.name)).is_ok();
        let mut copies: Vec<&Found> = attachments.filter(|file| !is_static(file)).collect();
        copies.iter().for_each(|file| layout.claim(&file.name, &file.path, &mut diagnostics));
        copies.extend(&inventory.statics);

        let nav = nav.unwrap_or_else(|| Item::of_root(&root, &pages, &|page| pages[page].path != "404.html"));
        let is_listed = place_in_nav(&nav, &mut pages);
        let unlisted =
            Item::of_root(&root, &pages, &|page| !is_listed[page] && pages[page].path != "404.html");
        add_breadcrumbs(&nav, &mut pages);
        add_breadcrumbs(&unlisted, &mut pages);
        Site { config, pages, root, nav, unlisted, tags, redirects, wiki, copies, diagnostics }
    }
}

impl<'a> Page<'a> {
    fn new(index: usize, member: &Member<'a>, parts: &Parts) -> Self {
        let Member { found, outline, private } = *member;
        let path = url::page_path(&found.name, parts.config.urls);
        let from_name = || match paths::parent(&found.name) {
            "" if url::is_index(&found.name) => Label::plain(&parts.config.title),
            folder if !folder.is_empty() && folders::is_folder_note(&found.name) => {
                Label::plain(paths::file_name(folder))
            }
            _ => Label::plain(found.path.stem()),
        };
        let in_git = || parts.history.get(&found.name).filter(|_| outline.dates.changed.is_none());
        Page {
            member: index,
            source: &found.path,
            name: &found.name,
            outline,
            private,
            url: url::of_path(&path, parts.config.urls),
            path,
            title: outline.title.clone().or_else(|| outline.first_section.clone()).unwrap_or_else(from_name),
            dates: in_git().unwrap_or(&outline.dates).clone(),
            links: Vec::new(),
            backlinks: Vec::new(),
            breadcrumbs: Vec::new(),
            previous: None,
            next: None,
            diagnostics: Vec::new(),
        }
    }
}

impl WikiPlaces {
    fn reserve(config: &Config, pages: &[Page], tags: &Tags, layout: &mut Layout) -> Self {
        let has_dates = pages.iter().any(|page| page.dates.changed.is_some());
        let is_online = config.base_url.is_some();
        Self {
            contents: layout.reserve_like("contents"),
            all_pages: layout.reserve_like("all-pages"),
            verification: layout.reserve_like("verification"),
            tags: (!tags.is_empty()).then(|| layout.reserve_like("tags/index")),
            recent_changes: has_dates.then(|| layout.reserve_like("recent-changes")),
            not_found: layout.reserve("404.html".into()),
            feed: is_online.then(|| layout.reserve("feed.xml".into())).flatten(),
            sitemap: is_online.then(|| layout.reserve("sitemap.xml".into())).flatten(),
        }
    }
}

fn routes(pages: &[Page], inventory: &Inventory, root: &Folder, tags: &Tags, wiki: &WikiPlaces) -> Routes {
    let mut routes = Routes::default();
    for (index, page) in pages.iter().enumerate() {
        routes.add_note(page, &Target::Page(index));
    }
    for (index, file) in inventory.attachments.iter().enumerate() {
        routes.add_file(&file.name, Target::Attachment(index), file.private);
    }
    for file in &inventory.statics {
        routes.add_file(&file.name, Target::Fixed(url::encode(&file.name)), false);
    }
    let folders = root.all();
    for folder in &folders {
        folder
            .index
            .into_iter()
            .for_each(|page| routes.add_path(&url::index_path(folder.name), Target::Page(page)));
    }
    let own = [&wiki.tags, &wiki.recent_changes, &wiki.feed, &wiki.sitemap].into_iter().flatten();
    let own = own
        .chain([&wiki.contents, &wiki.all_pages, &wiki.verification])
        .chain(tags.values().map(|tag| &tag.place));
    for place in own.chain(folders.iter().flat_map(|folder| &folder.listing)) {
        routes.add_path(&place.path, Target::Fixed(place.url.clone()));
    }
    routes
}

fn written_nav(
    configured: Option<&[Listed]>,
    resolver: &Resolver,
    root: &Folder,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Vec<Item>> {
    let in_note = |name: &&str| {
        let gives = |page: &&Page| !page.outline.summary.is_empty() && page.name.eq_ignore_ascii_case(name);
        resolver.pages.iter().find(gives).map(|page| page.outline.summary.as_slice())
    };
    let mut written = Written { resolver, root, diagnostics: Vec::new() };
    let items = written.items(configured.or_else(|| summary::FILE_NAMES.iter().find_map(in_note))?);
    // A note's own links are checked with the note.
    if configured.is_some() {
        diagnostics.append(&mut written.diagnostics);
    }
    Some(items)
}

/// One page's references, resolved.
#[derive(Default)]
struct Linked {
    links: Vec<super::Link>,
    targets: Vec<Target>,
    diagnostics: Vec<Diagnostic>,
}

impl Linked {
    fn of(index: usize, resolver: &Resolver) -> Self {
        let page = &resolver.pages[index];
        let from = Origin {
            page: Some(index),
            name: page.name,
            path: &page.path,
            url: &page.url,
            private: page.private,
        };
        let mut linked = Self::default();
        for reference in &page.outline.references {
            let resolved = resolver.resolve(reference, from);
            linked.links.push(resolved.link);
            linked.targets.extend(resolved.target);
            linked.diagnostics.extend(resolved.diagnostic);
        }
        // A navigation may list drafts, and being listed is no backlink.
        if !page.outline.summary.is_empty() {
            linked.diagnostics.retain(|diagnostic| diagnostic.code != Code::PrivateLink);
            linked.targets.retain(|target| !matches!(target, Target::Page(_)));
        }
        linked
    }
}

/// Gives the pages their links and backlinks. Returns the attachments in use.
fn apply_links(linked: Vec<Linked>, pages: &mut [Page]) -> BTreeSet<usize> {
    let mut attachments = BTreeSet::new();
    for (from, Linked { links, targets, diagnostics }) in linked.into_iter().enumerate() {
        (pages[from].links, pages[from].diagnostics) = (links, diagnostics);
        for target in targets {
            match target {
                Target::Page(to) if to != from && pages[to].backlinks.last() != Some(&from) => {
                    pages[to].backlinks.push(from)
                }
                Target::Attachment(file) => drop(attachments.insert(file)),
                _ => {}
            }
        }
    }
    attachments
}

/// Gives the pages their neighbours, and a title to those with none. Returns which are listed.
fn place_in_nav(items: &[Item], pages: &mut [Page]) -> Vec<bool> {
    let mut is_listed = vec![false; pages.len()];
    let mut previous = None;
    nav::walk(items, &mut Vec::new(), &mut |item, _| {
        let Some(page) = item.page.filter(|page| !is_listed[*page]) else { return };
        is_listed[page] = true;
        if let (None, Some(label)) = (&pages[page].outline.title, &item.label) {
            pages[page].title = label.clone();
        }
        pages[page].previous = previous.replace(page);
        if let Some(before) = pages[page].previous {
            pages[before].next = Some(page);
        }
    });
    is_listed
}

fn add_breadcrumbs(items: &[Item], pages: &mut [Page]) {
    nav::walk(items, &mut Vec::new(), &mut |item, around| {
        if let Some(page) = item.page.filter(|page| pages[*page].breadcrumbs.is_empty()) {
            pages[page].breadcrumbs =
                around.iter().map(|outer| (outer.label(pages).clone(), outer.url.clone())).collect();
        }
    });
}
