//! `algonotes solve`

use std::io::{self, Read, Write};

use anyhow::{Context, Result, bail};

use super::{Exit, write_stdout};
use crate::diagnostic::nearest;
use crate::solvers::{self, Solver};
use crate::text::MAX_TEXT_BYTES;

const EXAMPLES: &str = "\
Examples:
  algonotes solve                         List the solvers
  echo 8 | algonotes solve two-knights    Run one
  algonotes solve sudoku < puzzle.txt

Input that is malformed, or too large to finish, gets a message and exit status 1.";

/// Run a built-in solver from stdin to stdout
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The solver to run [default: list them]
    name: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Some(name) = arguments.name else { return list() };
    let Some(solver) = solvers::get(&name) else {
        let nearest = nearest(&name, solvers::ALL.iter().map(|solver| solver.name)).unwrap_or_default();
        bail!("no solver is named `{}`; did you mean `{nearest}`?", name.escape_debug());
    };
    let mut input = Vec::new();
    io::stdin().take(MAX_TEXT_BYTES + 1).read_to_end(&mut input).context("cannot read the input")?;
    match solve(solver, &input) {
        Ok(output) => write_stdout(output.as_bytes())?,
        Err(message) => {
            writeln!(anstream::stderr(), "error: {name}: {message}").ok();
            return Ok(Exit::WrongNotes);
        }
    }
    Ok(Exit::Fine)
}

fn solve(solver: Solver, input: &[u8]) -> Result<String, String> {
    if input.len() as u64 > MAX_TEXT_BYTES {
        return Err(format!("the input is larger than the limit of {} MB", MAX_TEXT_BYTES >> 20));
    }
    let input = str::from_utf8(input).map_err(|_| "the input is not UTF-8")?;
    (solver.solve)(input.trim_start_matches('\u{feff}'))
}

fn list() -> Result<Exit> {
    let width = solvers::ALL.iter().map(|solver| solver.name.len()).max().unwrap_or(0);
    let line = |solver: &Solver| format!("{:width$}  {}\n", solver.name, solver.summary);
    write_stdout(solvers::ALL.iter().map(line).collect::<String>().as_bytes())?;
    Ok(Exit::Fine)
}
