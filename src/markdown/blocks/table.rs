//! GitHub's tables. A bar in a formula, a code span or a wiki link ends no cell.

use std::ops::Range;

use super::{Block, Line, Parser, Spelling, Table, comment, reach};
use crate::diagnostic::Code;
use crate::markdown::limits::{MAX_FILLED_CELLS, over_limit};
use crate::markdown::scan::comment::Delimiters;
use crate::markdown::scan::{Mode, Piece, scan};
use crate::markdown::source::Run;
use crate::markdown::{Alignment, attributes};

pub const TABLE: Spelling = Spelling {
    interrupts: |parser, line| alignments_below(parser, parser.cursor.index, line).is_some(),
    read,
};

/// The columns of the `|:--|--:|` line below `line`, which is line `index`.
fn alignments_below(parser: &Parser, index: usize, line: Line) -> Option<Vec<Option<Alignment>>> {
    let rule = parser.cursor.line_at(index + 1)?;
    rule.first().filter(|first| b"|:-".contains(first))?;
    let rule = Some(rule.content()).filter(|rule| rule.contains('|') && line.text.contains('|'))?;
    let rule = rule.strip_prefix('|').unwrap_or(rule);
    let column = |column: &str| {
        let (column, dashes) = (column.trim(), column.trim().trim_matches(':'));
        let alignment = match (column.starts_with(':'), column.ends_with(':')) {
            (true, true) => Some(Alignment::Center),
            (true, false) => Some(Alignment::Left),
            (false, true) => Some(Alignment::Right),
            (false, false) => None,
        };
        (!dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')).then_some(alignment)
    };
    rule.strip_suffix('|').unwrap_or(rule).split('|').map(column).collect()
}

fn read(parser: &mut Parser, line: Line, blocks: &mut Vec<Block>) -> Option<()> {
    let mut alignments = alignments_below(parser, parser.cursor.index, line)?;
    let named = cell_ranges(parser, &line.run(), alignments.len()).len();
    alignments.resize(named.max(alignments.len()), None);
    let head = row(parser, line, &line.run(), alignments.len());
    parser.cursor.move_to(parser.cursor.index + 2);
    let mut rows = Vec::new();
    while let Some(line) = next_row(parser) {
        let run = reach::one_line(parser, line);
        // A last line of `{: .wide }` styles the table in other tools.
        if attributes::trailing_list(&run.text).is_some_and(|(_, start)| start == 0) {
            break;
        }
        rows.push(row(parser, line, &run, alignments.len()));
    }
    blocks.push(Block::Table(Box::new(Table { comment: None, alignments, head, rows })));
    Some(())
}

/// A comment between rows is passed over, and the table goes on below it.
fn next_row<'a>(parser: &mut Parser<'a>) -> Option<Line<'a>> {
    loop {
        let line = parser.cursor.line()?;
        match end_of_inner_comment(parser, line) {
            Some(rest) => parser.cursor.resume(rest),
            None => return is_row(parser, line).then_some(line),
        }
    }
}

fn end_of_inner_comment<'a>(parser: &Parser<'a>, line: Line<'a>) -> Option<Line<'a>> {
    let rest = comment::extent(parser, line)?.1.filter(|rest| rest.is_blank())?;
    let below = parser.source.index_of(rest.position) + 1;
    let next = parser.cursor.line_at(below)?;
    let goes_on = next.first() == Some(b'|') && alignments_below(parser, below, next).is_none();
    let is_also_comment = Delimiters::opening(next.content()).is_some() && next.text.contains('|');
    (goes_on || is_also_comment).then_some(rest)
}

fn is_row(parser: &Parser, line: Line) -> bool {
    line.first() == Some(b'|')
        || !parser.interrupts(line) && line.strip("$$").is_none_or(|_| line.text.contains('|'))
}

fn row(parser: &mut Parser, line: Line, run: &Run, columns: usize) -> Vec<Run> {
    let mut ranges = cell_ranges(parser, run, columns);
    while ranges.len() > columns && ranges.pop_if(|last| run.text[last.clone()].trim().is_empty()).is_some() {
    }
    if ranges.len() > columns {
        let message = format!("this row has {} cells, and its table has {columns} columns", ranges.len());
        parser.warn(Code::BadTable, line, &message, r"write a bar inside a cell as `\|`, or add a column");
        ranges[columns - 1].end = ranges[ranges.len() - 1].end;
    }
    parser.filled_cells += columns.saturating_sub(ranges.len());
    if parser.filled_cells > MAX_FILLED_CELLS {
        let message = format!("this note's tables lack more cells than the limit of {MAX_FILLED_CELLS}");
        parser.diagnostics.push(over_limit(parser.span(line), message, "give each row all of its cells"));
        parser.cursor.move_to_end();
    }
    ranges.resize(columns, run.text.len()..run.text.len());
    ranges.into_iter().map(|range| run.slice(without_padding(&run.text, range))).collect()
}

fn without_padding(text: &str, range: Range<usize>) -> Range<usize> {
    let cell = &text[range.clone()];
    let start = match cell.trim_ascii_start() {
        "" => range.start + cell.len().min(1),
        rest => range.end - rest.len(),
    };
    start..start + cell.trim_ascii().len()
}

fn cell_ranges(parser: &Parser, run: &Run, columns: usize) -> Vec<Range<usize>> {
    let text = &run.text;
    let bars: Vec<usize> =
        text.match_indices('|').map(|(at, _)| at).filter(|at| !text[..*at].ends_with('\\')).collect();
    let pieces = scan(parser.source, run, 0, Mode::Cell).pieces;
    let is_free = |bar: &usize| {
        let next = pieces.partition_point(|(range, _)| range.end <= *bar);
        pieces.get(next).is_none_or(|(range, _)| !range.contains(bar))
    };
    let whole = between(text, bars.iter().copied().filter(is_free));
    let plain = between(text, bars.iter().copied());
    let hides_comment = pieces
        .iter()
        .any(|(range, piece)| matches!(piece, Piece::Comment) && text[range.clone()].contains('|'));
    // In `|$5|6$|`, the dollars belong to different cells.
    if whole.len() < columns && plain.len() == columns && !hides_comment { plain } else { whole }
}

/// The bars at a row's two ends are optional.
fn between(text: &str, bars: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut start = 0;
    let mut ranges = Vec::new();
    for end in bars.chain([text.len()]) {
        if end > 0 && start < text.len() {
            ranges.push(start..end);
        }
        start = end + 1;
    }
    ranges
}
