//! The built-in solvers, one pure function a file.
//!
//! To add one, write `NAME.rs` with a `//! summary` line and a `pub fn solve`, and declare its module
//! below, which is how rustfmt finds it. `build.rs` puts it in [`ALL`].

mod chessboard_and_queens;
mod latin_squares;
mod n_queens;
mod shared;
mod sudoku;
mod tree_find;
mod two_knights;

#[derive(Clone, Copy)]
pub struct Solver {
    pub name: &'static str,
    pub summary: &'static str,
    /// From the input to the output, or to a message about the input.
    pub solve: fn(&str) -> Result<String, String>,
}

/// In order of name.
pub const ALL: &[Solver] = include!(concat!(env!("OUT_DIR"), "/solvers.rs"));

pub fn get(name: &str) -> Option<Solver> {
    ALL.iter().copied().find(|solver| solver.name == name)
}
