//! The built-in solvers, one pure function a file.

#[derive(Clone, Copy)]
pub struct Solver {
    pub name: &'static str,
    pub summary: &'static str,
    /// From the input to the output, or to a message about the input.
    pub solve: fn(&str) -> Result<String, String>,
}

pub const ALL: &[Solver] = &[]; // PENDING

pub fn get(name: &str) -> Option<Solver> {
    ALL.iter().copied().find(|solver| solver.name == name)
}
