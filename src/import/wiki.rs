//! Decides which pages become notes, and under which names.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::links::{Links, Onward};
use super::note::{Keys, Names, NewNote};
use super::page::{Page, Pages};
use super::title::{Namespaces, Title, tidy};
use super::wikitext::tree::{Article, Remark};
use super::{wikitext, write};
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::limits::trim_messages;
use crate::paths;
use crate::scaffold::values::plain_title;

/// MediaWiki's own limits are 2 MB and 255 bytes.
const MAX_PAGE_BYTES: usize = 8 << 20;
const MAX_TITLE_BYTES: usize = 512;
const HOME: &str = "index.md";

pub struct Wiki<'a> {
    articles: Vec<Planned<'a>>,
    links: Links<'a>,
}

struct Planned<'a> {
    title: Title,
    page: Page<'a>,
    name: String,
    aliases: Vec<String>,
}

impl<'a> Wiki<'a> {
    pub fn plan(pages: Pages<'a>, names: &mut Names<'a>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let Pages { list, namespaces, home_title } = pages;
        let home = namespaces.title(home_title.as_deref().unwrap_or("Main Page"));
        let mut pages = newest(list, &namespaces);
        pages.retain(|(title, page)| admit(title, page).map_err(|refusal| diagnostics.push(refusal)).is_ok());
        let (redirects, articles): (Vec<_>, _) =
            pages.into_iter().partition(|(_, page)| page.redirect().is_some());
        let mut articles = name_all(articles, &home, names);
        let links = Links {
            notes: articles.iter().map(|article| (article.title.clone(), article.name.clone())).collect(),
            redirects: redirects
                .iter()
                .filter_map(|(title, page)| {
                    Some((title.clone(), Onward::of(page.redirect()?, title, &namespaces)))
                })
                .collect(),
            namespaces,
            shelf: names.shelf,
        };
        for (title, page) in &redirects {
            if let Err(reason) = add_alias(title, page, &links, &mut articles, names) {
                let message = format!("the redirect `{}` becomes no alias, since {reason}", page.title.value);
                let remark = Diagnostic::new(Code::NotImported, page.origin(), message);
                diagnostics.push(remark.help("if you need the old name, add it to a note's `aliases`"));
            }
        }
        Self { articles, links }
    }

    pub fn notes(&self) -> impl ParallelIterator<Item = Result<NewNote, Diagnostic>> {
        self.articles.par_iter().map(|planned| self.note(planned))
    }

    fn note(&self, planned: &Planned) -> Result<NewNote, Diagnostic> {
        let Planned { title, page, name, .. } = planned;
        let article =
            wikitext::parse(page.text(), &|link| self.links.resolve(link, title, name)).map_err(|at| {
                let message =
                    format!("lists and tables nest deeper than the limit of {}", wikitext::MAX_NESTING);
                Diagnostic::new(Code::OverLimit, page.span(at..at + 1), message)
                    .help("flatten them, and import the page again")
            })?;
        let private = paths::parent(name).split('/').any(|folder| folder == "private");
        let text = self.keys(planned, &article, private).above(&write::body(&article));
        let place = self.links.shelf.path(name);
        let diagnose = |Remark { range, message, help }| {
            Diagnostic::new(Code::NotConverted, page.span(range), message).help(format!("{help} {place}"))
        };
        let mut remarks: Vec<_> = article.remarks.into_iter().map(diagnose).collect();
        trim_messages(&mut remarks);
        Ok(NewNote { name: name.clone(), text, private, origin: page.origin(), remarks })
    }

    fn keys(&self, Planned { title, page, aliases, .. }: &Planned, article: &Article, private: bool) -> Keys {
        let shown = match title.parent() {
            // Its parent's title stands in the breadcrumbs.
            Some((parent, rest)) if !rest.is_empty() && self.links.notes.contains_key(&parent) => {
                rest.to_owned()
            }
            _ if title.is_private() => title.name.clone(),
            _ => tidy(&page.title.value),
        };
        let displayed = article.display_title.as_deref().map(write::title).filter(|title| !title.is_empty());
        let day = |time: jiff::Timestamp| time.strftime("%F").to_string();
        let (created, changed) = (page.created.map(day), page.revision.time.map(day));
        let mut seen = FxHashSet::default();
        let tags: Vec<_> = article.categories.iter().filter(|tag| seen.insert(*tag)).cloned().collect();

        let mut keys = Keys::default();
        keys.value("title", displayed.or_else(|| Some(plain_title(&shown))));
        keys.value("date", created.as_ref());
        keys.value("updated", changed.filter(|day| Some(day) != created.as_ref()));
        keys.list("tags", &tags);
        keys.list("aliases", aliases);
        keys.value("private", private.then_some(true));
        keys
    }
}

