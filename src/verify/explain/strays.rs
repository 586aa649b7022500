//! Characters that pasting brings in, and that look like the ones that were meant.

use crate::diagnostic::Span;
use crate::markdown::Listing;

pub struct Stray {
    pub span: Span,
    /// As in "a no-break space (U+00A0)".
    pub name: String,
    pub remedy: &'static str,
}

/// The first one, on one line (from 0) or else among the invisible ones on any.
pub fn find(listing: &Listing, only_line: Option<u32>) -> Option<Stray> {
    let mut lines =
        (0..).zip(listing.text.lines()).filter(|(index, _)| only_line.is_none_or(|only| only == *index));
    lines.find_map(|(index, line)| {
        let mut named = line.char_indices().filter_map(|(at, c)| Some((at, c, describe(c)?)));
        let (at, c, (name, remedy)) =
            named.find(|(.., (name, _))| only_line.is_some() || name.ends_with("space"))?;
        let span = listing.span_of_line(index)?;
        let span = Span { offset: span.offset + at as u32, width: c.len_utf8() as u32, ..span };
        Some(Stray { span, name: format!("{name} (U+{:04X})", c as u32), remedy })
    })
}

fn describe(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", "replace it with a plain space"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => ("a typographic space", "replace it with a plain space"),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => ("a zero-width space", "delete it"),
        '‘' | '’' | '“' | '”' => ("a curly quote", "replace it with a straight one"),
        '−' | '–' => ("a typographic minus", "replace it with `-`"),
        _ => return None,
    })
}
