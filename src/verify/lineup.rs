//! A problem's programs, looked up.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use super::Bench;
use super::execution::{Stop, with_last_line_break};
use super::toolchain::Build;
use crate::cache::Key;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned, nearest};
use crate::markdown::{self, BlockId, Listing, Origin};
use crate::note::problem::{Failure, Problem, Program, Rules};
use crate::paths::SourcePath;
use crate::solvers;

pub struct Lineup {
    pub rules: Rules,
    /// The `solver` if there is one, then the solutions in the note's order.
    pub entrants: Vec<Entrant>,
    pub checker: Option<Entrant>,
    pub generator: Option<Entrant>,
}

/// One program. It is compiled once, when first needed. An unknown solver or language shows then.
pub struct Entrant {
    pub label: String,
    /// Its opening fence, or the `solver` key.
    pub span: Span,
    /// `None` for the `solver`.
    pub block: Option<BlockId>,
    /// Empty for a built-in solver.
    pub code: Listing,
    pub expect: Option<Failure>,
    pub(super) parts: Vec<BlockId>,
    pub(super) source: Result<Source, Diagnostic>,
    pub(super) builds: Builds,
}

pub(super) enum Source {
    Solver(&'static str),
    Code { language: String, hash: Key },
}

#[derive(Default)]
pub(super) struct Builds {
    pub full: OnceLock<Result<Build, Stop>>,
    pub draft: OnceLock<Option<Build>>,
    /// Microseconds that runs of the draft have cost.
    pub draft_spent: AtomicU64,
}

impl Lineup {
    /// The programs with no `expect=`. The first is the reference.
    pub fn should_pass(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| entrant.expect.is_none())
    }

    pub fn reference(&self) -> Option<&Entrant> {
        self.should_pass().next()
    }

    pub fn everyone(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().chain(&self.checker).chain(&self.generator)
    }
}

impl Entrant {
    fn new(label: &str, span: &Span, code: Listing, source: Result<Source, Diagnostic>) -> Self {
        let (label, span, builds) = (label.to_owned(), span.clone(), Builds::default());
        Self { label, span, block: None, code, expect: None, parts: Vec::new(), source, builds }
    }
}

impl Bench<'_> {
    pub fn lineup(&self, note: &SourcePath, problem: &Problem) -> Lineup {
        let solver = problem.solver.iter().map(|name| self.solver(note, name));
        let solutions =
            problem.solutions.iter().map(|each| Entrant { expect: each.expect, ..self.block(&each.program) });
        let helper = |program, label: &str| Entrant { label: label.into(), ..self.block(program) };
        Lineup {
            rules: problem.rules,
            entrants: solver.chain(solutions).collect(),
            checker: problem.checker.as_ref().map(|program| helper(program, "the checker")),
            generator: problem.generator.as_ref().map(|each| helper(&each.program, "the generator")),
        }
    }

    fn block(&self, program: &Program) -> Entrant {
        let source = self.code(&program.language, &program.code.text, &program.span, "mark it `ignore`");
        let entrant = Entrant::new(&program.label, &program.span, program.code.clone(), source);
        Entrant { block: Some(program.block), parts: program.parts.clone(), ..entrant }
    }

    fn solver(&self, note: &SourcePath, name: &Spanned<String>) -> Entrant {
        let found = match solvers::get(&name.value) {
            Some(solver) => Ok((Listing::default(), Source::Solver(solver.name))),
            None => self.solver_file(note, name),
        };
        match found {
            Ok((code, source)) => Entrant::new(&name.value, &name.span, code, Ok(source)),
            Err(mistake) => Entrant::new(&name.value, &name.span, Listing::default(), Err(mistake)),
        }
    }

    fn solver_file(
        &self,
        note: &SourcePath,
        name: &Spanned<String>,
    ) -> Result<(Listing, Source), Diagnostic> {
        let unknown = |message: String| Diagnostic::new(Code::UnknownSolver, name.span.clone(), message);
        if !name.value.contains(['.', '/', '\\']) {
            let names = solvers::ALL.iter().map(|solver| solver.name);
            return Err(
                unknown(format!("no solver is named `{}`", name.value)).suggest(nearest(&name.value, names))
            );
        }
        let refused = |reason: &str| {
            unknown(format!("the solver `{}` {reason}", name.value))
                .help("name a source file inside the site, or a solver that `algonotes solve` lists")
        };
        let path = self.sources.find(note, &name.value).map_err(|refusal| refused(refusal.reason()))?;
        let extension = path.extension().ok_or_else(|| refused("has no extension to tell its language"))?;
        let text = with_last_line_break(self.sources.text(&path)?.to_string());
        let owner =
            self.toolchains.values().map(|each| &each.language).find(|each| each.extension == extension);
        let language =
            owner.map_or_else(|| markdown::canonical_language(extension), |owner| owner.name.clone());
        let source = self.code(&language, &text, &name.span, "name another solver")?;
        Ok((Listing { text, origins: vec![Origin { index: 0, span: Span::file(&path) }] }, source))
    }

    fn code(&self, language: &str, text: &str, span: &Span, way_out: &str) -> Result<Source, Diagnostic> {
        if !self.toolchains.contains_key(language) {
            let message =
                format!("{} cannot be run, so this is not verified", markdown::language_label(language));
            let help = format!(
                "{way_out}, or give a `run` command under `[languages.{language}]` in algonotes.toml"
            );
            return Err(Diagnostic::new(Code::UnknownLanguage, span.clone(), message).help(help));
        }
        Ok(Source::Code { language: language.to_owned(), hash: Key::of_bytes(text.as_bytes()) })
    }
}
