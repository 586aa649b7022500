//! New values for a table's cells and for numbers in prose.

use super::cannot_bless;
use super::editor::Editor;
use super::revision::Edit;
use super::spelling::Typed;
use crate::diagnostic::{Diagnostic, Span};
use crate::markdown::{Cell, Claim, Node};
use crate::note::checks::typed;
use crate::note::problem::{Comparison, Rules};
use crate::verify::first_difference;
use crate::wording::counted;

/// How far up and down its column a cell looks for a style to follow.
const NEIGHBOURHOOD: usize = 50;

impl Editor<'_> {
    /// Deals `output` out to `column[rows]`. Cells that are right already stay as they are typed.
    pub fn fill_cells(
        &mut self,
        column: &[&Cell],
        rows: std::ops::Range<usize>,
        output: &str,
        rules: &Rules,
    ) -> Result<(), Diagnostic> {
        let values = deal(&column[rows.clone()], output, rules)?;
        let first = rows.start.saturating_sub(NEIGHBOURHOOD);
        let near = &column[first..column.len().min(rows.end + NEIGHBOURHOOD)];
        let near = near.iter().map(|cell| self.typed(&cell.span, &cell.children));
        let near = near.collect::<Result<Vec<Typed>, _>>()?;
        for (row, value) in rows.zip(values) {
            let Cell { children, span } = column[row];
            if first_difference(rules, &typed::value(children), &value).is_none() {
                continue;
            }
            let (above, rest) = near.split_at(row - first);
            let neighbours =
                above.iter().rev().take(NEIGHBOURHOOD).chain(rest[1..].iter().take(NEIGHBOURHOOD));
            let neighbours: Vec<&Typed> = neighbours.filter(|cell| cell.shows_style()).collect();
            let (bytes, text) = rest[0].respell(&value, &neighbours, span);
            let text = padded(&text.replace('|', "\\|"), &self.line(span)?, span);
            self.replace_within(span, bytes, text)?;
        }
        Ok(())
    }

    pub fn fill_claim(&mut self, claim: &Claim, value: &str) -> Result<(), Diagnostic> {
        if value.is_empty() {
            let message = format!("the sample `{}` has no output for this to quote", claim.sample);
            return Err(cannot_bless(&claim.span, message, "name another sample"));
        }
        let (bytes, text) = self.typed(&claim.span, &claim.children)?.respell(value, &[], &claim.span);
        self.replace_within(&claim.span, bytes, text)
    }

    fn typed(&mut self, span: &Span, nodes: &[Node]) -> Result<Typed, Diagnostic> {
        let line = self.line(span)?;
        let source = line.get(span.offset as usize..(span.offset + span.width) as usize);
        Ok(Typed::new(source.unwrap_or_default().to_owned(), &typed::value(nodes)))
    }

    fn replace_within(
        &mut self,
        span: &Span,
        bytes: std::ops::Range<usize>,
        text: String,
    ) -> Result<(), Diagnostic> {
        let offset = span.offset as usize;
        self.edit(span, Edit::within_line(span.line, offset + bytes.start..offset + bytes.end, text))
    }
}

/// A value for each cell. Rows are never added or removed, since their other cells are the author's.
fn deal(cells: &[&Cell], output: &str, rules: &Rules) -> Result<Vec<String>, Diagnostic> {
    let mut lines: Vec<&str> = output.trim_end().lines().map(str::trim).collect();
    if cells.len() == 1 {
        return Ok(vec![lines.join("\n")]);
    }
    if rules.compare == Comparison::Tokens && lines.len() != cells.len() {
        lines = output.split_whitespace().collect();
    }
    let mut shares: Vec<usize> =
        cells.iter().map(|cell| typed::value(&cell.children).split('\n').count()).collect();
    if lines.len() == cells.len() {
        shares.fill(1);
    }
    if shares.iter().sum::<usize>() != lines.len() {
        let (rows, printed) = (counted(cells.len(), "row"), counted(lines.len(), "line"));
        let message = format!("this table has {rows}, and the output has {printed}");
        let help = "give the table one row for each line, or change the input";
        return Err(cannot_bless(&cells[0].span, message, help).text("output", output));
    }
    let mut lines = lines.into_iter();
    Ok(shares.into_iter().map(|share| lines.by_ref().take(share).collect::<Vec<_>>().join("\n")).collect())
}

/// An empty cell may lack its padding, and a short row its last bars.
fn padded(text: &str, line: &str, span: &Span) -> String {
    let (before, after) = line.split_at_checked(span.offset as usize).unwrap_or((line, ""));
    let space = if before.ends_with(' ') { "" } else { " " };
    match after.trim_end() {
        _ if span.width > 0 => text.to_owned(),
        "" if before.trim_end().ends_with('|') => format!("{space}{text} |"),
        "" => format!("{space}| {text}"),
        _ if after.starts_with('|') && space.is_empty() => format!("{text} "),
        _ => text.to_owned(),
    }
}
