//! URLs and mail addresses in running text.

use std::ops::Range;

/// The place and the target of the bare URL or address whose `:`, `.` or `@` is at `at`.
/// It starts at `floor` or later.
pub fn around(text: &str, floor: usize, at: usize) -> Option<(Range<usize>, String)> {
    let before = text.get(floor..at)?;
    let (word, prefix) = match text.as_bytes()[at] {
        b':' if text[at..].starts_with("://") => {
            (["https", "http"].into_iter().find(|s| before.ends_with(s))?, "")
        }
        b'.' if before.ends_with("www") => ("www", "http://"),
        b'@' => return address(text, before, at),
        _ => return None,
    };
    let start = at - word.len();
    let host = text[at..].trim_start_matches([':', '/', '.']);
    if super::follows_word(text, start)
        || text[..start].ends_with(['/', '.', '\\'])
        || !host.starts_with(char::is_alphanumeric)
    {
        return None;
    }
    let url = text[start..start + length(&text[start..])].trim_end_matches(|c| "?!.,:;*_~'=\\".contains(c));
    Some((start..start + url.len(), format!("{prefix}{}", url.replace('\\', ""))))
}

/// A URL ends at a space, or at a bracket that it did not open.
fn length(text: &str) -> usize {
    let mut depth = 0;
    let ends = |(at, c): &(usize, char)| {
        depth += i32::from("([".contains(*c)) - i32::from(")]".contains(*c));
        let is_markup =
            "<>\"`|".contains(*c) || ["[^", "**", "%%"].iter().any(|mark| text[*at..].starts_with(mark));
        depth < 0 || c.is_whitespace() || is_markup || super::is_wide_punctuation(*c)
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

fn address(text: &str, before: &str, at: usize) -> Option<(Range<usize>, String)> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || ".-_+".contains(c);
    let user = before[before.trim_end_matches(is_part).len()..].trim_start_matches(['.', '-', '_', '+']);
    let after = &text[at + 1..];
    let host =
        after[..after.len() - after.trim_start_matches(is_part).len()].trim_end_matches(['.', '-', '_', '+']);
    let (_, top) = host.rsplit_once('.')?;
    let range = at - user.len()..at + 1 + host.len();
    let is_address = !user.is_empty() && top.len() > 1 && top.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_apart = !text[..range.start].ends_with(['/', '\\']) && !text[range.end..].starts_with(':');
    (is_address && is_apart).then(|| (range.clone(), format!("mailto:{}", &text[range])))
}

/// The length of the `<https://…>` or `<name@host>` that starts `text`. `<std::string>` is neither.
pub fn autolink_length(text: &str) -> Option<usize> {
    let end = 1 + text[1..].find(|c: char| c.is_ascii_whitespace() || c == '<' || c == '>')?;
    let inside = &text[1..end];
    let is_link = match inside.split_once(':') {
        Some((scheme, rest)) => scheme.len() > 1 && !rest.starts_with(':'),
        None => inside.contains('@'),
    };
    (is_link && text[end..].starts_with('>')).then_some(end + 1)
}
