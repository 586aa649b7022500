//! Prints the first solution of a 4×4 or 9×9 Sudoku, then counts its solutions

use super::shared::{bits, input};

/// How often the search may look at a cell. A puzzle with one solution needs a small part of it,
/// and an empty 9×9 grid, with its 6.7 × 10²¹ solutions, runs out in well under a second.
const MAX_STEPS: usize = 30_000_000;

const MAX_SIZE: usize = 9;
/// Rows, columns and boxes.
const UNITS: usize = 3 * MAX_SIZE;

pub fn solve(input: &str) -> Result<String, String> {
    let grid = input::grid(input, &[(4, ".1234"), (MAX_SIZE, ".123456789")])?;
    let Some(mut search) = Search::from_clues(&grid) else { return Ok("0\n".into()) };
    search.explore()?;
    let mut output = String::new();
    for row in search.first.iter().flat_map(|digits| digits.chunks(search.size)) {
        output.extend(row.iter().map(|digit| char::from(b'1' + digit)).chain(['\n']));
    }
    Ok(format!("{output}{}\n", search.count))
}

#[derive(Clone, Copy)]
struct Cell {
    index: usize,
    units: [usize; 3],
}

/// Digits count from 0 here.
#[derive(Default)]
struct Search {
    size: usize,
    digits: Vec<u8>,
    empty: Vec<Cell>,
    /// For each unit, a mask of the digits that it lacks.
    lacks: [u32; UNITS],
    first: Option<Vec<u8>>,
    count: u64,
    steps: usize,
}

impl Search {
    /// `None` if two clues clash.
    fn from_clues(grid: &[Vec<char>]) -> Option<Self> {
        let (size, side) = (grid.len(), grid.len().isqrt());
        let mut search = Self { size, digits: vec![0; size * size], ..Self::default() };
        search.lacks[..3 * size].fill((1 << size) - 1);
        for (index, clue) in grid.iter().flatten().enumerate() {
            let (row, column) = (index / size, index % size);
            let cell =
                Cell { index, units: [row, size + column, 2 * size + row / side * side + column / side] };
            match clue.to_digit(10).map(|digit| digit as usize - 1) {
                None => search.empty.push(cell),
                Some(digit) if search.candidates(cell) >> digit & 1 == 1 => search.toggle(cell, digit),
                Some(_) => return None,
            }
        }
        Some(search)
    }

    fn candidates(&self, Cell { units: [row, column, block], .. }: Cell) -> u32 {
        self.lacks[row] & self.lacks[column] & self.lacks[block]
    }

    /// Writes a digit, or takes it back.
    fn toggle(&mut self, cell: Cell, digit: usize) {
        self.digits[cell.index] = digit as u8;
        cell.units.iter().for_each(|unit| self.lacks[*unit] ^= 1 << digit);
    }

    fn explore(&mut self) -> Result<(), String> {
        if self.empty.is_empty() {
            self.count += 1;
            if self.first.as_ref().is_none_or(|first| self.digits < *first) {
                self.first = Some(self.digits.clone());
            }
            return Ok(());
        }
        // The constant stands for the work of a move itself.
        self.steps += self.empty.len() + MAX_SIZE;
        if self.steps > MAX_STEPS {
            return Err(format!("the solutions cannot be counted in {MAX_STEPS} steps; give more clues"));
        }
        for (position, digit) in self.fewest_moves() {
            let cell = self.empty.remove(position);
            self.toggle(cell, digit);
            self.explore()?;
            self.toggle(cell, digit);
            self.empty.insert(position, cell);
        }
        Ok(())
    }

    /// The shortest list of moves of which each solution makes exactly one: the digits for one cell,
    /// or the places for one digit in one unit. A move is a position in `empty` with a digit.
    fn fewest_moves(&self) -> Vec<(usize, usize)> {
        let choices = self.empty.iter().map(|cell| self.candidates(*cell)).enumerate();
        let (position, digits) =
            choices.clone().min_by_key(|(_, digits)| digits.count_ones()).unwrap_or_default();
        if digits.count_ones() > 1
            && let Some((places, unit, digit)) = self.scarcest_digit()
            && places < digits.count_ones()
        {
            let fits = |&(position, digits): &(usize, u32)| {
                digits >> digit & 1 == 1 && self.empty[position].units.contains(&unit)
            };
            return choices.filter(fits).map(|(position, _)| (position, digit)).collect();
        }
        bits(digits).map(|digit| (position, digit)).collect()
    }

    /// The least number of places that a unit has for a digit that it lacks, with that unit and digit.
    fn scarcest_digit(&self) -> Option<(u32, usize, usize)> {
        let mut places = [[0; MAX_SIZE]; UNITS];
        for cell in &self.empty {
            for digit in bits(self.candidates(*cell)) {
                cell.units.iter().for_each(|unit| places[*unit][digit] += 1);
            }
        }
        let lacking = (0..UNITS).flat_map(|unit| bits(self.lacks[unit]).map(move |digit| (unit, digit)));
        lacking.map(|(unit, digit)| (places[unit][digit], unit, digit)).min()
    }
}
