//! Finds every sign that a note was meant to be private, so that no slip publishes it.

use super::{Body, loose_entry};
use crate::config::data::{self, Entry};
use crate::diagnostic::{Code, Diagnostic, Span, near_miss};
use crate::paths::SourcePath;

const SWITCHES: [&str; 3] = ["private", "draft", "hidden"];
/// One slip from a switch, but words in their own right. Only a switch's value makes them suspect.
const REAL_WORDS: &[&str] = &["craft", "drafts", "drift", "graft", "kraft", "primate", "raft", "ridden"];
/// How far into the text a switch that has left its front matter is looked for.
const STRAY_LINES: usize = 16;

/// The switch that `key` is, or is one slip from.
pub fn resembled(key: &str) -> Option<&'static str> {
    near_miss(key, SWITCHES)
}

/// Whether this entry asks for privacy, or the mistake that leaves it open. `key` is in lower case.
pub fn read(key: &str, entry: &Entry) -> Result<bool, Diagnostic> {
    let switch = entry.value.switch();
    match key {
        "private" | "draft" | "hidden" => super::values::switch(entry),
        // Jekyll's and Obsidian's spellings.
        "published" | "publish" => Ok(switch == Some(false)),
        _ => match meant(key, switch) {
            Some(word) => {
                let message = format!("`{}` looks like a misspelling of `{word}`", entry.key.value);
                Err(Diagnostic::new(Code::PrivacyTypo, entry.key.span.clone(), message).help(format!(
                    "write `{word}: true` to keep the note out of the site, or give this key another name"
                )))
            }
            None => nested_switch(entry).map_or(Ok(false), Err),
        },
    }
}

fn meant(key: &str, switch: Option<bool>) -> Option<&'static str> {
    if let Some(word) = resembled(key) {
        return (switch.is_some() || !REAL_WORDS.contains(&key)).then_some(word);
    }
    // A looser likeness counts only where the key is switched on: `is_private`, `privacy`, `hide`.
    let key = key.trim_start_matches("is").trim_matches(|c: char| !c.is_alphanumeric());
    let is_like = |word: &&str| strsim::osa_distance(key, word) <= if *word == "draft" { 1 } else { 2 };
    (switch == Some(true)).then(|| SWITCHES.into_iter().find(is_like)).flatten()
}

/// A switch that slipped under another key, by an indent or below a TOML table's header.
/// Themes have many a `hidden` of their own, so that one is let be.
fn nested_switch(outer: &Entry) -> Option<Diagnostic> {
    outer.value.entries().iter().find_map(|entry| {
        let is_on = entry.value.switch() == Some(true);
        if !is_on || resembled(&entry.key.value).is_none_or(|word| word == "hidden") {
            return nested_switch(entry);
        }
        let message =
            format!("`{}` stands inside `{}`, where it hides nothing", entry.key.value, outer.key.value);
        let help = "only a whole note can be private: move this key to the top of the front matter";
        Some(Diagnostic::new(Code::PrivacyTypo, entry.key.span.clone(), message).help(help))
    })
}

/// A line such as `private: true` near the top of the text, as below a heading or a mistyped fence.
pub fn stray_switch(path: &SourcePath, body: &Body) -> Option<Diagnostic> {
    let lines = body.text.lines().take(STRAY_LINES).zip(body.first_line..);
    let prose = lines.take_while(|(line, _)| !["```", "~~~", "<pre"].iter().any(|code| line.contains(code)));
    prose.filter(|(line, _)| !line.starts_with("    ") && !line.starts_with(['\t', '-'])).find_map(|(line, number)| {
        let (key, value) = loose_entry(line)?;
        let value = value.split_whitespace().next()?.trim_matches([',', '"', '\'']);
        let is_alone = line.split(" #").next()?.split_whitespace().count() <= 3;
        let word = resembled(key).filter(|_| is_alone && data::switch(value) == Some(true))?;
        let code = if key.eq_ignore_ascii_case(word) { Code::BadFrontMatter } else { Code::PrivacyTypo };
        let help = format!(
            "start the file with `{word}: true` between two `---` lines; if it is only text, put it in backticks"
        );
        let message = format!("`{key}` is not read as front matter here");
        Some(Diagnostic::new(code, Span::line(path, number), message).help(help))
    })
}
