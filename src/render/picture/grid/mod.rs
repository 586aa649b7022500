//! `view=grid`: boards, mazes, Sudoku grids and matrices.

mod read;

use std::collections::BTreeSet;
use std::fmt::Write;

use super::svg::{Svg, Text, text_width};
use super::{Misfit, Point};
use read::Grid;

/// Several grids wrap at this width.
const ROW_WIDTH: f64 = 600.0;
const GAP: f64 = 18.0;
const SHADED: &str = "fill:color-mix(in srgb,var(--accent) 17%,var(--background))";
const WALL: &str = "fill:color-mix(in srgb,var(--muted) 85%,var(--background))";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    /// With the side of its boxes.
    Sudoku(usize),
    /// A square of empty cells and pieces.
    Board,
    /// Floor, walls and marks.
    Maze,
    /// Only 0 and 1.
    Bits,
    Matrix,
}

pub fn draw(text: &str) -> Result<String, Misfit> {
    let grids = read::grids(text)?;
    // Grids that stand together look alike: among Latin squares, one may happen to be a Sudoku.
    let first_look = look(&grids[0]);
    let look = if grids.iter().all(|grid| look(grid) == first_look) { first_look } else { Look::Matrix };
    let longest_side = grids.iter().map(|grid| grid.len().max(grid[0].len())).max().unwrap_or(1);
    let side = (420.0 / longest_side as f64).clamp(16.0, if grids.len() > 1 { 26.0 } else { 32.0 }).floor();
    let widest =
        grids.iter().flatten().flatten().map(|cell| text_width(cell, side * 0.5)).fold(0.0, f64::max);
    let cell = Point::new(side.max((widest + side * 0.3).ceil()), side);

    let mut svg = Svg::default();
    let mut corner = Point::new(0.5, 0.5);
    for grid in &grids {
        let size = Point::new(grid[0].len() as f64 * cell.x, grid.len() as f64 * cell.y);
        if corner.x > 1.0 && corner.x + size.x > ROW_WIDTH {
            corner = Point::new(0.5, svg.corners().1.y + GAP);
        }
        Sheet { grid, look, corner, cell }.draw(&mut svg, size);
        corner.x += size.x + GAP;
    }
    let name = match look {
        Look::Sudoku(_) => "Sudoku grid",
        Look::Board => "board",
        Look::Maze | Look::Bits | Look::Matrix => "grid",
    };
    let description = match &grids[..] {
        [grid] => format!("A {name} of {} by {} cells", grid.len(), grid[0].len()),
        _ => format!("{} {name}s", grids.len()),
    };
    Ok(svg.finish("picture", &description))
}

fn look(grid: &Grid) -> Look {
    let cells: BTreeSet<&str> = grid.iter().flatten().copied().collect();
    let is_square = grid.len() == grid[0].len();
    let letters = cells.iter().filter(|cell| cell.chars().any(char::is_alphanumeric)).count();
    let is_piece = |cell: &&str| cell.chars().count() == 1 && !cell.starts_with(|c: char| c.is_ascii_digit());
    match sudoku_box(grid) {
        _ if cells.iter().all(|cell| ["0", "1"].contains(cell)) => Look::Bits,
        Some(side) => Look::Sudoku(side),
        None if cells.contains("#") => Look::Maze,
        None if !cells.iter().all(is_piece) || letters > 12 => Look::Matrix,
        None if is_square && (cells.contains(".") || letters == 0) => Look::Board,
        None if cells.contains(".") => Look::Maze,
        None => Look::Matrix,
    }
}

fn sudoku_box(grid: &Grid) -> Option<usize> {
    let (side, box_side) = (grid.len(), grid.len().isqrt());
    if side != grid[0].len() || side != box_side * box_side || side < 4 {
        return None;
    }
    let mut seen = BTreeSet::new();
    let mut repeats = false;
    for (row, column, cell) in cells(grid).filter(|(.., cell)| !is_sudoku_blank(cell)) {
        let digit = cell.parse::<usize>().ok().filter(|digit| *digit <= side)?;
        for unit in [row, side + column, 2 * side + row / box_side * box_side + column / box_side] {
            repeats |= !seen.insert((unit, digit));
        }
    }
    let has_dots = cells(grid).any(|(.., cell)| cell == ".");
    (if seen.is_empty() { side == 9 } else { has_dots || !repeats }).then_some(box_side)
}

fn is_letter(cell: &str) -> bool {
    cell.len() == 1 && cell.starts_with(char::is_alphabetic)
}

