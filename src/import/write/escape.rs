//! Writes text so that no Markdown spelling can start in it, with as few backslashes as that allows.

use crate::markdown::backticks;

/// Where text stands, since each place has signs of its own.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub in_heading: bool,
    pub in_table: bool,
    pub in_link: bool,
    pub in_emphasis: bool,
    /// Between `<code>` tags.
    pub in_code: bool,
    /// A title or a tab's label, which holds no link and no HTML.
    pub in_label: bool,
    /// Whether something else comes before it on its line.
    pub mid_line: bool,
}

/// Appends `text` to `line`. `following` is the first character of the markup that comes after it.
pub fn push_text(line: &mut String, text: &str, following: Option<char>, place: Place) {
    let starts_line = line.is_empty() && !place.mid_line;
    let after_markup = line.chars().next_back();
    let opener = starts_line.then(|| block_opener(text)).flatten();
    let ends_label = place.in_link && (following == Some('[') || !has_paired_brackets(text));
    let mut before = after_markup;
    for (at, c) in text.char_indices() {
        if c.is_ascii_alphanumeric() || c == ' ' {
            line.push(c);
            before = Some(c);
            continue;
        }
        let rest = &text[at + c.len_utf8()..];
        let after = rest.chars().next().or(following);
        let is_word = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
        let is_space = |c: Option<char>| c == Some(' ');
        let is_special = match c {
            '\\' | '*' | '`' | '$' | '~' => true,
            '_' => !(is_word(before) && is_word(after)),
            '<' => !is_space(after),
            '&' => rest.bytes().take(32).find(|c| !c.is_ascii_alphanumeric() && *c != b'#') == Some(b';'),
            '|' => place.in_table,
            '[' => ends_label || before == Some('[') || rest.is_empty() && after == Some('['),
            ']' => ends_label || matches!(after, Some('(' | '{')) || rest.is_empty() && after == Some('['),
            '^' => before == Some('['),
            '!' => before == Some('[') || rest.is_empty() && after == Some('['),
            '{' => place.in_heading || at == 0 || matches!(after, Some('#' | '.' | ':')),
            '#' => place.in_heading && !is_word(before),
            ':' => at == 0 && before == Some(']') || rest.starts_with("//"),
            '.' => text[..at].ends_with("www"),
            '%' => before == Some('%'),
            '=' => before == Some('=') && !(is_space(after) && text[..at].ends_with(" =")),
            '+' => before == Some('+') && after.is_some_and(|c| !" .,;:)".contains(c)),
            _ => false,
        };
        match c {
            // With backslashes, these would start or end a formula.
            '[' if opener == Some(at) || is_special && matches!(before, None | Some('>' | ' ')) => {
                *line += "&#91;"
            }
            ']' if is_special => *line += "&#93;",
            '(' if at == 0 && before == Some(']') => *line += "&#40;",
            '\u{a0}' => *line += "&nbsp;",
            _ if is_special || opener == Some(at) => line.extend(['\\', c]),
            _ => line.push(c),
        }
        before = Some(c);
    }
}

fn has_paired_brackets(text: &str) -> bool {
    let brackets: String = text.matches(['[', ']']).collect();
    brackets.as_bytes().chunks(2).all(|pair| pair == b"[]")
        && !text.starts_with('[')
        && !text.contains("](")
        && !text.contains("]{")
}

/// The offset of the sign that would make a line with this start into a block.
fn block_opener(text: &str) -> Option<usize> {
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let ends_marker = |rest: &str| rest.is_empty() || rest.starts_with(' ');
    match text.as_bytes().first()? {
        b'-' | b'+' if text[1..].starts_with(char::is_alphanumeric) => None,
        b'#' | b'>' | b'-' | b'+' | b'=' | b':' | b'|' | b'!' | b'?' => Some(0),
        // A task, a link's definition or `[TOC]`.
        b'[' => {
            let is_plain =
                |(label, _)| !matches!(label, " " | "x" | "X" | "TOC") && !str::contains(label, ']');
            (!text[1..].split_once("] ").is_some_and(is_plain)).then_some(0)
        }
        b'0'..=b'9' if after_number.strip_prefix(['.', ')']).is_some_and(ends_marker) => {
            Some(text.len() - after_number.len())
        }
        _ => None,
    }
}

pub fn fence(info: &str, code: &str) -> String {
    let fence = backticks(code, 3);
    let mut block = format!("{fence}{info}\n");
    for line in code.lines() {
        // Includes work inside code too, unless a semicolon comes first.
        let (indent, text) = line.split_at(line.len() - line.trim_start().len());
        let is_include = text
            .trim_start_matches(';')
            .strip_prefix('-')
            .is_some_and(|rest| rest.trim_start_matches('-').starts_with("8<-"));
        block.extend([indent, if is_include { ";" } else { "" }, text, "\n"]);
    }
    block + &fence
}

/// A link's destination.
pub fn url(url: &str) -> String {
    let mut safe = String::new();
    for c in url.chars() {
        if c.is_ascii_control() || " <>()\\|`$\"".contains(c) {
            safe += percent_encoding::percent_encode_byte(c as u8);
        } else {
            safe.push(c);
        }
    }
    safe
}
