//! `{| … |}`

use super::tree::{Block, Cell};
use super::{ATOM, Reader, tag, trim};

pub fn opens(line: &str) -> bool {
    trim(line.trim_start_matches(':')).starts_with("{|")
}

fn closes(line: &str) -> bool {
    trim(line).starts_with("|}")
}

/// The number of lines in the table that opens on the first one.
pub fn length(lines: &[&str]) -> usize {
    let mut open = 0;
    let is_last = |line: &&str| {
        open += i32::from(opens(line)) - i32::from(closes(line));
        open == 0
    };
    lines.iter().position(is_last).map_or(lines.len(), |last| last + 1)
}

impl Reader<'_, '_> {
    /// The table, with its caption and any text outside its cells as paragraphs around it.
    pub(super) fn table(&mut self, lines: &[&str]) -> Vec<Block> {
        let mut before = self.templates_in(lines[0]);
        let mut after = Vec::new();
        let mut rows = vec![Vec::new()];
        let mut rest = &lines[1..];
        while !rest.is_empty() {
            let entry = self.join(&rest[..entry_length(rest)]);
            rest = &rest[entry_length(rest)..];
            let (first_line, below) = entry.split_at(entry.find('\n').unwrap_or(entry.len()));
            if let Some(text) = entry.strip_prefix("|}") {
                after = self.item_blocks(text);
            } else if let Some(caption) = entry.strip_prefix("|+") {
                before.extend(self.cell(caption, false).blocks);
            } else if entry.starts_with("|-") {
                rows.push(Vec::new());
                before.extend(self.templates_in(first_line));
                before.extend(self.text_blocks(below));
            } else if entry.starts_with(['|', '!']) {
                let cells = self.cells(entry, first_line.len());
                rows.last_mut().into_iter().zip([cells]).for_each(|(row, cells)| row.extend(cells));
            } else {
                before.extend(self.text_blocks(entry));
            }
        }
        rows.retain(|row| !row.is_empty());
        before.push(Block::Table(rows));
        before.extend(after);
        before
    }

    /// Attributes are left out, but a template among them must stay in sight.
    fn templates_in(&mut self, attributes: &str) -> Vec<Block> {
        self.paragraph(&attributes.matches(ATOM).collect::<Vec<_>>())
    }

    /// Only an entry's first line can hold several cells.
    fn cells(&mut self, entry: &str, first_line_length: usize) -> Vec<Cell> {
        let is_header = entry.starts_with('!');
        let (mut cells, mut start, mut at) = (Vec::new(), 1, 1);
        while let Some(pair) = entry.as_bytes()[..first_line_length].get(at..at + 2) {
            if pair == b"||" || is_header && pair == b"!!" {
                cells.push(self.cell(&entry[start..at], is_header));
                start = at + 2;
            }
            at = start.max(at + 1);
        }
        cells.push(self.cell(&entry[start..], is_header));
        cells
    }

    /// `attributes | content`. Where the first part sets nothing, as in `|x|`, it is content too.
    fn cell(&mut self, text: &str, is_header: bool) -> Cell {
        let is_attributes = |head: &str| {
            let is_setting = |(name, value): (&str, &str)| {
                name.len() > 1
                    && name.chars().all(|c| c.is_ascii_alphabetic() || c == '-')
                    && (!value.is_empty() || name == "nowrap")
            };
            !head.contains(['\n', '[', ATOM])
                && tag::attributes(trim(head)).filter(|(name, _)| *name != ";").all(is_setting)
        };
        let (attributes, content) =
            text.split_once('|').filter(|(head, _)| is_attributes(head)).unwrap_or(("", text));
        let spans = tag::html_attributes(attributes, &["colspan", "rowspan"]);
        Cell { is_header, spans, blocks: self.item_blocks(content) }
    }
}

impl<'r> Reader<'r, '_> {
    /// Neighbouring lines as one slice, without the space around it.
    fn join(&self, lines: &[&str]) -> &'r str {
        let (start, end) = (self.range(lines[0]).start, self.range(lines[lines.len() - 1]).end);
        trim(&self.masked[start - self.start..end - self.start])
    }
}

/// A line of the table's own markup, and the lines below it that are none, inner tables among them.
fn entry_length(lines: &[&str]) -> usize {
    let mut end = 0;
    while let Some(line) = lines.get(end).filter(|line| end == 0 || !trim(line).starts_with(['|', '!'])) {
        end += if opens(line) { length(&lines[end..]) } else { 1 };
    }
    end
}