fn is_sudoku_blank(cell: &str) -> bool {
    [".", "0", "_"].contains(&cell)
}

fn cells<'a>(grid: &Grid<'a>) -> impl Iterator<Item = (usize, usize, &'a str)> {
    let rows = grid.iter().enumerate();
    rows.flat_map(|(row, cells)| cells.iter().enumerate().map(move |(column, cell)| (row, column, *cell)))
}

/// One grid in its place.
struct Sheet<'a> {
    grid: &'a Grid<'a>,
    look: Look,
    corner: Point,
    cell: Point,
}

impl Sheet<'_> {
    fn draw(&self, svg: &mut Svg, size: Point) {
        let centre = self.corner + size * 0.5;
        svg.rectangle(centre, size, 0.0, "fill:var(--background)");
        let shaded = self.squares(|row, column, cell| match self.look {
            Look::Board => (row + column) % 2 == 1,
            Look::Bits => cell == "1",
            Look::Sudoku(side) => (row / side + column / side) % 2 == 1,
            Look::Maze | Look::Matrix => false,
        });
        svg.path(
            &shaded,
            if matches!(self.look, Look::Sudoku(_)) { "fill:var(--accent);opacity:.07" } else { SHADED },
        );
        if self.look != Look::Board {
            svg.path(&self.rules(1, size), "stroke:var(--muted);opacity:.35");
        }
        svg.path(&self.squares(|_, _, cell| self.look == Look::Maze && cell == "#"), WALL);
        let mut frame = "fill:none;stroke:var(--muted)";
        if let Look::Sudoku(side) = self.look {
            frame = "fill:none;stroke:var(--muted);stroke-width:2";
            svg.path(&self.rules(side, size), frame);
        }
        svg.rectangle(centre, size, 0.0, frame);
        let pieces: BTreeSet<&str> =
            cells(self.grid).map(|(.., cell)| cell).filter(|c| is_letter(c)).collect();
        for (row, column, cell) in cells(self.grid) {
            let series = pieces.range(..cell).take(6).count() % 6 + 1;
            self.draw_cell(svg, self.corner_of(row, column) + self.cell * 0.5, cell, series);
        }
    }

    fn corner_of(&self, row: usize, column: usize) -> Point {
        self.corner + Point::new(column as f64 * self.cell.x, row as f64 * self.cell.y)
    }

    fn squares(&self, chosen: impl Fn(usize, usize, &str) -> bool) -> String {
        let Point { x, y } = self.cell;
        let mut data = String::new();
        for (row, column, _) in cells(self.grid).filter(|&(row, column, cell)| chosen(row, column, cell)) {
            write!(data, "M{}h{x}v{y}h-{x}z", self.corner_of(row, column)).ok();
        }
        data
    }

    /// The inner lines, after every `step` cells.
    fn rules(&self, step: usize, size: Point) -> String {
        let across = (step..self.grid.len())
            .step_by(step)
            .map(|row| format!("M{}h{}", self.corner_of(row, 0), size.x));
        let down = (step..self.grid[0].len()).step_by(step);
        across.chain(down.map(|column| format!("M{}v{}", self.corner_of(0, column), size.y))).collect()
    }

    /// `series` gives each kind of piece a colour of its own.
    fn draw_cell(&self, svg: &mut Svg, at: Point, cell: &str, series: usize) {
        let side = self.cell.y;
        match (self.look, cell) {
            (Look::Sudoku(_), _) if is_sudoku_blank(cell) => {}
            (Look::Board | Look::Maze, "." | " ") | (Look::Maze, "#") => {}
            (Look::Board | Look::Maze, "*") => {
                let (arm, span) = (side * 0.19, super::point::rounded(side * 0.38));
                let data = format!("M{}l{span} {span}m0 -{span}l-{span} {span}", at - Point::new(arm, arm));
                svg.path(&data, "stroke:var(--series-2);stroke-width:2.5;stroke-linecap:round");
            }
            (Look::Board | Look::Maze, _) if is_letter(cell) => {
                svg.circle(at, side * 0.38, &format!("fill:var(--series-{series})"));
                svg.text(at, cell, Text::new(side * 0.46, "fill:var(--background);font-weight:700"));
            }
            (Look::Bits, "0") | (Look::Matrix, ".") => {
                svg.text(at, cell, Text::new(side * 0.5, "fill:var(--muted)"))
            }
            (Look::Board, _) => svg.text(at, cell, Text::new(side * 0.7, "")),
            _ => svg.text(at, cell, Text::new(side * 0.5, "")),
        }
    }
}
