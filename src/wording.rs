//! Pieces of messages: counts, and users' text with nothing unseen and nothing that a terminal or a CI log obeys.

use std::fmt::Write;

const MAX_MESSAGE_BYTES: usize = 1000;

/// "1 note", "2 notes"
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A name or a message as one harmless line.
pub fn printable(text: &str) -> String {
    clipped(text, MAX_MESSAGE_BYTES)
}

pub fn clipped(text: &str, max_bytes: usize) -> String {
    let kept = &text[..text.floor_char_boundary(max_bytes)];
    let mut shown = String::with_capacity(kept.len());
    kept.chars().for_each(|c| push_visible(&mut shown, c));
    shown + if kept.len() < text.len() { "…" } else { "" }
}

pub fn push_visible(shown: &mut String, c: char) {
    match c {
        // GitHub's and Azure's runners obey these anywhere in a line.
        '[' if shown.ends_with("##") || shown.ends_with("##vso") => shown.push('⟦'),
        ' '..='~' => shown.push(c),
        '\t' => shown.push_str("    "),
        '\0'..='\x1f' => shown.extend(char::from_u32('␀' as u32 + c as u32)),
        _ if is_invisible(c) => drop(write!(shown, "<U+{:04X}>", c as u32)),
        _ => shown.push(c),
    }
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(c, '\u{3164}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}')
}
