//! Tables that a comment turns into samples.

use super::typed;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned, near_miss, nearest};
use crate::markdown::{self, Cell, Listing, Origin, Table};
use crate::note::problem::{Sample, Subject};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableUse {
    /// `<!-- output: Name -->`
    Output { column: usize },
    /// `<!-- samples -->`
    Samples,
}

/// What the comment above a table asks for, if it speaks to us.
pub fn table_use(table: &Table) -> Result<Option<TableUse>, Diagnostic> {
    let Some(comment) = &table.comment else { return Ok(None) };
    let (word, name) = comment.value.split_once(':').unwrap_or((&comment.value, ""));
    let (word, name) = (word.trim().to_lowercase(), name.trim());
    let found = match word.as_str() {
        "samples" if table.head.len() == 2 => TableUse::Samples,
        "samples" => {
            let message =
                format!("a table of samples has two columns, and this one has {}", table.head.len());
            return Err(bad_table(comment, message).help("keep one column of inputs and one of outputs"));
        }
        "output" => TableUse::Output { column: find_column(table, name, comment)? },
        _ if word.strip_prefix("output ").is_some_and(|name| find_column(table, name, comment).is_ok()) => {
            return Err(bad_table(comment, "this table is not checked").help("put a colon after `output`"));
        }
        _ => {
            let Some(meant) = near_miss(&word, ["samples", "output"]) else { return Ok(None) };
            return Err(bad_table(comment, format!("`{word}` does not mark a table")).suggest(Some(meant)));
        }
    };
    if table.rows.is_empty() {
        return Err(bad_table(comment, "this table has no rows to check").help("add a row below its header"));
    }
    Ok(Some(found))
}

fn bad_table(comment: &Spanned<String>, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadTable, comment.span.clone(), message)
}

/// A name may be written as its header is, or as that header reads.
fn find_column(table: &Table, name: &str, comment: &Spanned<String>) -> Result<usize, Diagnostic> {
    let headers: Vec<String> = table.head.iter().map(|cell| markdown::plain_text(&cell.children)).collect();
    let read = markdown::plain_text(&markdown::parse_label(name, &comment.span));
    let loose = |text: &str| text.replace(char::is_whitespace, "").replace('−', "-").to_lowercase();
    let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..headers.len()).filter(|&column| matches(&headers[column])).collect()
    };
    let mut columns = matching(&|header| header == name || header == read);
    if columns.is_empty() {
        let wanted = [loose(name), loose(&read), loose(&crate::tex::plain_text(name))];
        columns = matching(&|header| wanted.contains(&loose(header)));
    }
    match columns[..] {
        [column] => Ok(column),
        [] => {
            let like =
                nearest(name, headers.iter().map(String::as_str)).map(|header| format!("output: {header}"));
            Err(bad_table(comment, format!("this table has no column named `{name}`"))
                .suggest(like.as_deref()))
        }
        _ => {
            Err(bad_table(comment, format!("several columns are named `{name}`")).help("rename one of them"))
        }
    }
}

/// A column from top to bottom, and where it starts.
pub fn column_output(table: &Table, column: usize) -> (Listing, Span) {
    let cells = || table.rows.iter().filter_map(|row| row.get(column));
    (listing(cells()), cells().next().unwrap_or(&table.head[column]).span.clone())
}

pub fn row_samples(table: &Table) -> impl Iterator<Item = Sample> {
    let alone = |cell: &Cell| {
        let mut listing = listing([cell]);
        if listing.text == "\n" {
            listing.text.clear();
        }
        listing
    };
    table.rows.iter().filter_map(move |row| {
        let [input, output] = row.first_chunk()?;
        let subjects = vec![Subject::Table(table.id)];
        Some(Sample { input: alone(input), output: alone(output), span: output.span.clone(), subjects })
    })
}

fn listing<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Listing {
    let mut listing = Listing::default();
    for cell in cells {
        for line in typed::value(&cell.children).split('\n') {
            listing.origins.push(Origin { index: listing.origins.len() as u32, span: cell.span.clone() });
            listing.text.extend([line, "\n"]);
        }
    }
    listing
}
