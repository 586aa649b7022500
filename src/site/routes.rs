//! Every name by which a note may mean a page or a file.

use rustc_hash::FxHashMap;

use super::{Page, url};
use crate::paths;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Page(usize),
    /// An index into the inventory's attachments.
    Attachment(usize),
    /// A static file or a page of our own, by its URL.
    Fixed(String),
    /// A private note that this run leaves out.
    LeftOut,
}

/// Where two targets have one name, the first that was added keeps it.
#[derive(Default)]
pub struct Routes {
    by_path: FxHashMap<String, Target>,
    /// By [`wiki_key`] of a file name, a title or an alias.
    by_name: FxHashMap<String, Vec<Named>>,
}

struct Named {
    /// Within the content folder.
    path: String,
    target: Target,
    /// Lower is preferred.
    rank: (bool, NameKind),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NameKind {
    File,
    Alias,
    Title,
}

impl Routes {
    pub fn add_path(&mut self, path: &str, target: Target) {
        if paths::file_name(path) == "index.html" {
            self.add_path(paths::parent(path), target.clone());
        }
        self.by_path.entry(url::composed(path).into_owned()).or_insert(target);
    }

    pub fn add_note(&mut self, page: &Page, target: &Target) {
        let stem = paths::without_extension(page.name);
        for path in [page.name, &page.path, stem, &format!("{stem}.html")] {
            self.add_path(path, target.clone());
        }
        let mut name = |name, kind| self.add_name(name, page.name, target, (page.private, kind));
        name(paths::file_name(stem), NameKind::File);
        page.outline.aliases.iter().for_each(|alias| name(&alias.value, NameKind::Alias));
        page.outline.title.iter().for_each(|title| name(&title.text, NameKind::Title));
    }

    pub fn add_file(&mut self, path: &str, target: Target, private: bool) {
        self.add_name(paths::file_name(path), path, &target, (private, NameKind::File));
        self.add_path(path, target);
    }

    fn add_name(&mut self, name: &str, path: &str, target: &Target, rank: (bool, NameKind)) {
        let named = Named { path: path.to_owned(), target: target.clone(), rank };
        self.by_name.entry(wiki_key(name)).or_default().push(named);
    }

    pub fn at(&self, path: &str) -> Option<&Target> {
        self.by_path.get(&*url::composed(path))
    }

    /// What `[[name]]` means in the note at `from`: the match in its own folder, else the one nearest the root.
    pub fn named(&self, name: &str, from: &str) -> Option<&Target> {
        let name = without_note_extension(name);
        let ending = format!("/{}", wiki_key(name.trim_start_matches('/')));
        let whole = self.by_name.get(&wiki_key(name)).into_iter().flatten();
        let in_folder =
            name.contains('/').then(|| self.by_name.get(&wiki_key(paths::file_name(name)))).flatten();
        let in_folder = in_folder
            .into_iter()
            .flatten()
            .filter(|named| format!("/{}", wiki_key(without_note_extension(&named.path))).ends_with(&ending));
        let distance = |named: &Named| {
            (paths::parent(&named.path) != paths::parent(from), named.path.matches('/').count())
        };
        whole.chain(in_folder).min_by_key(|named| (named.rank, distance(named))).map(|named| &named.target)
    }

    /// The one published file with the same name as `path`, wherever it is.
    pub fn namesake(&self, path: &str) -> Option<&str> {
        match self.by_name.get(&wiki_key(without_note_extension(paths::file_name(path))))?.as_slice() {
            [first, rest @ ..] if rest.len() < 3 && first.rank == (false, NameKind::File) => {
                rest.iter().all(|other| other.path == first.path).then_some(&first.path)
            }
            _ => None,
        }
    }
}

fn without_note_extension(name: &str) -> &str {
    name.strip_suffix(".md").or_else(|| name.strip_suffix(".markdown")).unwrap_or(name)
}

/// Wiki links ignore letter case, and MediaWiki's ignore the difference between `_` and a space.
fn wiki_key(name: &str) -> String {
    url::folded(name.trim()).replace('_', " ")
}
