//! Reads numbers and grids, and names the line where the input goes wrong.

use std::ops::RangeInclusive;

pub struct Numbers<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Numbers<'a> {
    pub fn new(input: &'a str) -> Self {
        Self { rest: input, line: 1 }
    }

    /// Skips to the next word, and tells whether there is one.
    pub fn has_more(&mut self) -> bool {
        let rest = self.rest.trim_start();
        self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        self.rest = rest;
        !rest.is_empty()
    }

    pub fn integer(&mut self, what: &str) -> Result<i64, String> {
        self.within(what, i64::MIN..=i64::MAX)
    }

    pub fn size(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
        self.within(what, range)
    }

    fn within<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, String>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        if !self.has_more() {
            return Err(format!("the input ends where {what} should be"));
        }
        let word = self.word();
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (low, high) = (range.start(), range.end());
            self.at_line(&format!("{what} must be a whole number from {low} to {high}, not {}", quoted(word)))
        })
    }

    /// Says `message` of the line that was read last.
    pub fn at_line(&self, message: &str) -> String {
        format!("line {}: {message}", self.line)
    }

    fn word(&mut self) -> &'a str {
        let word;
        (word, self.rest) =
            self.rest.split_at(self.rest.find(char::is_whitespace).unwrap_or(self.rest.len()));
        word
    }
}

/// An input that is one number `n`, from 1 to `max`.
pub fn only_n(input: &str, max: usize) -> Result<usize, String> {
    let mut numbers = Numbers::new(input);
    let n = numbers.size("n", 1..=max)?;
    if numbers.has_more() {
        let extra = quoted(numbers.word());
        return Err(numbers.at_line(&format!("the input is only n, but {extra} follows it")));
    }
    Ok(n)
}

/// A square grid of characters, a row a line. Spaces and blank lines do not count.
/// `kinds` gives each allowed size with the characters that a grid of that size may hold.
pub fn grid(input: &str, kinds: &[(usize, &str)]) -> Result<Vec<Vec<char>>, String> {
    let rows = || input.lines().zip(1..).filter(|(row, _)| !row.trim().is_empty());
    let height = rows().count();
    let Some((_, allowed)) = kinds.iter().find(|(size, _)| *size == height) else {
        let sizes: Vec<String> = kinds.iter().map(|(size, _)| size.to_string()).collect();
        return Err(format!("the grid must have {} rows, not {height}", sizes.join(" or ")));
    };
    let read_row = |(row, line): (&str, usize)| {
        let cells = || row.chars().filter(|cell| !cell.is_whitespace());
        if let Some(cell) = cells().find(|cell| !allowed.contains(*cell)) {
            return Err(format!("line {line}: a cell must be one of {allowed:?}, not {cell:?}"));
        }
        match cells().count() {
            width if width == height => Ok(cells().collect()),
            width => Err(format!("line {line}: a row must have {height} cells, not {width}")),
        }
    };
    rows().map(read_row).collect()
}

fn quoted(word: &str) -> String {
    const MAX_SHOWN: usize = 40;
    format!("{:?}", word.chars().take(MAX_SHOWN).collect::<String>())
}
