//! `&lt;` and its kind.

use std::borrow::Cow;

/// Browsers take these without their `;`, so pasted HTML often lacks it.
const LENIENT: [(&str, &str); 5] =
    [("&lt", "<"), ("&gt", ">"), ("&amp", "&"), ("&quot", "\""), ("&nbsp", "\u{a0}")];

/// Resolves entities. An `&` that starts none stays.
pub fn decode(text: &str) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    let mut decoded = String::with_capacity(text.len());
    let mut start = 0;
    // The library would take all from a lone `&` to the next `;` for one name.
    for end in memchr::memchr_iter(b'&', text.as_bytes()).chain([text.len()]) {
        match unfinished(&text[start..end]) {
            Some(parts) => decoded.extend(parts),
            None => _ = html_escape::decode_html_entities_to_string(&text[start..end], &mut decoded),
        }
        start = end;
    }
    decoded.into()
}

/// The character that starts `text` with no `;`, and what follows it. `&lt=1` is part of a URL.
fn unfinished(text: &str) -> Option<[&str; 2]> {
    let (character, rest) =
        LENIENT.iter().find_map(|(name, character)| Some((*character, text.strip_prefix(name)?)))?;
    (!rest.starts_with(|c: char| c.is_ascii_alphanumeric() || ";=_".contains(c))).then_some([character, rest])
}