/// In order of title. Of a page that several exports hold, only the newest revision stays.
fn newest<'a>(pages: Vec<Page<'a>>, namespaces: &Namespaces) -> Vec<(Title, Page<'a>)> {
    let mut newest = BTreeMap::<_, Page>::new();
    for mut page in pages {
        // With no time to compare, a page in another file is another page.
        let file = page.revision.time.is_none().then(|| page.input.path.clone());
        let key = (namespaces.title(&page.title.value), file);
        if let Some(other) = newest.remove(&key) {
            let created = page.created.min(other.created);
            page = Page { created, ..std::cmp::max_by_key(other, page, |page| page.revision.time) };
        }
        newest.insert(key, page);
    }
    newest.into_iter().map(|((title, _), page)| (title, page)).collect()
}

fn admit(title: &Title, page: &Page) -> Result<(), Diagnostic> {
    let (code, reason, help) = if page.title.value.len() > MAX_TITLE_BYTES {
        (
            Code::OverLimit,
            format!("its title is longer than the limit of {MAX_TITLE_BYTES} bytes"),
            "shorten it",
        )
    } else if page.text().len() > MAX_PAGE_BYTES {
        (Code::OverLimit, format!("it is larger than the limit of {} MB", MAX_PAGE_BYTES >> 20), "split it")
    } else if title.name.is_empty() {
        (Code::BadImport, "it has no title".into(), "give it one")
    } else if title.is_machinery() || page.revision.is_code {
        (
            Code::NotImported,
            "it is a template, a script or a setting of the wiki".into(),
            "copy any text that you need by hand",
        )
    } else if page.revision.text.is_none() {
        (
            Code::BadImport,
            "the export lacks the text of its newest revision".into(),
            "export it again, with its text",
        )
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(code, page.origin(), format!("this page is not imported: {reason}")).help(help))
}

fn name_all<'a>(articles: Vec<(Title, Page<'a>)>, home: &Title, names: &mut Names) -> Vec<Planned<'a>> {
    let stems: Vec<_> = articles.iter().map(|(title, _)| title.stem()).collect();
    let folders: FxHashSet<&str> =
        stems.iter().flat_map(|stem| stem.match_indices('/').map(|(at, _)| &stem[..at])).collect();
    let shelf = names.shelf;
    let plan = |((title, page), stem): ((Title, Page<'a>), &String)| {
        // An earlier import of the main page has left its title there, as an alias.
        let is_home = title == *home
            && shelf
                .holder(HOME)
                .is_none_or(|name| shelf.read(name).is_some_and(|text| text.contains(&home.name)));
        // An earlier import may have seen other subpages. A page that is only called "Private" is not private.
        let heads_folder = shelf.holder(&format!("{stem}.md")).is_none()
            && (folders.contains(stem.as_str()) || shelf.holder(&format!("{stem}/{HOME}")).is_some())
            && paths::file_name(stem) != "private";
        let name = match (is_home, heads_folder) {
            (true, _) => names.take("index"),
            (_, true) => names.take(&format!("{stem}/index")),
            _ => names.take(stem),
        };
        let aliases = Vec::from_iter(is_home.then(|| home.name.clone()));
        Planned { title, page, name, aliases }
    };
    articles.into_iter().zip(&stems).map(plan).collect()
}

/// `articles` are in order of title.
fn add_alias(
    title: &Title,
    page: &Page,
    links: &Links,
    articles: &mut [Planned],
    names: &mut Names,
) -> Result<(), &'static str> {
    let target = links.follow(title).map(|onward| &onward.title);
    let found = target.and_then(|target| articles.binary_search_by(|article| article.title.cmp(target)).ok());
    let article = &mut articles[found.ok_or("it leads to no imported page")?];
    if title.is_private() && !article.title.is_private() {
        return Err("that would publish a private title");
    }
    // An alias is a path too, in which some signs have a meaning.
    let written = tidy(&page.title.value);
    let is_plain = |part: &str| !part.is_empty() && part.len() < 200 && !part.contains(['.', '\\', '%']);
    let alias = if written.split('/').all(is_plain) { written } else { title.stem() };
    if !names.take_alias(&alias, &article.name) {
        return Err("another note has that address");
    }
    article.aliases.push(alias);
    Ok(())
}
