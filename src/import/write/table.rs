//! A table as Markdown where that can hold it, else as HTML with Markdown in its cells.

use super::escape::Place;
use super::{blocks, inline};
use crate::import::wikitext::tree::{Block, Cell};

pub fn table(rows: &[Vec<Cell>]) -> String {
    if rows.is_empty() { String::new() } else { with_bars(rows).unwrap_or_else(|| as_html(rows)) }
}

fn with_bars(rows: &[Vec<Cell>]) -> Option<String> {
    let width = rows.iter().map(Vec::len).max()?;
    // Padding must not outgrow the table.
    if width * rows.len() > 4 * rows.iter().map(Vec::len).sum::<usize>() {
        return None;
    }
    let (head, body) = rows.split_first().filter(|(head, _)| head.iter().all(|cell| cell.is_header)).unzip();
    let row = |cells: &[Cell], is_head: bool| {
        let mut texts = cells.iter().map(|cell| one_line(cell, is_head)).collect::<Option<Vec<_>>>()?;
        texts.resize(width, String::new());
        Some(format!("| {} |", texts.join(" | ")))
    };
    let top = [row(head.map_or(&[], |head| head), true), Some("|---".repeat(width) + "|")];
    let lines = top.into_iter().chain(body.unwrap_or(rows).iter().map(|cells| row(cells, false)));
    Some(lines.collect::<Option<Vec<_>>>()?.join("\n"))
}

fn one_line(cell: &Cell, is_head: bool) -> Option<String> {
    let is_bold = cell.is_header && !is_head;
    let text = match &cell.blocks[..] {
        _ if !cell.spans.is_empty() => return None,
        [] => String::new(),
        [Block::Paragraph(inlines)] => {
            inline::line(inlines, Place { in_table: true, mid_line: true, ..Place::default() })
        }
        _ => return None,
    };
    Some(match text {
        _ if !is_bold || text.is_empty() => text,
        _ if text.contains('*') => format!("<strong>{text}</strong>"),
        _ => format!("**{text}**"),
    })
}

fn as_html(rows: &[Vec<Cell>]) -> String {
    let mut html = String::from("<table>\n");
    for row in rows {
        html += "<tr>\n";
        for cell in row {
            let (tag, text) = (if cell.is_header { "th" } else { "td" }, blocks(&cell.blocks));
            // Markdown counts only between blank lines.
            let gap = if text.chars().all(|c| c.is_alphanumeric() || " ,".contains(c)) { "" } else { "\n\n" };
            html += &format!("<{tag}{}>{gap}{text}{gap}</{tag}>\n", cell.spans);
        }
        html += "</tr>\n";
    }
    html + "</table>"
}
