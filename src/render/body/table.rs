//! Markdown tables.

use super::{Writer, is_blank};
use crate::markdown::{Alignment, Cell, Table};
use crate::note::problem::Subject;

impl Writer<'_> {
    pub(super) fn table(&mut self, table: &Table) {
        let subject = Subject::Table(table.id);
        let checked = self.statuses.is_checked(subject);
        if checked {
            self.out.push_str("<div class=\"checked-table\"");
            self.status_attribute(subject);
            self.out.push('>');
        }
        self.out.push_str("<div class=\"table\"><table>");
        // Markdown has no table without a head, so authors leave it blank.
        if !table.head.iter().all(is_empty) {
            self.out.push_str("<thead>");
            self.row(table, &table.head, "th");
            self.out.push_str("</thead>");
        }
        self.out.push_str("<tbody>");
        table.rows.iter().for_each(|row| self.row(table, row, "td"));
        self.out.push_str("</tbody></table></div>\n");
        if checked {
            self.status_line(subject);
            self.out.push_str("</div>\n");
        }
    }

    fn row(&mut self, table: &Table, cells: &[Cell], tag: &str) {
        self.out.push_str("<tr>");
        for (column, cell) in cells.iter().enumerate() {
            // A screen reader would announce an empty header for each cell below it.
            let tag = if is_empty(cell) { "td" } else { tag };
            let alignment = match table.alignments.get(column).copied().flatten() {
                None => "",
                Some(Alignment::Left) => " align=\"left\"",
                Some(Alignment::Center) => " align=\"center\"",
                Some(Alignment::Right) => " align=\"right\"",
            };
            self.out.extend(["<", tag, alignment, ">"]);
            self.nodes(&cell.children);
            self.out.extend(["</", tag, ">"]);
        }
        self.out.push_str("</tr>\n");
    }
}

fn is_empty(cell: &Cell) -> bool {
    cell.children.iter().all(is_blank)
}
