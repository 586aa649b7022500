//! Lists the solvers: one for each file directly in `src/solvers/`.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::{Result, embed};

/// Writes an expression of type `&[Solver]`. A solver is named after its file,
/// and the first line of the file's documentation is its summary.
pub fn register(out: &Path) -> Result {
    let mut list = String::from("&[\n");
    for (file, path) in embed::files_in(Path::new("src/solvers"))? {
        let Some(module) = file.strip_suffix(".rs").filter(|stem| *stem != "mod" && !stem.contains('/'))
        else {
            continue;
        };
        let source = fs::read_to_string(path)?;
        let summary = source.lines().next().and_then(|line| line.strip_prefix("//! "));
        let summary = summary.ok_or(format!("start src/solvers/{file} with a `//! summary` line"))?;
        let name = module.replace('_', "-");
        writeln!(list, "    Solver {{ name: {name:?}, summary: {summary:?}, solve: {module}::solve }},")?;
    }
    Ok(fs::write(out.join("solvers.rs"), list + "]\n")?)
}
