//! Which of a note's blocks are programs, each joined with its parts.

use std::collections::{BTreeMap, BTreeSet};

use super::flags::{Job, unused};
use super::kind::Kind;
use super::outline::{Fence, Section};
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::{self, BlockId, Listing};
use crate::note::problem::{Generator, Program, Solution};

const DEFAULT_MAX_SIZE: u32 = 30;
/// For one solution.
const MAX_PARTS: usize = 100;
/// For one note: each part counts once for every solution that it joins.
const MAX_JOINED_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Found {
    pub solutions: Vec<Solution>,
    pub checker: Option<Program>,
    pub generator: Option<Generator>,
}

impl Found {
    pub fn any_to_run(&self) -> bool {
        !self.solutions.is_empty() || self.generator.is_some()
    }
}

pub struct Programs<'a> {
    sections: &'a [Section<'a>],
    /// By section and language.
    parts: BTreeMap<(usize, &'a str), Vec<&'a Fence<'a>>>,
    /// Each section's languages that have a tab or a solution, whether or not it runs.
    languages: BTreeSet<(usize, &'a str)>,
    joined_bytes: usize,
}

impl<'a> Programs<'a> {
    pub fn new(sections: &'a [Section<'a>]) -> Self {
        let mut programs =
            Self { sections, parts: BTreeMap::new(), languages: BTreeSet::new(), joined_bytes: 0 };
        for (index, section) in sections.iter().enumerate() {
            for fence in section.fences().filter(|fence| fence.is_code()) {
                if fence.job() == Some(Job::Part) {
                    programs.parts.entry((index, fence.language())).or_default().push(fence);
                } else if fence.may_solve() {
                    programs.languages.insert((index, fence.language()));
                }
            }
        }
        programs
    }

    /// `has_inputs` says whether the section has samples or tests.
    pub fn of_section(&mut self, index: usize, has_inputs: bool, diagnostics: &mut Vec<Diagnostic>) -> Found {
        let fences = || self.sections[index].fences().filter(|fence| !fence.flags.ignore);
        let mut only = |job, name: &str| {
            let mut fences = fences().filter(|fence| fence.is_code() && fence.job() == Some(job));
            let first = fences.next()?;
            diagnostics.extend(fences.map(|second| {
                Diagnostic::new(
                    Code::BadFlag,
                    second.block.span.clone(),
                    format!("a problem has only one {name}"),
                )
                .place(first.block.span.clone(), format!("the first {name}"))
                .help("mark one `ignore`, or give each problem a section under `problems`")
            }));
            Some(first)
        };
        let (checker, generator) = (only(Job::Checker, "checker"), only(Job::Generator, "generator"));
        let has_inputs = has_inputs || generator.is_some();
        let mut solutions = Vec::new();
        for fence in fences() {
            let runs = fence.may_solve() && (has_inputs || fence.job() == Some(Job::Solution));
            diagnostics.extend(idle_flag(fence, runs, has_inputs));
            if runs {
                solutions.push(fence);
            }
        }
        let solutions = solutions.into_iter().map(|fence| self.solution(index, fence));
        Found {
            solutions: solutions.collect::<Result<_, _>>().unwrap_or_else(|mistake| {
                diagnostics.push(mistake);
                Vec::new()
            }),
            checker: checker.map(|fence| fence.program(&[])),
            generator: generator.map(|fence| Generator {
                program: fence.program(&[]),
                max_size: fence.flags.max_size.map_or(DEFAULT_MAX_SIZE, |(size, _)| size),
            }),
        }
    }

    fn solution(&mut self, section: usize, fence: &Fence<'a>) -> Result<Solution, Diagnostic> {
        let language = fence.language();
        // Parts outside every section serve the sections, unless the note has its own use for them.
        let shared = self.parts.get(&(0, language)).filter(|_| !self.languages.contains(&(0, language)));
        let parts = shared.into_iter().chain(self.parts.get(&(section, language))).flatten();
        let parts: Vec<&Fence> = parts.copied().take(MAX_PARTS + 1).collect();
        self.joined_bytes += parts.iter().map(|part| part.block.code.text.len()).sum::<usize>();
        if parts.len() > MAX_PARTS || self.joined_bytes > MAX_JOINED_BYTES {
            let message = format!(
                "the limit is {MAX_PARTS} `part` blocks for a solution, and {} MB of them joined in a note",
                MAX_JOINED_BYTES >> 20
            );
            return Err(
                Diagnostic::new(Code::OverLimit, fence.block.span.clone(), message).help("split the note")
            );
        }
        Ok(Solution {
            program: fence.program(&parts),
            expect: fence.flags.expect.map(|(failure, _)| failure),
            complexity: fence.flags.complexity.clone(),
            hidden: fence.hidden,
        })
    }

    pub fn report_unused_parts(&self, diagnostics: &mut Vec<Diagnostic>) {
        let anywhere: BTreeSet<&str> = self.languages.iter().map(|(_, language)| *language).collect();
        for (&(section, language), parts) in &self.parts {
            if !(self.languages.contains(&(section, language)) || section == 0 && anywhere.contains(language))
            {
                let label = markdown::language_label(language);
                let help =
                    format!("mark a {label} block of the same problem `solution`, for this one to join");
                diagnostics.extend(parts.iter().filter_map(|part| Some(unused(part.flags.job?.1, &help))));
            }
        }
    }
}

