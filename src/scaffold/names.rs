//! From a title to a file name that every system can hold.

use unicode_normalization::char::is_combining_mark;

use crate::site::url;

/// Leaves room for a number and an extension within the 255 bytes of a file name.
const MAX_SLUG_BYTES: usize = 120;

/// Names that stand for a folder's page, the navigation or the 404 page, or for a device on Windows.
const RESERVED: &[&str] = &["index", "readme", "summary", "navigation", "404", "con", "prn", "aux", "nul"];

/// The title's words in lower case, joined by hyphens. It holds no dot and no slash, and is never empty.
pub fn slug(title: &str) -> String {
    let mut spelled = String::new();
    for c in url::folded(title).chars() {
        match c {
            '\'' | '’' => {}
            // `C`, `C#`, `C++` and `A*` are different subjects.
            '#' if spelled.ends_with(char::is_alphabetic) => spelled += " sharp ",
            '*' if spelled.ends_with(char::is_alphabetic) => spelled += " star ",
            '+' => spelled += " plus ",
            _ if c.is_alphanumeric() || is_combining_mark(c) => spelled.push(c),
            _ => spelled.push(' '),
        }
    }
    let words = spelled.split_whitespace().collect::<Vec<_>>().join("-");
    match words[..words.floor_char_boundary(MAX_SLUG_BYTES)].trim_end_matches('-') {
        "" => "note".into(),
        slug if is_reserved(slug) => format!("{slug}-note"),
        slug => slug.into(),
    }
}

fn is_reserved(slug: &str) -> bool {
    RESERVED.contains(&slug)
        || matches!(slug.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'])
}
