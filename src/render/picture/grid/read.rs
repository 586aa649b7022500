//! Rows of cells, told apart from the sizes and counts around them.

use unicode_segmentation::UnicodeSegmentation;

use crate::render::picture::{Line, Misfit, edges, lines};

const MAX_SIDE: usize = 64;
/// In all of a block's grids together.
const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// Rows of equal length, and at least one cell.
pub type Grid<'a> = Vec<Vec<&'a str>>;

/// Blank lines part one grid from the next.
pub fn grids(text: &str) -> Result<Vec<Grid<'_>>, Misfit> {
    let lines = lines(text);
    let mut blocks: Vec<&[Line]> = lines.chunk_by(|above, below| above.index + 1 == below.index).collect();
    if blocks.iter().any(|block| block.len() > 1) {
        blocks.retain(|block| block.len() > 1 || numbers(&block[0]).is_none());
    }
    let grids: Vec<Grid> = blocks.into_iter().map(grid).collect::<Result<_, _>>()?;
    for grid in &grids {
        Misfit::unless_within(grid.len().max(grid[0].len()), MAX_SIDE, "rows or columns")?;
        grid.iter().try_for_each(|row| edges::check_labels(row))?;
    }
    Misfit::unless_within(grids.iter().flatten().map(Vec::len).sum(), MAX_CELLS, "cells")?;
    if grids.is_empty() { Err(Misfit::new("it is empty")) } else { Ok(grids) }
}

fn grid<'a>(lines: &[Line<'a>]) -> Result<Grid<'a>, Misfit> {
    let header = numbers(&lines[0]).filter(|_| lines.len() > 1);
    if let Some(grid) = header.as_deref().and_then(|header| of_stated_size(header, &lines[1..])) {
        return Ok(grid);
    }
    let whole = rectangle(lines);
    if whole.is_ok() {
        return whole;
    }
    let has_symbols = |grid: &Grid| grid.iter().flatten().any(|cell| cell.parse::<f64>().is_err());
    let ends_with_count = numbers(&lines[lines.len() - 1]).is_some_and(|numbers| numbers.len() == 1);
    // Numbers beside symbols or beside a square are no row. Elsewhere they may be a row that is cut short.
    let is_apart = |grid: &Grid| has_symbols(grid) || grid.len() == grid[0].len();
    if let Some(grid) = rectangle(&lines[..lines.len() - 1]).ok().filter(|g| ends_with_count && is_apart(g)) {
        return Ok(grid);
    }
    match (header, rectangle(&lines[1..])) {
        (Some(header), Ok(grid)) if header.len() == 2 && lines[1].words.len() == 1 => {
            let (rows, columns) = (grid.len(), grid[0].len());
            let fits = header == [columns, rows];
            let reason = format!("this is not the size of the {rows} by {columns} grid below it");
            if fits { Ok(grid) } else { Err(Misfit::at(lines[0].index, reason)) }
        }
        (Some(_), Ok(grid)) if is_apart(&grid) => Ok(grid),
        (Some(_), Err(misfit)) if lines[0].words.len() != lines[1].words.len() => Err(misfit),
        _ => whole,
    }
}

/// After `rows columns …` or `side …`. What follows those rows, such as queries, is no part of the grid.
fn of_stated_size<'a>(header: &[usize], lines: &[Line<'a>]) -> Option<Grid<'a>> {
    let grid = rectangle(lines.get(..header[0]).filter(|rows| !rows.is_empty())?).ok()?;
    let (rows, columns) = (grid.len(), grid[0].len());
    let fits = header.get(1) == Some(&columns) || rows == columns && rows > 1;
    // A first row of numbers can look like a size.
    let may_be_a_row = header.len() == lines[0].words.len() && header.len() > 1;
    (fits && (!may_be_a_row || rows > 1 && header == [rows, columns])).then_some(grid)
}

fn numbers(line: &Line) -> Option<Vec<usize>> {
    line.words.iter().map(|word| word.parse().ok()).collect::<Option<_>>().filter(|_| line.words.len() <= 6)
}

/// Cells are words where spaces part them, else characters. In a maze, a space may be the floor.
fn rectangle<'a>(lines: &[Line<'a>]) -> Result<Grid<'a>, Misfit> {
    let first = lines.first().ok_or_else(|| Misfit::new("it is empty"))?;
    let is_wall = |word: &&str| word.contains("##");
    let in_words = first.words.len() > 1 && !lines.iter().any(|line| line.words.iter().any(is_wall));
    let indent = |line: &Line| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
    let shared_indent = lines.iter().map(indent).min().unwrap_or(0);
    let cells = |line: &Line<'a>| {
        if in_words { line.words.clone() } else { line.text[shared_indent..].graphemes(true).collect() }
    };
    let grid: Grid = lines.iter().map(cells).collect();
    match grid.iter().position(|row| row.len() != grid[0].len()) {
        None => Ok(grid),
        Some(odd) => {
            let reason =
                format!("this row's length is {}, and the first row's is {}", grid[odd].len(), grid[0].len());
            Err(Misfit::at(lines[odd].index, reason))
        }
    }
}
