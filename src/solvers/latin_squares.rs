//! Lists the n×n Latin squares of the numbers 1 to n, then counts them

use super::shared::{bits, input, push_row};

/// Order 5 has 161,280 squares. Order 6 has 812,851,200.
const MAX_N: usize = 5;

pub fn solve(input: &str) -> Result<String, String> {
    let mut search = Search { n: input::only_n(input, MAX_N)?, ..Search::default() };
    search.fill();
    Ok(format!("{}{}\n", search.output, search.count))
}

#[derive(Default)]
struct Search {
    n: usize,
    /// The numbers chosen so far, row by row.
    cells: Vec<usize>,
    in_row: [u32; MAX_N],
    in_column: [u32; MAX_N],
    output: String,
    count: u32,
}

impl Search {
    fn fill(&mut self) {
        let (row, column) = (self.cells.len() / self.n, self.cells.len() % self.n);
        if row == self.n {
            self.cells.chunks(self.n).for_each(|row| push_row(&mut self.output, row));
            self.output.push('\n');
            self.count += 1;
            return;
        }
        let all = (1 << self.n) - 1;
        for bit in bits(all & !(self.in_row[row] | self.in_column[column])) {
            self.cells.push(bit + 1);
            self.toggle(row, column, bit);
            self.fill();
            self.toggle(row, column, bit);
            self.cells.pop();
        }
    }

    fn toggle(&mut self, row: usize, column: usize, bit: usize) {
        self.in_row[row] ^= 1 << bit;
        self.in_column[column] ^= 1 << bit;
    }
}
