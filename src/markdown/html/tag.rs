//! One tag. The grammar is stricter than a browser's, so that `i<n; j>0` is no tag.

use super::{Kind, is_void, known};

#[derive(Clone, Copy)]
pub struct Tag<'a> {
    /// As written.
    pub name: &'a str,
    pub is_end: bool,
    pub self_closing: bool,
    pub length: usize,
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    /// The tag that starts `text`.
    pub fn read(text: &'a str) -> Option<Self> {
        let rest = text.strip_prefix('<')?;
        let (is_end, rest) = rest.strip_prefix('/').map_or((false, rest), |rest| (true, rest));
        let (name, attributes) = split_name(rest, b"-:")?;
        let mut rest = attributes;
        while let Some((_, _, after)) = attribute(rest).filter(|_| !is_end) {
            rest = after;
        }
        let attributes = &attributes[..attributes.len() - rest.len()];
        let mut rest = rest.trim_ascii_start();
        // After a quoted value it is surely a tag, so a slip among the other attributes is passed over.
        if attributes.contains("=\"") && known(name).is_some() {
            let slip = &rest[..rest.find(['<', '>', '\n'])?];
            rest = &rest[slip.strip_suffix('/').unwrap_or(slip).len()..];
        }
        let self_closing = rest.starts_with('/');
        let rest = rest[usize::from(self_closing)..].strip_prefix('>')?;
        Some(Self { name, is_end, self_closing, length: text.len() - rest.len(), attributes })
    }

    /// Names and values as written, without their quotes.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        std::iter::successors(attribute(self.attributes), |(_, _, rest)| attribute(rest))
            .map(|(name, value, _)| (name, value))
    }

    pub fn attribute(&self, wanted: &str) -> Option<&'a str> {
        self.attributes().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    }

    /// Whether the author means HTML, and not `vector<int>`, `List<B>` or `a<b and c>d`.
    pub fn is_markup(&self, is_paired: bool, follows_word: bool) -> bool {
        let Some((name, kind)) = known(self.name) else { return is_paired || self.self_closing };
        if is_paired || self.is_end || self.self_closing || self.attributes.contains('=') {
            return true;
        }
        let is_capitalized = self.name != name && self.name.contains(|c: char| c.is_ascii_lowercase());
        match kind {
            Kind::Block if name == "details" || self.attribute("markdown").is_some() => true,
            _ if !self.attributes.is_empty() || is_capitalized => false,
            _ if is_void(name) => matches!(name, "br" | "hr" | "wbr"),
            Kind::Block => !follows_word || name.len() == 2,
            Kind::Inline => !follows_word && self.name == name,
            Kind::Foreign | Kind::Active | Kind::Wrapper => false,
        }
    }
}

fn split_name<'a>(text: &'a str, also: &[u8]) -> Option<(&'a str, &'a str)> {
    let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || also.contains(byte)).count();
    text.starts_with(|c: char| c.is_ascii_alphabetic()).then(|| text.split_at(length))
}

/// The first attribute's name and value, and what follows it.
fn attribute(text: &str) -> Option<(&str, &str, &str)> {
    // Most tags have no attribute.
    let text = Some(text).filter(|text| !text.starts_with('>'))?.trim_start();
    let (name, rest) = split_name(text, b"-_:.")?;
    let Some(value) = rest.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start) else {
        return Some((name, "", rest));
    };
    let (value, rest) = match value.chars().next()? {
        '"' if let Some(parts) = doubly_quoted(value) => parts,
        quote @ ('"' | '\'') => value[1..].split_once(quote)?,
        '{' => value.split_at(expression_length(value)?),
        _ => {
            let ends = |c: char| c.is_ascii_whitespace() || "\"'<>`".contains(c);
            value.split_at(value.find(ends).unwrap_or(value.len()))
        }
    };
    let is_quoted = text[..text.len() - rest.len()].ends_with('"');
    Some((name, value, rest.strip_prefix([',', ';']).filter(|_| is_quoted).unwrap_or(rest)))
}

/// `""A tree""`, as scripts that convert pages leave it.
fn doubly_quoted(text: &str) -> Option<(&str, &str)> {
    let (value, rest) = text.strip_prefix("\"\"")?.split_once('"')?;
    Some((value, rest.strip_prefix('"')?)).filter(|_| !value.contains(['<', '>', '=']))
}

/// MDX allows `{an expression}` as a value.
fn expression_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let end = text.bytes().take_while(|byte| *byte != b'<').position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    Some(end? + 1)
}
