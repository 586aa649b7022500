//! Our grammars beside syntect and the stock grammars.
//!
//! The code is that of the repository's notes, or of the notes in the folder `ALGONOTES_CORPUS`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use syntect::parsing::SyntaxSet;

use super::class::Class;
use super::compact::{self, Grammar};
use super::runs::Runs;
use super::stock;
use crate::markdown::canonical_language;

struct Block {
    file: PathBuf,
    language: String,
    code: String,
}

/// The fenced blocks in `file` that one of our grammars serves, without the marks that the samples have.
fn blocks_in(file: &Path) -> Vec<Block> {
    let marks = regex::Regex::new("⟨. |⟩").unwrap();
    let text = fs::read_to_string(file).unwrap();
    let (mut lines, mut blocks) = (text.lines(), Vec::new());
    while let Some(info) = lines.find_map(|line| line.trim_start().strip_prefix("```")) {
        let language = canonical_language(info.trim_start_matches('{').split([' ', '}']).next().unwrap());
        let code = lines.by_ref().take_while(|line| line.trim() != "```");
        let code = code.map(|line| marks.replace_all(line, "") + "\n").collect();
        if Grammar::find(&language).is_some() {
            blocks.push(Block { file: file.to_owned(), language, code });
        }
    }
    blocks
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn samples() -> Vec<Block> {
    blocks_in(&in_repository("tests/cli/highlight/samples.md"))
}

fn corpus() -> Vec<Block> {
    let folder = env::var_os("ALGONOTES_CORPUS").map_or_else(|| in_repository("content"), PathBuf::from);
    let files =
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let notes = files.filter(|file| file.extension().is_some_and(|extension| extension == "md"));
    let blocks: Vec<Block> = notes.flat_map(|note| blocks_in(&note)).collect();
    assert!(!blocks.is_empty());
    blocks
}

/// The class of each character that can show one, with its offset.
fn classes(runs: &Runs, code: &str) -> Vec<(usize, Class)> {
    let each_byte: Vec<Class> = runs.iter().flat_map(|(range, class)| range.map(move |_| class)).collect();
    assert_eq!(each_byte.len(), code.len());
    code.char_indices().filter(|(_, c)| !c.is_whitespace()).map(|(at, _)| (at, each_byte[at])).collect()
}

impl Block {
    fn ours(&self) -> Vec<(usize, Class)> {
        classes(&super::classify(&self.language, &self.code).unwrap(), &self.code)
    }

    fn difference(&self, (at, ours): (usize, Class), theirs: Class) -> String {
        let (before, after) = self.code.split_at(at);
        let (before, after) = (before.rsplit('\n').next().unwrap(), after.lines().next().unwrap());
        format!(
            "{} ({}): {ours:?} against {theirs:?} at {before}▸{after}",
            self.file.display(),
            self.language
        )
    }
}

#[test]
fn the_automata_agree_with_syntect_on_the_same_grammars() {
    let dump = include_bytes!(concat!(env!("OUT_DIR"), "/grammars.dump"));
    let set: SyntaxSet = syntect::dumps::from_uncompressed_data(dump).unwrap();
    let mut differences = Vec::new();
    for block in samples().into_iter().chain(corpus()) {
        let grammar = set.find_syntax_by_extension(&block.language).unwrap();
        let theirs = classes(&stock::classify_by(&set, grammar, &block.code).unwrap(), &block.code);
        let first = block.ours().into_iter().zip(theirs).find(|(ours, theirs)| ours != theirs);
        differences.extend(first.map(|(ours, theirs)| block.difference(ours, theirs.1)));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// With `--nocapture` it prints each language's agreement, and each block's first difference.
///
/// A string and a comment count as alike, because the stock grammar of Python takes docstrings for comments.
#[test]
fn strings_and_comments_agree_with_the_stock_grammars() {
    let is_text = |class| matches!(class, 's' | 'c');
    let mut counts = BTreeMap::<String, (usize, usize)>::new();
    // The stock grammar of PHP takes code without `<?php` for HTML.
    for block in corpus().into_iter().filter(|block| block.language != "php") {
        let theirs = classes(&stock::classify(&block.language, &block.code).unwrap(), &block.code);
        let pairs = block.ours().into_iter().zip(theirs.into_iter().map(|(_, class)| class));
        let (same, different): (Vec<_>, Vec<_>) = pairs
            .filter(|&((_, ours), theirs)| is_text(ours) || is_text(theirs))
            .partition(|&((_, ours), theirs)| is_text(ours) == is_text(theirs));
        if let Some(&(ours, theirs)) = different.first() {
            println!("{}", block.difference(ours, theirs));
        }
        for name in [block.language.as_str(), "all"] {
            let (agreed, all) = counts.entry(name.to_owned()).or_default();
            *agreed += same.len();
            *all += same.len() + different.len();
        }
    }
    for (language, (agreed, all)) in &counts {
        println!("{language}: {agreed} of {all} characters in strings and comments");
    }
    let (agreed, all) = counts["all"];
    assert!(all > 0 && agreed * 100 >= all * 99, "{agreed} of {all}");
}

#[test]
fn a_panic_leaves_the_code_plain_and_gives_its_reason() {
    let mut html = String::new();
    assert_eq!(super::write_classified("a < b", || panic!("no luck"), &mut html), Err("no luck".into()));
    assert_eq!(html, "a &lt; b");
}

#[test]
fn fuzz_highlighting_keeps_the_text_of_any_code() {
    let source: Vec<char> = samples().iter().flat_map(|block| block.code.chars()).collect();
    let languages: Vec<&str> = compact::languages().chain(["json", "haskell", "diff"]).collect();
    let tags = regex::Regex::new("<span class=\"[a-z]\">([^<\n]+)</span>").unwrap();
    crate::fuzz::fuzz(2_000, |random| {
        let language = languages[random.usize(..languages.len())];
        let pieces =
            (0..12).flat_map(|_| source[random.usize(..source.len())..].iter().take(random.usize(..12)));
        let code: String = pieces.collect();
        let mut html = String::new();
        assert_eq!(super::write(language, &code, &mut html), Ok(()), "{language}: {code:?}");
        assert_eq!(tags.replace_all(&html, "$1"), html_escape::encode_text(&code), "{language}");
    });
}
