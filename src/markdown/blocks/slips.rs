//! Lines that were surely meant as markup, and would else become text in silence.

use super::code::Fence;
use super::{CODE_INDENT, Line, Parser, heading, list, mkdocs};
use crate::diagnostic::{Code, Diagnostic, Span};

pub const NO_BREAK_SPACE: char = '\u{a0}';
/// The ideographic space, the zero-width space, and a byte-order mark that joining files left behind.
const UNSEEN: [char; 3] = ['\u{3000}', '\u{200b}', '\u{feff}'];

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
    } else if text.starts_with(UNSEEN)
        && Fence::opening(Line::new(text.trim_start_matches(UNSEEN), 0)).is_some()
    {
        let message = "a wide or invisible space keeps this line from being read as a fence";
        parser.warn(Code::StrayMarker, line, message, "remove what stands before the fence");
    } else if is_unread_header(parser, text) {
        let help = "write it as in `=== \"Label\"` or `!!! note \"Title\"`";
        parser.warn(Code::StrayMarker, line, "this line makes no tab or box", help);
    }
}

/// MkDocs' marks above an indented body, with something wrong after them.
fn is_unread_header(parser: &Parser, text: &str) -> bool {
    let has_mark =
        ["=== ", "===+ ", "===! ", "!!! ", "??? ", "???+ "].iter().any(|mark| text.starts_with(mark));
    let mut indents = parser.cursor.lines().filter(|line| !line.is_blank()).map(Line::indent);
    has_mark
        && !text.ends_with("==")
        && indents.next().zip(indents.next()).is_some_and(|(header, body)| body >= header + CODE_INDENT)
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
