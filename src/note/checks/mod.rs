//! Finds the problems in a note's tree, and what each code block is for.

mod claims;
mod flags;
mod kind;
mod outline;
mod programs;
mod samples;
mod tables;
pub mod typed;

use std::ops::RangeInclusive;

use super::front_matter::{FrontMatter, ProblemKeys};
use super::problem::{Problem, Rules};
use crate::diagnostic::{Diagnostic, Spanned};
use crate::markdown::{BlockId, Document};
pub use claims::{Quote, last_line, states};
use outline::Outline;
use programs::Programs;
pub use tables::{TableUse, table_use};

#[derive(Clone, Debug, Default)]
pub struct Checks {
    /// Only those with something to run or to warn about.
    pub problems: Vec<Problem>,
    /// Indexed by `BlockId`.
    pub blocks: Vec<BlockUse>,
    /// The numbers in prose that name a sample, right or wrong.
    pub quotes: Vec<Quote>,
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

pub fn find(front_matter: &FrontMatter, document: &Document, diagnostics: &mut Vec<Diagnostic>) -> Checks {
    let Outline { sections, mut blocks } = Outline::of(document, &front_matter.problems, diagnostics);
    let keys: Vec<&ProblemKeys> = [&front_matter.problem]
        .into_iter()
        .chain(front_matter.problems.iter().map(|(_, keys)| keys))
        .collect();
    let outputs_stand_alone = keys.iter().any(|keys| keys.solver.is_some())
        || sections.iter().flat_map(|section| section.fences()).any(|fence| fence.asks_to_run());
    let note_rules = rules(keys[0], Rules::default());
    let mut programs = Programs::new(&sections);
    let mut names = claims::Names::default();
    let mut problems = Vec::new();
    let mut problem_of_section = Vec::new();

    for (index, (section, keys)) in sections.iter().zip(keys).enumerate() {
        let (samples, sample_names) = samples::pair(section, outputs_stand_alone, &mut blocks, diagnostics);
        let has_inputs = !samples.is_empty() || keys.tests.is_some();
        let found = programs.of_section(index, has_inputs, diagnostics);
        let has_work = has_inputs || keys.solver.is_some() || found.any_to_run();
        problem_of_section.push(has_work.then_some(problems.len()));
        if has_work && section.is_placed() {
            names.add(problems.len(), sample_names, diagnostics);
            problems.push(Problem {
                section: section.anchor.map(str::to_owned),
                rules: rules(keys, note_rules),
                solver: keys.solver.clone(),
                tests: keys.tests.clone(),
                samples,
                solutions: found.solutions,
                checker: found.checker,
                generator: found.generator,
            });
        }
    }
    programs.report_unused_parts(diagnostics);

    let mut quotes = Vec::new();
    for (section, own_problem) in sections.iter().zip(problem_of_section) {
        let check = |claim| names.check(claim, own_problem, &mut problems, diagnostics);
        quotes.extend(section.claims.iter().copied().filter_map(check));
    }
    Checks { problems, blocks, quotes }
}

fn rules(keys: &ProblemKeys, inherited: Rules) -> Rules {
    Rules {
        time_limit: keys.time_limit.unwrap_or(inherited.time_limit),
        memory_limit: keys.memory_limit.unwrap_or(inherited.memory_limit),
        compare: keys.compare.unwrap_or(inherited.compare),
        tolerance: keys.tolerance.or(inherited.tolerance),
        ignore_case: keys.ignore_case.unwrap_or(inherited.ignore_case),
    }
}

/// A sample's `name=`, with the sample's index in its problem.
type SampleName = (Spanned<String>, usize);
