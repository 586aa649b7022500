//! Compiles the grammars in `src/render/highlight/grammars` to tables that need no set-up at run time.
//!
//! syntect reads them, and regex-automata makes one automaton of each context's rules.
//! `common.sublime-syntax` says which parts of the format may be used.

#[path = "grammars/automaton.rs"]
mod automaton;
#[path = "../src/render/highlight/class.rs"]
mod class;

use std::fmt::Write;
use std::fs;
use std::path::Path;

use syntect::parsing::syntax_definition::{
    Context, ContextReference, MatchOperation, MatchPattern, Pattern, SyntaxDefinition,
};
use syntect::parsing::{Scope, SyntaxSetBuilder};

use crate::{Result, embed};
use automaton::Expression;

const FOLDER: &str = "src/render/highlight/grammars";
const COMPILER: [&str; 3] = [
    include_str!("grammars.rs"),
    include_str!("grammars/automaton.rs"),
    include_str!("../src/render/highlight/class.rs"),
];

pub fn compile(out: &Path) -> Result {
    let files = embed::files_in(Path::new(FOLDER))?;
    let sources =
        files.iter().map(|(_, path)| fs::read_to_string(path)).collect::<std::io::Result<Vec<_>>>()?;
    // This script runs after every edit of any source, and compiling takes seconds.
    let stamp = format!("// {}\n", blake3::hash((sources.concat() + &COMPILER.concat()).as_bytes()));
    let target = out.join("grammars.rs");
    if fs::read_to_string(&target).is_ok_and(|old| old.starts_with(&stamp)) {
        return Ok(());
    }
    let mut set = SyntaxSetBuilder::new();
    for ((name, _), source) in files.iter().zip(&sources) {
        set.add(
            SyntaxDefinition::load_from_str(source, true, None)
                .map_err(|error| format!("{name}: {error}"))?,
        );
    }
    let code = Compiler { grammars: set.syntaxes(), contexts: Vec::new(), tables: Vec::new() }.run(out)?;
    // Tests run the same grammars through syntect's own matcher.
    syntect::dumps::dump_to_uncompressed_file(&set.build(), out.join("grammars.dump"))?;
    Ok(fs::write(target, stamp + &code)?)
}

/// A context, with the grammar that its references start from.
#[derive(Clone, Copy)]
struct Place<'a> {
    grammar: &'a SyntaxDefinition,
    context: &'a Context,
}

struct Compiler<'a> {
    grammars: &'a [SyntaxDefinition],
    /// Those that can be entered, by their numbers in the output.
    contexts: Vec<Place<'a>>,
    /// The expressions of each automaton written so far.
    tables: Vec<Vec<String>>,
}

impl<'a> Compiler<'a> {
    fn run(mut self, out: &Path) -> Result<String> {
        let mut code = String::from("static LANGUAGES: &[(&str, usize)] = &[\n");
        for grammar in self.grammars {
            for language in &grammar.file_extensions {
                let main = self.number(Place { grammar, context: &grammar.contexts["main"] });
                writeln!(code, "({language:?}, {main}),")?;
            }
        }
        code += "];\nstatic CONTEXTS: &[Context] = &[\n";
        let mut done = 0;
        while let Some(&place) = self.contexts.get(done) {
            code += &self.context(place, out).map_err(|error| format!("{}: {error}", place.grammar.name))?;
            done += 1;
        }
        code += "];\n";
        for table in 0..self.tables.len() {
            let path = format!("concat!(env!(\"OUT_DIR\"), \"/automaton-{table}\")");
            writeln!(code, "static TABLE_{table}: &[u8] = include_bytes!({path});")?;
        }
        Ok(code)
    }

    fn number(&mut self, place: Place<'a>) -> usize {
        let known = self.contexts.iter().position(|other| std::ptr::eq(other.context, place.context));
        known.unwrap_or_else(|| {
            self.contexts.push(place);
            self.contexts.len() - 1
        })
    }

