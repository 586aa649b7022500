//! The notes as their folders arrange them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::layout::{Layout, Place};
use super::{Page, url};
use crate::paths;

#[derive(Default)]
pub struct Folder<'a> {
    /// Its path within the content folder.
    pub name: &'a str,
    /// The note that stands for it.
    pub index: Option<usize>,
    /// Its generated page, where no note stands for it.
    pub listing: Option<Place>,
    /// In natural order, after those with an `order`.
    pub children: Vec<Child<'a>>,
}

pub enum Child<'a> {
    Page(usize),
    Folder(Folder<'a>),
}

impl<'a> Folder<'a> {
    pub fn of_site(pages: &[Page<'a>], layout: &mut Layout) -> Self {
        Self::new("", (0..pages.len()).collect(), pages, layout)
    }

    fn new(name: &'a str, members: Vec<usize>, pages: &[Page<'a>], layout: &mut Layout) -> Self {
        let mut folder = Folder { name, ..Folder::default() };
        let start = if name.is_empty() { 0 } else { name.len() + 1 };
        let is_alone = members.len() == 1 && !name.is_empty();
        let mut subfolders: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for member in members {
            let path = pages[member].name;
            match path[start..].find('/') {
                Some(slash) => subfolders.entry(&path[..start + slash]).or_default().push(member),
                None if folder.index.is_none()
                    && (url::is_index(path) || is_alone && is_folder_note(path)) =>
                {
                    folder.index = Some(member);
                }
                None => folder.children.push(Child::Page(member)),
            }
        }
        if folder.index.is_none() {
            folder.listing = layout.reserve(url::index_path(name));
        }
        for (name, members) in subfolders {
            let mut subfolder = Folder::new(name, members, pages, layout);
            // With directory URLs, `a.md` is served as the page of the folder `a/` beside it.
            if subfolder.index.is_none() && subfolder.listing.is_none() {
                let path = url::index_path(name);
                let twin = folder
                    .children
                    .iter()
                    .position(|child| matches!(child, Child::Page(p) if pages[*p].path == path));
                subfolder.index = twin.and_then(|position| folder.children.remove(position).page());
            }
            folder.children.push(Child::Folder(subfolder));
        }
        folder.children.sort_by(|a, b| a.compare(b, pages));
        folder
    }

    /// The folders between this one and the folder at `name`, outermost first.
    pub fn around(&self, name: &str) -> impl Iterator<Item = &Folder<'a>> {
        let holds =
            move |folder: &Folder| name.strip_prefix(folder.name).is_some_and(|rest| rest.starts_with('/'));
        let inner = std::iter::successors(Some(self), move |outer| {
            let goes_on = paths::parent(name) != outer.name;
            outer.children.iter().take_while(|_| goes_on).find_map(|child| match child {
                Child::Folder(folder) if holds(folder) => Some(folder),
                _ => None,
            })
        });
        inner.skip(1)
    }

    /// This folder and all below it, each before its children.
    pub fn all(&self) -> Vec<&Folder<'a>> {
        let below = self.children.iter().flat_map(|child| match child {
            Child::Folder(folder) => folder.all(),
            Child::Page(_) => Vec::new(),
        });
        std::iter::once(self).chain(below).collect()
    }
}

impl<'a> Child<'a> {
    fn page(&self) -> Option<usize> {
        match self {
            Child::Page(page) => Some(*page),
            Child::Folder(folder) => folder.index,
        }
    }

    fn compare(&self, other: &Self, pages: &[Page<'a>]) -> Ordering {
        let order =
            |child: &Self| child.page().and_then(|page| pages[page].outline.order).unwrap_or(f64::INFINITY);
        let name = |child: &Self| match child {
            Child::Page(page) => paths::without_extension(paths::file_name(pages[*page].name)),
            Child::Folder(folder) => paths::file_name(folder.name),
        };
        order(self).total_cmp(&order(other)).then_with(|| natural(name(self), name(other)))
    }
}

pub fn natural(a: &str, b: &str) -> Ordering {
    natord::compare_ignore_case(a, b).then_with(|| a.cmp(b))
}

/// `README_EN.md`, or a note named as its folder is.
pub fn is_folder_note(path: &str) -> bool {
    let stem = paths::without_extension(paths::file_name(path));
    stem == paths::file_name(paths::parent(path))
        || stem.split(['_', '.', '-']).next().is_some_and(url::is_index)
}
