//! What follows a fence's backticks: `cpp tab="Fast"`, `{.cpp file=x}`, `js{1,3} [a.js]`, `rust,ignore`.

use std::ops::Range;

use super::Line;
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::attributes::Word;
use crate::markdown::source::Source;
use crate::markdown::{Flag, canonical_language};

/// How far the `]` of a title is looked for. It keeps the search linear.
const MAX_TITLE_BYTES: usize = 512;

/// The language and the flags. Other tools' names for our display flags become ours.
pub fn parse(info: Line, source: &Source, diagnostics: &mut Vec<Diagnostic>) -> (Option<String>, Vec<Flag>) {
    let text = info.text;
    let span = |range: Range<usize>| source.span(info.position + range.start..info.position + range.end);
    let (mut language, mut flags) = (None, Vec::new());
    let mut flag = |name: &str, value: Option<String>, range| {
        let name = match name.to_lowercase().as_str() {
            "linenos" | "showlinenumbers" | "line-numbers" | "numberlines" => "linenums".to_owned(),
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
        let word = closed_word(text, at, |range| {
            let unclosed = Diagnostic::new(Code::BadValue, span(range), "this flag's quote is never closed");
            diagnostics.push(unclosed.help("add the closing quote"));
        });
        at = word.range.end.max(at + next.len_utf8());
        let name = word.name.trim_start_matches(['.', ':']);
        // HackMD writes `cpp=` for numbered lines.
        let is_bare = word.value.as_ref().is_none_or(|_| text[word.range.clone()].ends_with('='));
        if name.is_empty() || name.starts_with('#') {
            continue;
        } else if language.is_none() && is_bare && (is_first || word.name.starts_with('.')) {
            let (name, option) = name.split_once(':').unwrap_or((name, ""));
            language = Some(canonical_language(name));
            match option {
                "" | "no-line-numbers" => {}
                "line-numbers" | "hidden" | "ignore" | "solution" | "tab" => flag(option, None, word.range),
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

/// A value whose quote is never closed ends at the next space, so that it swallows no `hidden`.
fn closed_word(text: &str, at: usize, report: impl FnOnce(Range<usize>)) -> Word<'_> {
    let word = Word::read(text, at);
    if !word.lacks_closing_quote {
        return word;
    }
    report(word.range);
    Word::read(&text[..text[at..].find(char::is_whitespace).map_or(text.len(), |length| at + length)], at)
}

/// `{1,3-4}` marks lines, and `[a.js]` is a title. Gives the flag, its value and its length.
fn bracketed(text: &str) -> Option<(&'static str, String, usize)> {
    if let Some(inside) = text.strip_prefix('[') {
        let mut depth = 1;
        let closer = inside.bytes().take(MAX_TITLE_BYTES).position(|byte| {
            depth += i32::from(byte == b'[') - i32::from(byte == b']');
            depth == 0
        });
        let Some(end) = closer else {
            let word = inside.split(char::is_whitespace).next()?;
            return Some(("title", word.to_owned(), word.len() + 1));
        };
        return Some(("title", inside[..end].trim().to_owned(), end + 2));
    }
    let inside = text.strip_prefix('{')?;
    let end = inside.find(|c: char| !c.is_ascii_digit() && !",- ".contains(c))?;
    (end > 0 && inside[end..].starts_with('}'))
        .then(|| ("hl_lines", inside[..end].replace(',', " "), end + 2))
}
