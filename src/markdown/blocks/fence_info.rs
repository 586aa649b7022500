//! What follows a fence's backticks: `cpp tab="Fast"`, `{.cpp file=x}`, `js{1,3} [a.js]`, `rust,ignore`.

use std::ops::Range;

use super::Line;
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::attributes::Word;
use crate::markdown::source::Source;
use crate::markdown::{Flag, canonical_language};

/// The language and the flags. Other tools' names for our display flags become ours.
pub fn parse(info: Line, source: &Source, diagnostics: &mut Vec<Diagnostic>) -> (Option<String>, Vec<Flag>) {
    let text = info.text;
    let span = |range: Range<usize>| source.span(info.position + range.start..info.position + range.end);
    let (mut language, mut flags) = (None, Vec::new());
    let mut flag = |name: &str, value: Option<String>, range| {
        let name = match name.to_lowercase().as_str() {
            "showlinenumbers" | "line-numbers" | "numberlines" => "linenums".to_owned(),
            name => name.to_owned(),
        };
        flags.push(Flag { name, value, span: span(range) });
    };
    let (mut at, mut is_first) = (0, true);
    while let Some(next) = text[at..].chars().next() {
        if let Some((name, value, length)) = bracketed(&text[at..]) {
            flag(name, Some(value), at..at + length);
            at += length;
            continue;
        }
        let word = Word::read(text, at);
        at = word.range.end.max(at + next.len_utf8());
        let name = word.name.trim_start_matches(['.', ':']);
        if word.lacks_closing_quote {
            let unclosed = Diagnostic::new(
                Code::BadValue,
                span(word.range.clone()),
                "this flag's quote is never closed",
            );
            diagnostics.push(unclosed.help("add the closing quote"));
        }
        // HackMD writes `cpp=` for numbered lines.
        let is_bare = word.value.as_ref().is_none_or(|_| text[word.range.clone()].ends_with('='));
        if name.is_empty() || name.starts_with('#') {
            continue;
        } else if language.is_none() && is_bare && (is_first || word.name.starts_with('.')) {
            let (name, option) = name.split_once(':').unwrap_or((name, ""));
            language = Some(canonical_language(name));
            match option {
                "" | "no-line-numbers" => {}
                "line-numbers" => flag(option, None, word.range),
                file => flag("title", Some(file.to_owned()), word.range),
            }
        } else if is_first && let Some(name) = name.strip_suffix(":line-numbers") {
            language = Some(canonical_language(name));
            flag("linenums", word.value, word.range);
        } else {
            flag(name, word.value, word.range);
        }
        is_first = false;
    }
    (language, flags)
}

/// `{1,3-4}` marks lines, and `[a.js]` is a title. Gives the flag, its value and its length.
fn bracketed(text: &str) -> Option<(&'static str, String, usize)> {
    if let Some(inside) = text.strip_prefix('[') {
        let end = inside.rfind(']').unwrap_or(inside.len());
        return Some(("title", inside[..end].trim().to_owned(), text.len().min(end + 2)));
    }
    let inside = text.strip_prefix('{')?;
    let end = inside.find(|c: char| !c.is_ascii_digit() && !",- ".contains(c))?;
    (end > 0 && inside[end..].starts_with('}'))
        .then(|| ("hl_lines", inside[..end].replace(',', " "), end + 2))
}
