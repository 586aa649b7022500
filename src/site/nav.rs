//! The tree that readers find their way by, and each note's place in it.

use serde::Serialize;

use super::folders::{Child, Folder};
use super::links::{Origin, Resolver};
use super::routes::Target;
use super::summary::Listed;
use super::{Label, Link, Page, url};
use crate::diagnostic::{Code, Diagnostic};
use crate::paths;

#[derive(Clone, Serialize)]
pub struct Item {
    /// `None` takes the note's title.
    pub label: Option<Label>,
    /// From the site root, or absolute.
    pub url: Option<String>,
    pub page: Option<usize>,
    pub children: Vec<Item>,
}

impl Item {
    pub fn of_page(index: usize, pages: &[Page]) -> Self {
        Self { label: None, url: Some(pages[index].url.clone()), page: Some(index), children: Vec::new() }
    }

    /// The folder as a tree of the notes that `keeps` accepts.
    pub fn of_folder(folder: &Folder, pages: &[Page], keeps: &dyn Fn(usize) -> bool) -> Option<Self> {
        let child = |child: &Child| match child {
            Child::Page(page) => keeps(*page).then(|| Self::of_page(*page, pages)),
            Child::Folder(folder) => Self::of_folder(folder, pages, keeps),
        };
        let children: Vec<Item> = folder.children.iter().filter_map(child).collect();
        let mut item = Self { children, ..Self::of_folder_alone(folder, pages) };
        if let Some(index) = item.page.take_if(|index| !keeps(*index)) {
            item.label = Some(pages[index].title.clone());
        }
        (item.page.is_some() || !item.children.is_empty()).then_some(item)
    }

    pub fn of_folder_alone(folder: &Folder, pages: &[Page]) -> Self {
        folder.index.map(|index| Self::of_page(index, pages)).unwrap_or_else(|| Self {
            label: Some(Label::plain(paths::file_name(folder.name))),
            url: folder.listing.as_ref().map(|place| place.url.clone()),
            page: None,
            children: Vec::new(),
        })
    }

    /// The top level of the folder tree, where the home page stands before the rest.
    pub fn of_root(root: &Folder, pages: &[Page], keeps: &dyn Fn(usize) -> bool) -> Vec<Self> {
        let Some(mut top) = Self::of_folder(root, pages, keeps) else { return Vec::new() };
        let children = std::mem::take(&mut top.children);
        top.page.map(|_| top).into_iter().chain(children).collect()
    }

    pub fn label<'a>(&'a self, pages: &'a [Page]) -> &'a Label {
        static NONE: Label = Label { text: String::new(), html: String::new() };
        self.label.as_ref().or(self.page.map(|page| &pages[page].title)).unwrap_or(&NONE)
    }

    pub fn note_count(&self) -> usize {
        usize::from(self.page.is_some()) + self.children.iter().map(Self::note_count).sum::<usize>()
    }
}

/// Visits each item with the items around it, outermost first.
pub fn walk<'a>(
    items: &'a [Item],
    around: &mut Vec<&'a Item>,
    visit: &mut impl FnMut(&'a Item, &[&'a Item]),
) {
    for item in items {
        visit(item, around);
        around.push(item);
        walk(&item.children, around, visit);
        around.pop();
    }
}

/// Turns a written navigation into items. Entries that lead nowhere, or to private notes, are left out.
pub struct Written<'a> {
    pub resolver: &'a Resolver<'a>,
    pub root: &'a Folder<'a>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Written<'_> {
    pub fn items(&mut self, listed: &[Listed]) -> Vec<Item> {
        listed.iter().flat_map(|entry| self.entry(entry)).collect()
    }

    fn entry(&mut self, entry: &Listed) -> Vec<Item> {
        let pages = self.resolver.pages;
        let mut item =
            Item { label: entry.label.clone(), url: None, page: None, children: self.items(&entry.children) };
        let Some(reference) = entry.target.as_ref().filter(|reference| !reference.target.is_empty()) else {
            return match &entry.label {
                Some(label) if entry.children.is_empty() && label.text.contains('*') => {
                    self.matching(&label.text)
                }
                Some(_) if !item.children.is_empty() => vec![item],
                _ => item.children,
            };
        };
        let resolved = self.resolver.resolve(reference, Origin::default());
        self.diagnostics
            .extend(resolved.diagnostic.filter(|diagnostic| diagnostic.code != Code::PrivateLink));
        match (resolved.link, resolved.target) {
            (Link::To(link), Some(Target::Page(page))) => (item.url, item.page) = (Some(link), Some(page)),
            (Link::To(link), target)
                if target.is_some() || url::is_web(&link) || link.starts_with("mailto:") =>
            {
                item.label.get_or_insert_with(|| Label::plain(&reference.target));
                item.url = Some(link);
            }
            (Link::Withheld, _) => return item.children,
            _ if item.children.is_empty() => return Vec::new(),
            _ => {}
        }
        // A link to a folder stands for all that is in it.
        if item.children.is_empty()
            && let Some(name) =
                reference.target.strip_suffix('/').map(|name| paths::normalize(&url::decode(name)))
            && let Some(folder) =
                self.root.all().into_iter().find(|folder| folder.name == name && !name.is_empty())
        {
            item.children =
                Item::of_folder(folder, pages, &|_| true).map(|all| all.children).unwrap_or_default();
        }
        vec![item]
    }

    /// The notes that a wildcard entry such as `graphs/*.md` stands for.
    fn matching(&self, pattern: &str) -> Vec<Item> {
        let Ok(glob) = globset::Glob::new(pattern) else { return Vec::new() };
        let (glob, pages) = (glob.compile_matcher(), self.resolver.pages);
        let mut items = Item::of_root(self.root, pages, &|page| glob.is_match(pages[page].name));
        while let [Item { page: None, children, .. }] = &mut items[..] {
            items = std::mem::take(children);
        }
        items
    }
}
