//! What a judge needs to know of a note: programs, samples and rules.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Span, Spanned};
use crate::markdown::{BlockId, Listing};

/// The note as a whole, or one section named under `problems`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Problem {
    /// The anchor of its heading. `None` for the note's own problem.
    pub section: Option<String>,
    pub rules: Rules,
    /// A built-in solver's name or a program file's path, not yet looked up.
    pub solver: Option<Spanned<String>>,
    /// A folder's path, not yet looked up.
    pub tests: Option<Spanned<String>>,
    pub samples: Vec<Sample>,
    /// In the note's order. Tabs are here only if the problem has samples, tests or a generator.
    pub solutions: Vec<Solution>,
    pub checker: Option<Program>,
    pub generator: Option<Generator>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// CPU time.
    pub time_limit: Duration,
    /// In bytes.
    pub memory_limit: u64,
    pub compare: Comparison,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(2),
            memory_limit: 512 << 20,
            compare: Comparison::Lines,
            tolerance: None,
            ignore_case: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comparison {
    Lines,
    Exact,
    Tokens,
    AnyOrder,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub input: Listing,
    /// For a table, each line's origin is its cell.
    pub output: Listing,
    /// Where the output starts: its fence, or its first cell.
    pub span: Span,
    /// What on the page is verified when this sample is: its blocks, its table, the numbers that quote it.
    pub subjects: Vec<Subject>,
}

/// Something on a page that carries a status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Subject {
    Block(BlockId),
    Table(usize),
    Claim(usize),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    /// Its tab's label or its title, else its language's name.
    pub label: String,
    /// Canonical, as in `CodeBlock::language`.
    pub language: String,
    /// With its `part` blocks joined in.
    pub code: Listing,
    pub block: BlockId,
    pub parts: Vec<BlockId>,
    /// Its opening fence.
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solution {
    pub program: Program,
    pub expect: Option<Failure>,
    pub complexity: Option<Spanned<String>>,
    /// Its label and its figures must stay off the page too.
    pub hidden: bool,
}

/// The ways that `expect=` can ask a program to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    CompileError,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Generator {
    pub program: Program,
    pub max_size: u32,
}
