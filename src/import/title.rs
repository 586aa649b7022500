//! Titles as MediaWiki compares them, and the place in the content folder that each stands for.

use rustc_hash::FxHashMap;

use crate::scaffold::names::slug;
use crate::site::url;

/// Every wiki knows these names, whatever its language. The first name of a number is its own.
const STANDARD: &[(&str, i32)] = &[
    ("Media", -2),
    ("Special", -1),
    ("Talk", 1),
    ("User", 2),
    ("User talk", 3),
    ("Project", 4),
    ("Project talk", 5),
    ("File", 6),
    ("Image", 6),
    ("File talk", 7),
    ("MediaWiki", 8),
    ("Template", 10),
    ("Template talk", 11),
    ("Help", 12),
    ("Help talk", 13),
    ("Category", 14),
    ("Category talk", 15),
    ("Module", 828),
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Title {
    /// By its standard name, if it has one. Empty for ordinary pages.
    pub namespace: String,
    pub name: String,
}

/// Each namespace's standard name, by any of its names in lower case.
pub struct Namespaces(FxHashMap<String, String>);

impl Default for Namespaces {
    fn default() -> Self {
        let mut namespaces = Self(FxHashMap::default());
        STANDARD.iter().for_each(|(name, number)| namespaces.add(name, Some(*number)));
        ["Private", "Private talk"].iter().for_each(|name| namespaces.add(name, None));
        namespaces
    }
}

impl Namespaces {
    pub fn add(&mut self, name: &str, number: Option<i32>) {
        let standard =
            STANDARD.iter().find(|(_, own)| Some(*own) == number).map_or(name, |(standard, _)| standard);
        if !name.is_empty() {
            self.0.entry(tidy(name).to_lowercase()).or_insert_with(|| standard.to_owned());
        }
    }

    pub fn title(&self, written: &str) -> Title {
        let written = written.trim().trim_start_matches(':');
        let split = written
            .split_once(':')
            .and_then(|(prefix, name)| Some((self.0.get(&tidy(prefix).to_lowercase())?, name)));
        let (namespace, name) = split.map_or(("", written), |(namespace, name)| (namespace, name));
        let name = tidy(name);
        let (first, rest) = name.split_at(name.ceil_char_boundary(1));
        Title { namespace: namespace.to_owned(), name: first.to_uppercase() + rest }
    }
}

/// With one space for each run of spaces and underscores.
pub fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c == '_' || c.is_whitespace()).filter(|word| !word.is_empty());
    url::composed(&words.collect::<Vec<_>>().join(" ")).into_owned()
}

impl Title {
    pub fn is_private(&self) -> bool {
        self.namespace == "Private" || self.namespace == "Private talk"
    }

    /// Whether such a page steers the wiki, and is not meant to be read.
    pub fn is_machinery(&self) -> bool {
        matches!(&*self.namespace, "MediaWiki" | "Template" | "Module")
    }

    /// The page that this is a subpage of, and the rest of its name.
    pub fn parent(&self) -> Option<(Self, &str)> {
        let (name, rest) = self.name.rsplit_once('/')?;
        Some((Self { namespace: self.namespace.clone(), name: name.to_owned() }, rest))
    }

    /// Its note's path within the content folder, with no extension. Every part of it is a [`slug`].
    pub fn stem(&self) -> String {
        let namespace =
            if self.is_private() { self.namespace.replace(' ', "/") } else { self.namespace.clone() };
        let (folders, last) = self.name.rsplit_once('/').unwrap_or(("", &self.name));
        let folders = namespace
            .split('/')
            .chain(folders.split('/'))
            .filter(|part| part.contains(char::is_alphanumeric));
        folders.chain([last]).map(slug).collect::<Vec<_>>().join("/")
    }
}