    fn context(&mut self, place: Place<'a>, out: &Path) -> Result<String> {
        let (mut rules, mut expressions) = (String::new(), Vec::new());
        for (grammar, pattern) in self.patterns(place)? {
            let expression = Expression::translate(pattern.regex.regex_str())?;
            if pattern.captures.is_some() || pattern.with_prototype.is_some() {
                return Err(format!("`{}` has captures or a prototype", expression.regex).into());
            }
            if expression.may_be_empty && pattern.operation != MatchOperation::Pop {
                return Err(format!("`{}` can match nothing, so it must pop", expression.regex).into());
            }
            let (step, class) = self.step(grammar, pattern, &expression)?;
            let class = class_of(&pattern.scope).or(class);
            writeln!(
                rules,
                "Rule {{ class: {class:?}, looks_ahead: {}, step: {step} }},",
                expression.looks_ahead
            )?;
            expressions.push(expression.regex);
        }
        let table = match self.tables.iter().position(|other| *other == expressions) {
            Some(table) => table,
            None => {
                fs::write(
                    out.join(format!("automaton-{}", self.tables.len())),
                    automaton::table(&expressions)?,
                )?;
                self.tables.push(expressions);
                self.tables.len() - 1
            }
        };
        let class = class_of(&place.context.meta_scope);
        Ok(format!("Context {{ class: {class:?}, table: TABLE_{table}, rules: &[\n{rules}] }},\n"))
    }

    /// The rule's `Step`, and the class of the context that it enters.
    fn step(
        &mut self,
        grammar: &'a SyntaxDefinition,
        pattern: &MatchPattern,
        opening: &Expression,
    ) -> Result<(String, Option<class::Class>)> {
        let entered = match &pattern.operation {
            MatchOperation::None => return Ok(("Step::Stay".into(), None)),
            MatchOperation::Pop => return Ok(("Step::Pop".into(), None)),
            MatchOperation::Push(references) if references.len() == 1 => {
                self.resolve(grammar, &references[0])?
            }
            _ => return Err(format!("`{}` may only pop, or push one context", opening.regex).into()),
        };
        let step = match &entered.context.patterns[..] {
            [Pattern::Match(closing)] if closing.has_captures => quote(opening, closing.regex.regex_str())?,
            _ => format!("Step::Push({})", self.number(entered)),
        };
        Ok((step, class_of(&entered.context.meta_scope)))
    }

    /// A context's rules, with those that it includes.
    fn patterns(&self, place: Place<'a>) -> Result<Vec<(&'a SyntaxDefinition, &'a MatchPattern)>> {
        let mut patterns = Vec::new();
        for pattern in &place.context.patterns {
            match pattern {
                Pattern::Match(pattern) => patterns.push((place.grammar, pattern)),
                Pattern::Include(other) => {
                    patterns.extend(self.patterns(self.resolve(place.grammar, other)?)?)
                }
            }
        }
        Ok(patterns)
    }

    fn resolve(&self, from: &'a SyntaxDefinition, reference: &ContextReference) -> Result<Place<'a>> {
        let found = match reference {
            ContextReference::Named { 0: name, .. } | ContextReference::Inline { 0: name, .. } => {
                Some((from, name.as_str()))
            }
            ContextReference::ByScope { scope, sub_context, .. } => {
                let grammar = self.grammars.iter().find(|grammar| grammar.scope == *scope);
                grammar.zip(sub_context.as_deref())
            }
            _ => None,
        };
        let place =
            found.and_then(|(grammar, name)| Some(Place { grammar, context: grammar.contexts.get(name)? }));
        place.ok_or_else(|| format!("no context is {reference:?}").into())
    }
}

/// The `Step` for text that runs from `opening` to `closing`, which refers back to it.
fn quote(opening: &Expression, closing: &str) -> Result<String> {
    let closing = match closing.split_once(r"\1") {
        Some((r"^[ \t]*", r"\b")) => "Closing::Line".to_owned(),
        Some((before @ ("" | "\"" | r"\)"), after @ ("" | "\""))) => {
            format!("Closing::Between({:?}, {after:?})", before.trim_start_matches('\\'))
        }
        _ => return Err(format!("`{closing}` is no known way to close a quote").into()),
    };
    Ok(format!("Step::Quote({{ static QUOTE: Quote = Quote::new({:?}, {closing}); &QUOTE }})", opening.regex))
}

fn class_of(scopes: &[Scope]) -> Option<class::Class> {
    scopes.iter().rev().find_map(|scope| class::of_scope(&scope.build_string()))
}
