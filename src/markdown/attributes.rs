//! `name="a value"` words, and lists of them such as `{#id .class key=value}`.

use std::ops::Range;

pub struct Word<'a> {
    pub name: &'a str,
    pub value: Option<String>,
    pub range: Range<usize>,
    pub lacks_closing_quote: bool,
}

impl<'a> Word<'a> {
    /// The word that starts at `start`. It is empty where a separator stands there.
    pub fn read(text: &'a str, start: usize) -> Self {
        let until = |from: usize, stops: &[char]| {
            let ends = |c: char| c.is_whitespace() || c == '{' || c == '}' || stops.contains(&c);
            text[from..].find(ends).map_or(text.len(), |length| from + length)
        };
        let name_end = until(start, &['=', ',']);
        let name = &text[start..name_end];
        let (value, end, lacks_closing_quote) = match text.as_bytes()[name_end..] {
            [b'=', b'"' | b'\'', ..] => match quoted(&text[name_end + 1..]) {
                Some((value, length)) => (Some(value), name_end + 1 + length, false),
                None => (Some(text[name_end + 2..].to_owned()), text.len(), true),
            },
            [b'=', ..] => {
                let end = until(name_end + 1, &[]);
                (Some(text[name_end + 1..end].trim_end_matches(',').to_owned()), end, false)
            }
            _ => (None, name_end, false),
        };
        Self { name, value, range: start..end, lacks_closing_quote }
    }
}

/// The string whose quote starts `text`, and its length with both quotes.
pub fn quoted(text: &str) -> Option<(String, usize)> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let (end, _) = text.match_indices(quote).skip(1).find(|(at, _)| !text[..*at].ends_with('\\'))?;
    Some((text[1..end].replace(&format!("\\{quote}"), &text[..1]), end + 1))
}

/// Names in lower case, with their values. `#a` is an `id` and `.b` is a `class`.
pub type Attributes = Vec<(String, String)>;

/// The attribute list that starts `text`, and its length.
pub fn list(text: &str) -> Option<(Attributes, usize)> {
    let mut at = text.len() - text.strip_prefix("{:").or(text.strip_prefix('{'))?.len();
    let mut attributes = Vec::new();
    // Bare words alone, as in `{a b}`, are a set and no attributes.
    let mut marked = false;
    loop {
        at = text.len() - text[at..].trim_start_matches([' ', '\t', ',']).len();
        if text[at..].starts_with('}') {
            return marked.then_some((attributes, at + 1));
        }
        let word = Word::read(text, at);
        let attribute = match (word.name.split_at_checked(1)?, &word.value) {
            (("#", id), None) if !id.is_empty() => ("id".to_owned(), id.to_owned()),
            ((".", class), None) if is_name(class) => ("class".to_owned(), class.replace('.', " ")),
            _ if is_name(word.name) => (word.name.to_lowercase(), word.value.clone().unwrap_or_default()),
            _ => return None,
        };
        marked |= word.value.is_some() || !is_name(word.name);
        attributes.push(attribute);
        at = word.range.end;
    }
}

/// The attribute list that ends `text`, and where it starts.
pub fn trailing_list(text: &str) -> Option<(Attributes, usize)> {
    text.ends_with('}').then_some(())?;
    text.match_indices('{').find_map(|(start, _)| {
        let (attributes, length) = list(&text[start..])?;
        // `Case {n=1}` means what it says.
        let is_markup = text[start..].starts_with("{:")
            || attributes.iter().any(|(name, _)| super::html::is_known_attribute(name));
        let is_whole = start + length == text.len() && !text[..start].ends_with('\\');
        (is_markup && is_whole).then_some((attributes, start))
    })
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_:.".contains(&byte))
}
