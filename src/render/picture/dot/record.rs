//! A record's label, for a reader in layout-rs that knows no escapes and stops at a stray `}`.

use super::read::Attributes;
use super::style;

/// Each mark of a record, and the character that stands in for it where it is only text.
const STAND_INS: [(char, char); 5] =
    [('{', '\u{f8f0}'), ('}', '\u{f8f1}'), ('|', '\u{f8f2}'), ('<', '\u{f8f3}'), ('>', '\u{f8f4}')];

fn stand_in(c: char) -> char {
    STAND_INS.iter().find(|(mark, _)| *mark == c).map_or(c, |(_, stand_in)| *stand_in)
}

pub fn source(name: &str, attributes: &Attributes) -> String {
    let mut depth = 0;
    let balanced = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        let is_stray = depth < 0;
        depth = depth.max(0);
        if is_stray { stand_in(c) } else { c }
    };
    let label = style::label_with(attributes, &["label", "xlabel"], Some(name), stand_in);
    // The added space keeps the reader from running off the end of `{` or of nothing.
    label.chars().map(balanced).chain([' ']).collect()
}

/// A field's text, with the marks back in it.
pub fn restored(field: &str) -> String {
    let mark = |c| STAND_INS.iter().find(|(_, stand_in)| *stand_in == c).map_or(c, |(mark, _)| *mark);
    field.chars().map(mark).collect()
}
