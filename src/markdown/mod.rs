//! Text to a tree with source spans.
//!
//! ```text
//! source   splices includes in, and maps any byte back to its file and line
//! blocks   finds containers and leaves, with a file for each spelling
//! scan     finds formulas, tags and other things in a leaf that Markdown must not cut
//! lower    hands the rest of each leaf to pulldown-cmark, and builds the tree
//! anchors  numbers blocks and names headings
//! ```

mod anchors;
mod attributes;
mod blocks;
mod html;
mod language;
pub mod limits;
mod lower;
mod scan;
mod source;
mod tree;

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Span, Spanned};
use crate::paths::SourcePath;
pub use anchors::slug;
pub use html::is_void;
pub use language::{canonical_language, language_label};
use source::Source;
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
    file: &SourcePath,
    text: &str,
    first_line: u32,
    options: Options,
    includes: &mut dyn Includes,
) -> Document {
    let mut document = Document::default();
    match Source::of_note(file, text, first_line, includes, &mut document.diagnostics) {
        Ok(source) => {
            let outline = blocks::parse(&source, &mut document.diagnostics);
            lower::note(&source, outline, options, &mut document);
            document.anchors = anchors::assign(&mut document.nodes);
        }
        Err(refusal) => document.diagnostics.push(refusal),
    }
    limits::trim_messages(&mut document.diagnostics);
    document
}

/// Parses a title or a label: math, code and emphasis, with no blocks and no links.
pub fn parse_label(text: &str, span: &Span) -> Vec<Node> {
    lower::label(&Source::of_label(text.trim(), span))
}

/// A run of backticks that is longer than any in `code`.
pub fn backticks(code: &str, at_least: usize) -> String {
    let from_first = code.find('`').map_or("", |first| &code[first..]);
    let longest = from_first.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}
