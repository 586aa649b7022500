//! Text as a value in front matter, so that it reads back the same.

use crate::diagnostic::Span;
use crate::markdown::{self, Node};
use crate::paths::SourcePath;

/// One line of YAML, in quotes only where it needs them. It may stand in a `[list]`.
pub fn yaml(text: &str) -> String {
    let is_unprintable = |c: char| c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c);
    let line = text.replace(is_unprintable, " ");
    let line = line.trim();
    let is_plain = line.starts_with(char::is_alphanumeric)
        && line.chars().all(|c| c.is_alphanumeric() || " -+./()'".contains(c))
        && line != "null";
    if is_plain { line.to_owned() } else { format!("'{}'", line.replace('\'', "''")) }
}

/// A title is inline Markdown. This one shows `text` as it is.
pub fn plain_title(text: &str) -> String {
    let nodes = markdown::parse_label(text, &Span::file(&SourcePath::default()));
    if nodes.iter().all(|node| matches!(node, Node::Text(_))) && markdown::plain_text(&nodes) == text {
        return text.to_owned();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        escaped.extend("\\*_`$~=+&".contains(c).then_some('\\'));
        match c {
            // `\[` could start a formula.
            '[' => escaped += "&#91;",
            _ => escaped.push(c),
        }
    }
    escaped
}
