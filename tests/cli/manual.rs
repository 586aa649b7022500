//! The manual is a site, and its examples are right.

use std::fs;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{REPOSITORY, TestSite, files_in};

/// Each fence that opens with `opening` in the manual and the README, as its place and its text.
fn examples(opening: &str) -> Vec<(String, String)> {
    let mut pages = files_in(&Path::new(REPOSITORY).join("docs"));
    pages.insert("../README.md".into(), fs::read(Path::new(REPOSITORY).join("README.md")).unwrap());
    let mut examples = Vec::new();
    for (name, bytes) in pages.into_iter().filter(|(name, _)| name.ends_with(".md")) {
        let page = String::from_utf8(bytes).unwrap();
        let mut events = Parser::new(&page).into_offset_iter();
        while let Some((event, range)) = events.next() {
            if matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
                && page[range.start..].starts_with(opening)
            {
                let text = events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                let line = page[..range.start].matches('\n').count() + 1;
                examples.push((format!("docs/{name}:{line}"), text.collect()));
            }
        }
    }
    assert!(!examples.is_empty());
    examples
}

/// Checks each example as the file at `path`, and fails with the messages of all that do not pass.
fn check_each(site: &TestSite, path: &str, opening: &str) {
    let failure = |(place, text): (String, String)| {
        site.write(path, text);
        let ran = site.run("check -q");
        (ran.status != Some(0)).then(|| format!("{place}\n{}", ran.stderr))
    };
    let failures: String = examples(opening).into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn the_manual_builds_and_passes_check() {
    let site = TestSite::new(&[]);
    site.copy_in("docs", "docs");
    site.run("check --content docs").success();
    site.run("build --content docs").success();
    assert_eq!(site.page("writing.html").texts("article h1").len(), 1);
}

#[test]
fn every_example_note_passes_check() {
    check_each(&TestSite::new(&[]), "content/example.md", "````markdown");
}

#[test]
fn every_example_of_settings_loads() {
    let site = TestSite::new(&[("content/note.md", "Text.")]);
    for (_, text) in examples("```toml") {
        // An example may name folders that its reader has made.
        let settings: toml::Table = text.parse().unwrap_or_default();
        for (key, parent) in [("content", "."), ("theme", "themes")] {
            if let Some(folder) = settings.get(key).and_then(toml::Value::as_str) {
                fs::create_dir_all(site.path(parent).join(folder)).unwrap();
            }
        }
    }
    check_each(&site, "algonotes.toml", "```toml");
}
