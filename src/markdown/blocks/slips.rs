//! Lines that were surely meant as markup, and would else become text in silence.

use super::code::Fence;
use super::{Line, Parser, heading, list, mkdocs};
use crate::diagnostic::{Code, Diagnostic, Span};

pub const NO_BREAK_SPACE: char = '\u{a0}';

/// For each line of a paragraph.
pub fn check(parser: &mut Parser, line: Line) {
    let text = line.content();
    if matches!(text, ":::" | "::::" | "</Tabs>" | "</TabItem>") {
        let help = "remove it, or open the block above it";
        parser.warn(Code::StrayMarker, line, "this line closes nothing", help);
    } else if ["<<< @/", "<<< ./", "<<< ../"].iter().any(|mark| text.starts_with(mark)) {
        parser.diagnostics.push(foreign_include(parser.span(line)));
    } else if text.contains(NO_BREAK_SPACE)
        && !starts_block(line)
        && starts_block(Line::new(text.replace(NO_BREAK_SPACE, " ").trim_start(), 0))
    {
        no_break_space(parser, line);
    }
}

fn starts_block(line: Line) -> bool {
    let has_text = |rest: Line| !rest.is_blank();
    heading::opening(line).is_some_and(|(_, rest)| has_text(rest))
        || list::interrupts(line)
        || Fence::opening(line).is_some()
        || mkdocs::is_header(line)
}

pub fn no_break_space(parser: &mut Parser, line: Line) {
    let message = "a no-break space (U+00A0) keeps this line from being read as Markdown";
    parser.warn(Code::StrayMarker, line, message, "replace it with a plain space");
}

pub fn foreign_include(span: Span) -> Diagnostic {
    Diagnostic::new(Code::BrokenInclude, span, "VitePress' includes are not read")
        .help("write `--8<-- \"file\"`, inside a fence if the file is code")
}
