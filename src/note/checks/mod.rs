//! Finds the problems in a note's tree, and what each code block is for.

use std::ops::RangeInclusive;

use super::front_matter::FrontMatter;
use super::problem::Problem;
use crate::diagnostic::Diagnostic;
use crate::markdown::{self, BlockId, Document, Node};
use crate::paths::SourcePath;

#[derive(Clone, Debug, Default)]
pub struct Checks {
    /// Only those with something to run or to warn about.
    pub problems: Vec<Problem>,
    /// Indexed by `BlockId`.
    pub blocks: Vec<BlockUse>,
}

#[derive(Clone, Debug, Default)]
pub struct BlockUse {
    pub role: Role,
    pub hidden: bool,
    pub title: Option<String>,
    /// Counted from 1.
    pub marked_lines: Vec<RangeInclusive<u32>>,
    /// The number of its first line, if lines are numbered.
    pub numbered_from: Option<u32>,
    pub view: Option<View>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Plain text, pseudocode, a shell session or data: nothing that could be verified.
    #[default]
    Text,
    /// Code in a programming language, run or not.
    Code,
    /// A sample's input, with the block that holds its output.
    Input {
        output: Option<BlockId>,
    },
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Grid,
    Graph {
        directed: bool,
    },
    Tree,
    /// A `dot` fence, shown in place of its text.
    Diagram,
}

pub fn find(
    _path: &SourcePath,
    _front_matter: &FrontMatter,
    document: &Document,
    _diagnostics: &mut Vec<Diagnostic>,
) -> Checks {
    // PENDING
    let mut checks = Checks::default();
    markdown::walk(&document.nodes, &mut |node| {
        if let Node::CodeBlock(_) = node {
            checks.blocks.push(BlockUse::default());
        }
    });
    checks
}
