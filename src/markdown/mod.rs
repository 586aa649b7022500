//! Text to a tree with source spans.

mod tree;

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Span, Spanned};
use crate::paths::SourcePath;
pub use tree::*;

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Options {
    /// Keep scripts, styles, event handlers and `javascript:` URLs.
    pub trusted_html: bool,
}

/// Gives the files that `--8<--` lines name, so that parsing itself reads no disk.
pub trait Includes {
    /// `name` has no line range or section. Its span says which file asks.
    fn read(&mut self, name: &Spanned<String>) -> Result<(SourcePath, Arc<str>), Diagnostic>;
}

/// Parses a note's body, which starts at `first_line` of `file`. Its lines end with `\n`.
pub fn parse(
    _file: &SourcePath,
    text: &str,
    _first_line: u32,
    _options: Options,
    _includes: &mut dyn Includes,
) -> Document {
    Document { nodes: vec![Node::Text(text.to_owned())], ..Document::default() } // PENDING
}

/// Parses a title or a label: math, code and emphasis, with no blocks and no links.
pub fn parse_label(text: &str, _span: &Span) -> Vec<Node> {
    vec![Node::Text(text.to_owned())] // PENDING
}

/// GitHub's anchor for a heading with this text.
pub fn slug(text: &str) -> String {
    text.to_lowercase().replace(' ', "-") // PENDING
}

/// The canonical name of a fence's language or a file's extension: `cpp` for `C++` or `cc`.
pub fn canonical_language(written: &str) -> String {
    written.to_lowercase() // PENDING
}

/// The name that readers know a canonical language by: `C++` for `cpp`.
pub fn language_label(language: &str) -> String {
    language.to_owned() // PENDING
}
