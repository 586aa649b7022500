//! HTML-like tags and their attributes.

use html_escape::{decode_html_entities, encode_double_quoted_attribute};

const INLINE_HTML: &[&str] = &[
    "abbr", "b", "bdi", "bdo", "big", "br", "cite", "data", "del", "dfn", "em", "font", "i", "ins", "kbd",
    "mark", "q", "rp", "rt", "ruby", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "time",
    "u", "var", "wbr",
];
const BLOCK_HTML: &[&str] =
    &["caption", "center", "dd", "div", "dl", "dt", "hr", "li", "ol", "p", "table", "td", "th", "tr", "ul"];

/// MediaWiki drops the likes of `onclick`, so they must not come to life in a note.
const KEPT_ATTRIBUTES: &[&str] =
    &["align", "class", "color", "colspan", "dir", "id", "lang", "rowspan", "start", "style", "title"];

pub struct Tag<'a> {
    /// In lower case.
    pub name: String,
    pub attributes: &'a str,
    pub closes: bool,
    pub is_empty: bool,
    pub length: usize,
}

impl<'a> Tag<'a> {
    /// The tag at the start of `text`. Looks no further than the next `<`.
    pub fn at_start(text: &'a str) -> Option<Self> {
        let rest = text.strip_prefix('<')?;
        let end = memchr::memchr2(b'<', b'>', rest.as_bytes()).filter(|end| rest.as_bytes()[*end] == b'>')?;
        let (closes, inside) =
            rest[..end].strip_prefix('/').map_or((false, &rest[..end]), |name| (true, name));
        let (is_empty, inside) = inside.strip_suffix('/').map_or((false, inside), |rest| (true, rest));
        let (name, attributes) = inside.split_at(inside.find(char::is_whitespace).unwrap_or(inside.len()));
        let is_name =
            name.starts_with(char::is_alphabetic) && name.bytes().all(|c| c.is_ascii_alphanumeric());
        is_name.then(|| Self {
            name: name.to_ascii_lowercase(),
            attributes,
            closes,
            is_empty,
            length: end + 2,
        })
    }

    pub fn is_block_html(&self) -> bool {
        BLOCK_HTML.contains(&&*self.name)
    }

    pub fn is_html(&self) -> bool {
        self.is_block_html() || INLINE_HTML.contains(&&*self.name)
    }

    pub fn is_void(&self) -> bool {
        matches!(&*self.name, "br" | "hr" | "wbr")
    }

    pub fn attribute(&self, wanted: &str) -> Option<&'a str> {
        attributes(self.attributes)
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|(_, value)| value)
    }

    pub fn to_html(&self) -> String {
        let name = &self.name;
        let attributes = html_attributes(self.attributes, KEPT_ATTRIBUTES);
        match self {
            _ if self.is_void() => format!("<{name}>"),
            Self { closes: true, .. } => format!("</{name}>"),
            Self { is_empty: true, .. } => format!("<{name}{attributes}></{name}>"),
            _ => format!("<{name}{attributes}>"),
        }
    }
}

/// Each name with its value, which is empty if it has none.
pub fn attributes(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        text = Some(text.trim_start()).filter(|text| !text.is_empty())?;
        let (name, rest) =
            text.split_at(text.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(text.len()));
        let Some(rest) = rest.trim_start().strip_prefix('=').map(str::trim_start) else {
            text = rest;
            return Some((name, ""));
        };
        let value;
        (value, text) = match rest.chars().next() {
            Some(quote @ ('"' | '\'')) => rest[1..].split_once(quote).unwrap_or((&rest[1..], "")),
            _ => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        Some((name, value))
    })
}

/// The attributes that `kept` names, each with a space before it.
pub fn html_attributes(text: &str, kept: &[&str]) -> String {
    let to_html = |(name, value): (&str, &str)| {
        let name = kept.iter().find(|kept| kept.eq_ignore_ascii_case(name))?;
        let value = decode_html_entities(value).replace(char::is_control, " ");
        Some(format!(" {name}=\"{}\"", encode_double_quoted_attribute(&value).replace('|', "&#124;")))
    };
    attributes(text).filter_map(to_html).collect()
}
