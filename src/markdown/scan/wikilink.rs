//! `[[Note#Heading|label]]` and `![[picture.png|300]]`, but not `[[1,2]]`.

use std::ops::Range;

const CPP_ATTRIBUTES: &[&str] =
    &["deprecated", "fallthrough", "likely", "maybe_unused", "nodiscard", "noreturn", "unlikely"];

pub struct WikiLink<'a> {
    pub target: &'a str,
    pub label: Option<&'a str>,
    pub embeds: bool,
}

pub fn read(text: &str, at: usize) -> Option<(Range<usize>, WikiLink<'_>)> {
    let rest = text[at..].strip_prefix("[[")?;
    let (inside, after) = rest.split_at(rest.find(['[', ']', '\n'])?);
    let after = after.strip_prefix("]]")?;
    let (target, label) = match inside.split_once('|') {
        // In a table the bar is written `\|`.
        Some((target, label)) => (target.trim_end_matches('\\').trim_end(), Some(label.trim())),
        None => (inside, None),
    };
    let embeds = text[..at].ends_with('!') && !text[..at].ends_with(r"\!");
    let is_index = super::follows_word(text, at) && !text[..at].ends_with('_') || text[..at].ends_with('[');
    let is_link_text = after.starts_with('(') && super::destination::length(after).is_some();
    let is_claim = after.starts_with("{sample=");
    if is_index
        || is_link_text
        || is_claim
        || target.is_empty()
        || !embeds && label.is_none() && is_code(target)
    {
        return None;
    }
    let link = WikiLink { target, label: label.filter(|label| !label.is_empty()), embeds };
    Some((at - usize::from(embeds)..text.len() - after.len(), link))
}

/// An array, a shell test or a C++ attribute.
fn is_code(inside: &str) -> bool {
    let is_element = |element: &str| {
        let element = element.trim();
        let is_name = element.len() > 2 && element.starts_with(char::is_uppercase);
        let is_words = element.contains(' ') && !element.contains(['+', '-', '*', '=']);
        element.is_ascii() && !is_name && !is_words || element == "…"
    };
    inside.starts_with([' ', '"', '\'', '“', '$', '`', '*', ':'])
        || inside.contains(',') && inside.split(',').all(is_element)
        || inside.trim_start_matches('-').chars().all(|c| c.is_ascii_digit() || " .".contains(c))
        || inside.contains("::")
        || matches!(inside, "true" | "false" | "null")
        || CPP_ATTRIBUTES.contains(&inside)
}
