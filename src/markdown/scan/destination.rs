//! The `(url "title")` of a link, in which a `$` or a `%%` means nothing.

/// As in pulldown-cmark.
const MAX_PARENTHESES: usize = 32;

/// The length of the destination that starts `text`, with its parentheses.
pub fn length(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('(')?.trim_ascii_start();
    let rest = match rest.strip_prefix('<') {
        Some(inside) => after_closer(inside, b'>', b"<\n")?,
        None => after_bare_url(rest)?,
    };
    let rest = rest.trim_ascii_start();
    let rest = match rest.bytes().next()? {
        quote @ (b'"' | b'\'') => after_closer(&rest[1..], quote, b"")?,
        b'(' => after_closer(&rest[1..], b')', b"(")?,
        _ => rest,
    };
    Some(text.len() - rest.trim_ascii_start().strip_prefix(')')?.len())
}

/// The name in the `(my picture.png)` that starts `text`. MkDocs takes such spaces, and CommonMark does not.
pub fn spaced_name(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?;
    let (name, rest) = inside.split_at(inside.find(|c| "()[]<>\"$`\n".contains(c))?);
    let (_, extension) = name.split('#').next()?.rsplit_once('.')?;
    let is_file =
        (2..=8).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphabetic());
    (is_file && rest.starts_with(')') && !name.starts_with(' ')).then_some(name)
}

fn unescaped_bytes(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut escaping = false;
    text.bytes().enumerate().filter(move |(_, byte)| {
        let is_escaped = escaping && byte.is_ascii_punctuation();
        escaping = !is_escaped && *byte == b'\\';
        !is_escaped
    })
}

fn after_closer<'a>(text: &'a str, closer: u8, forbidden: &[u8]) -> Option<&'a str> {
    let (at, byte) = unescaped_bytes(text).find(|(_, byte)| *byte == closer || forbidden.contains(byte))?;
    (byte == closer).then(|| &text[at + 1..])
}

fn after_bare_url(text: &str) -> Option<&str> {
    let mut depth = 0;
    for (at, byte) in unescaped_bytes(text) {
        match byte {
            b')' | ..=b' ' if depth == 0 => return Some(&text[at..]),
            b'(' if depth < MAX_PARENTHESES => depth += 1,
            b')' => depth -= 1,
            b'(' | ..=b' ' => return None,
            _ => {}
        }
    }
    None
}