/// A flag that promises a check which will not happen.
fn idle_flag(fence: &Fence, runs: bool, has_inputs: bool) -> Option<Diagnostic> {
    let flags = &fence.flags;
    match (flags.job, flags.expect, flags.max_size) {
        (Some((_, flag)), ..) if !fence.is_code() => {
            Some(unused(flag, "start the fence with a programming language, as in `cpp solution`"))
        }
        (Some((Job::Checker, flag)), ..) if !has_inputs => Some(unused(flag, "add a sample for it to judge")),
        (_, Some((_, flag)), _) if !runs && fence.may_solve() => {
            Some(unused(flag, "add a sample for it to fail on"))
        }
        (_, Some((_, flag)), _) if !runs => {
            Some(unused(flag, "only a tab or a block marked `solution` is run"))
        }
        (.., Some((_, flag))) if fence.job() != Some(Job::Generator) => {
            Some(unused(flag, "put it on the `generator` fence"))
        }
        _ => flags.complexity.as_ref().filter(|_| !fence.may_solve()).map(|claim| {
            Diagnostic::new(Code::UnusedFlag, claim.span.clone(), "`complexity` has no effect here")
                .help("only a tab or a block marked `solution` is measured")
        }),
    }
}

impl<'a> Fence<'a> {
    fn is_code(&self) -> bool {
        self.kind == Kind::Code && !self.flags.ignore
    }

    fn may_solve(&self) -> bool {
        self.is_code() && self.job().map_or(self.tab.is_some() || self.flags.tab, |job| job == Job::Solution)
    }

    fn language(&self) -> &'a str {
        self.block.language.as_deref().unwrap_or_default()
    }

    fn program(&self, parts: &[&Fence]) -> Program {
        let mut blocks: Vec<_> = parts.iter().map(|part| part.block).chain([self.block]).collect();
        blocks.sort_by_key(|block| block.id);
        let mut code = Listing::default();
        blocks.iter().for_each(|block| code.append(&block.code));
        let tab_label = self.tab.map(markdown::plain_text).filter(|label| !label.is_empty());
        let label = tab_label.or_else(|| self.title.clone());
        let parts: Vec<BlockId> = parts.iter().map(|part| part.block.id).collect();
        Program {
            label: label.unwrap_or_else(|| markdown::language_label(self.language())),
            language: self.language().to_owned(),
            code,
            block: self.block.id,
            parts,
            span: self.block.span.clone(),
        }
    }
}
