//! The whole site's entries as the scripts that the browser loads on demand.
//!
//! They are scripts because a page that is opened from disk can load nothing else. All but the first are
//! named by their content, so no cache can mix two builds. A word's shard depends on its letters alone, and
//! a note's on its URL alone, so an edit changes few of them.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Entry, FREQUENCIES, Field, RANKS, json, words};
use crate::cache::Key;

pub const FOLDER: &str = "assets/search/";

/// Shards double in number when they pass this size on average, up to the limits below.
const SHARD_BYTES: usize = 20_000;
const MAX_WORD_SHARDS: usize = 128;
const MAX_TEXT_SHARDS: usize = 256;
const BYTES_PER_POSTING: usize = 4;

pub struct Page<'a> {
    /// From the site root, percent-encoded.
    pub url: &'a str,
    /// Plain text.
    pub title: &'a str,
    pub tags: &'a [String],
    pub entry: &'a Entry,
}

/// The index's files, by their paths in the output folder, all under `assets/search/`.
pub fn files(pages: &[Page]) -> Vec<(String, Vec<u8>)> {
    let ((words, spellings), (texts, listing)) = rayon::join(|| word_scripts(pages), || text_scripts(pages));
    let names = |scripts: &[Script]| scripts.iter().map(|script| script.name.clone()).collect::<Vec<_>>();
    let manifest = json(&serde_json::json!({
        "frequencies": FREQUENCIES,
        "pages": listing.name,
        "ranks": RANKS,
        "spellings": spellings.name,
        "texts": names(&texts),
        "unspaced": words::UNSPACED.map(|script| format!("{}-{}", script.start(), script.end())).concat(),
        "words": names(&words),
    }));
    let manifest = Script { name: "index".into(), ..Script::new(&[&manifest]) };
    let scripts = [manifest, listing, spellings].into_iter().chain(words).chain(texts);
    let mut files: Vec<_> =
        scripts.map(|script| (format!("{FOLDER}{}.js", script.name), script.text.into_bytes())).collect();
    // Empty shards are one file.
    files.sort_unstable();
    files.dedup();
    files
}

struct Script {
    name: String,
    text: String,
}

impl Script {
    /// The parts make up one JavaScript value.
    fn new(parts: &[&str]) -> Self {
        let text = [&["document.currentScript.exports="], parts, &["\n"]].concat().concat();
        Self { name: Key::of_bytes(text.as_bytes()).hex()[..12].to_owned(), text }
    }
}

fn shard_count(bytes: usize, most: usize) -> usize {
    bytes.div_ceil(SHARD_BYTES).next_power_of_two().min(most)
}

/// The notes' sections in shards, and the list of pages that says which shard has each.
fn text_scripts(pages: &[Page]) -> (Vec<Script>, Script) {
    let count = shard_count(pages.iter().map(|page| page.entry.sections().len()).sum(), MAX_TEXT_SHARDS);
    let mut shards = vec![Vec::new(); count];
    let mut listing = Vec::new();
    for page in pages {
        let shard = usize::from(blake3::hash(page.url.as_bytes()).as_bytes()[0]) % count;
        shards[shard].push((json(&page.url), page.entry.sections()));
        listing.push((page.url, page.title, shard));
    }
    let script = |pages: &Vec<(String, &str)>| {
        let rows = pages.iter().flat_map(|(url, sections)| ["[", url, ",", sections, "],"]);
        Script::new(&["["].into_iter().chain(rows).chain(["]"]).collect::<Vec<_>>())
    };
    (shards.par_iter().map(script).collect(), Script::new(&[&json(&listing)]))
}

/// The pages that hold one word, each as `RANKS * (pages skipped since the last) + rank`.
#[derive(Default)]
struct Postings {
    numbers: Vec<u32>,
    next_page: u32,
}

impl Postings {
    /// Pages come in order. A word that comes again for one page keeps its best field and frequency.
    fn add(&mut self, page: u32, rank: u8) {
        let (ranks, frequencies, rank) = (u32::from(RANKS), u32::from(FREQUENCIES), u32::from(rank));
        match self.numbers.last_mut() {
            Some(last) if page < self.next_page => {
                let known = *last % ranks;
                *last += (rank / frequencies).saturating_sub(known / frequencies) * frequencies;
            }
            _ => self.numbers.push((page - self.next_page) * ranks + rank),
        }
        self.next_page = page + 1;
    }
}

/// The words with their postings in shards, and the list of them all that typos are mended from.
fn word_scripts(pages: &[Page]) -> (Vec<Script>, Script) {
    let labels: Vec<_> = pages.iter().map(label_words).collect();
    let mut postings: FxHashMap<&str, Postings> = FxHashMap::default();
    for (number, (page, labels)) in (0..).zip(pages.iter().zip(&labels)) {
        let labels = labels.iter().map(|(word, field)| (word.as_str(), field.rank(0)));
        for (word, rank) in page.entry.ranked_words().chain(labels) {
            postings.entry(word).or_default().add(number, rank);
        }
    }
    let mut words: Vec<_> = postings.iter().map(|(word, postings)| (*word, &postings.numbers)).collect();
    words.par_sort_unstable_by_key(|(word, _)| *word);

    let bytes = words.iter().map(|(word, numbers)| word.len() + BYTES_PER_POSTING * numbers.len()).sum();
    let count = shard_count(bytes, MAX_WORD_SHARDS);
    let mut shards = vec![Vec::new(); count];
    for row in &words {
        shards[shard_key(row.0) % count].push(row);
    }
    let spellings: Vec<_> =
        words.iter().map(|(word, _)| *word).filter(|word| can_be_misspelt(word)).collect();
    let shards = shards.par_iter().map(|rows| Script::new(&[&json(rows)])).collect();
    (shards, Script::new(&[&json(&spellings.join(" "))]))
}

fn label_words(page: &Page) -> Vec<(String, Field)> {
    let mut labels = Vec::new();
    let tags = page.tags.iter().map(|tag| (tag.as_str(), Field::Tag));
    for (text, field) in tags.chain([(page.title, Field::Title)]) {
        words::split(text, &mut |word| labels.push((word.to_owned(), field)));
    }
    labels
}

/// From a word's first two characters, so that one shard has all that a query can be the start of.
fn shard_key(word: &str) -> usize {
    word.chars().take(2).fold(0, |key, character| key * 37 + character as usize)
}

fn can_be_misspelt(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.chars().nth(2).is_some()
}
