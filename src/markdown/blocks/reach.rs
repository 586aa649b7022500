//! Carries a paragraph on to the end of a formula or a comment, past lines that would else end it.

use super::code::Fence;
use super::cursor::Standing;
use super::{Line, Parser, heading};
use crate::markdown::scan::{self, Mode, Opener, Unclosed, comment, math};
use crate::markdown::source::Run;

/// How many of a paragraph's unclosed marks are followed up. It keeps the search linear.
const MAX_ATTEMPTS: usize = 8;

/// Takes the lines up to the end of a formula or comment that opens in `run` from `start` on.
/// Returns where in `run` that one ends.
pub fn extend(parser: &mut Parser, run: &mut Run, start: usize, last: Standing) -> Option<usize> {
    run.text[start..].contains(['$', '\\', '%', '<']).then_some(())?;
    let unclosed = scan::scan(parser.source, run, start, Mode::Prose).unclosed;
    close(parser, run, &unclosed, last)
}

/// Moves past a heading, a title or a row, and past the later lines of a comment that opens in it.
pub fn one_line(parser: &mut Parser, line: Line) -> Run {
    let mut run = line.run();
    parser.cursor.advance();
    if run.text.contains("%%") || run.text.contains("<!--") {
        let mut unclosed = scan::scan(parser.source, &run, 0, Mode::Prose).unclosed;
        unclosed.retain(|mark| matches!(mark.opener, Opener::Comment(_)));
        close(parser, &mut run, &unclosed, Standing::Inside);
        run.trim_end();
    }
    run
}

fn close(parser: &mut Parser, run: &mut Run, unclosed: &[Unclosed], last: Standing) -> Option<usize> {
    let length = run.text.len();
    for Unclosed { range, opener } in &unclosed[unclosed.len().saturating_sub(MAX_ATTEMPTS)..] {
        let last_index = match opener {
            Opener::Math(delimiters) => formula_line(parser, &run.text, range.clone(), *delimiters, last),
            Opener::Comment(delimiters) => comment_line(parser, &run.text, range.clone(), *delimiters),
        };
        let Some(last_index) = last_index else { continue };
        for (line, _) in (parser.cursor.index..=last_index).filter_map(|index| parser.cursor.view(index)) {
            run.push_line(line.trimmed().text, line.trimmed().position);
        }
        let end = match (opener, math::read(&run.text, range.start)) {
            (Opener::Comment(delimiters), _) => delimiters.end(&run.text, range.start),
            (_, Some((_, math::Outcome::Formula { end, .. }))) => Some(end),
            _ => None,
        };
        if end.is_some() {
            parser.cursor.move_to(last_index + 1);
            return end;
        }
        run.truncate(length);
    }
    None
}

/// The next line that could close the formula. Every search stops at the next opener, so all are linear.
fn formula_line(
    parser: &Parser,
    text: &str,
    opening: std::ops::Range<usize>,
    delimiters: math::Delimiters,
    mut previous: Standing,
) -> Option<usize> {
    let (opener, closer) = delimiters.pair();
    let rest_of_line = text[opening.end..].split('\n').next().unwrap_or_default();
    // A `$$` in the middle of a sentence is more likely a stray one.
    let crosses_blanks = delimiters.is_display()
        && (starts_line(text, opening.start)
            || rest_of_line.trim().is_empty()
            || rest_of_line.contains('\\'));
    let mut follows_blank = false;
    for index in parser.cursor.index.. {
        let (line, standing) = parser.cursor.view(index)?;
        let leaves = standing != Standing::Inside && previous == Standing::Inside;
        let is_new_block = || follows_blank || line.is_blank() || super::list::marker(line).is_some();
        if line.is_blank() && !crosses_blanks
            || leaves && is_new_block()
            || Fence::opening(line).is_some()
            || heading::opening(line).is_some()
            || parser.cursor.is_closer(line)
        {
            return None;
        }
        if line.text.contains(&*closer) {
            return Some(index);
        }
        if line.text.replace(r"\\", "").contains(&*opener) {
            return None;
        }
        follows_blank = line.is_blank();
        previous = if follows_blank { previous } else { standing };
    }
    None
}

fn comment_line(
    parser: &Parser,
    text: &str,
    opening: std::ops::Range<usize>,
    delimiters: comment::Delimiters,
) -> Option<usize> {
    let index = parser.cursor.index;
    if delimiters == comment::Delimiters::Html {
        // In the middle of a line it may be only text, so it does not take the next comment's end.
        let lines = (index..).map_while(|index| Some((index, parser.cursor.view(index)?.0.text)));
        let (index, line) =
            lines.into_iter().find(|(_, line)| line.contains("-->") || line.contains("<!--"))?;
        return (!line.split("-->").next()?.contains("<!--")).then_some(index);
    }
    let rest = comment_end(parser, index, delimiters)?;
    let index = parser.source.index_of(rest.position);
    let line = parser.cursor.view(index)?.0.content();
    // A line with a whole comment of its own closes none, and a bare `%%` may open the next.
    let is_operator = text[opening.end..].starts_with(' ') && !starts_line(text, opening.start);
    let closes = line.matches("%%").count() % 2 == 1
        && (!is_operator || rest.is_blank() && line != "%%" || delimiters.surely_opens(text, opening.start));
    closes.then_some(index)
}

/// What follows the first closing mark from line `start` on. A `%%` in a fence closes nothing.
pub fn comment_end<'a>(
    parser: &Parser<'a>,
    start: usize,
    delimiters: comment::Delimiters,
) -> Option<Line<'a>> {
    let mut fence: Option<Fence> = None;
    (start..).map_while(|index| parser.cursor.view(index)).find_map(|(line, _)| {
        if let Some(open) = fence {
            fence = Some(open).filter(|open| !open.is_closed_by(line));
            return None;
        }
        if delimiters == comment::Delimiters::Percent {
            fence = Fence::opening(line).map(|(fence, _)| fence);
        }
        Some(line.after(delimiters.closer_end(line.text)?))
    })
}

fn starts_line(text: &str, at: usize) -> bool {
    at == 0 || text[..at].ends_with('\n')
}
