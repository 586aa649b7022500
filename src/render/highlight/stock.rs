//! Runs the grammars of two-face through syntect, for the languages that have none of ours.

use std::cell::RefCell;
use std::error::Error;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

use super::class::{self, Class, PLAIN};
use super::runs::Runs;

/// A longer line is left plain, since these grammars can take quadratic time within a line.
const MAX_LINE_BYTES: usize = 2_000;

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

pub fn classify(language: &str, code: &str) -> Result<Runs, String> {
    match find(language) {
        Some(grammar) => classify_by(&GRAMMARS, grammar, code).map_err(|error| error.to_string()),
        None => {
            let mut runs = Runs::default();
            runs.extend_to(code.len(), PLAIN);
            Ok(runs)
        }
    }
}

fn find(language: &str) -> Option<&'static SyntaxReference> {
    let token = match language {
        "" | "text" | "pseudocode" | "input" | "output" => return None,
        "csharp" => "cs",
        "fsharp" => "fs",
        "objc" | "objectivec" => "m",
        "scheme" => "scm",
        "fortran" => "f90",
        "assembly" | "nasm" => "asm",
        "batch" => "bat",
        "docker" => "dockerfile",
        "jsonc" | "json5" => "json",
        "octave" => "matlab",
        other => other,
    };
    GRAMMARS.find_syntax_by_token(token)
}

pub fn classify_by(set: &SyntaxSet, grammar: &SyntaxReference, code: &str) -> Result<Runs, Box<dyn Error>> {
    let mut runs = Runs::default();
    let (mut state, mut scopes) = (ParseState::new(grammar), ScopeStack::new());
    let mut start = 0;
    for line in code.split_inclusive('\n') {
        let end = start + line.len();
        if line.len() > MAX_LINE_BYTES {
            runs.extend_to(end, PLAIN);
        } else {
            for (offset, change) in state.parse_line(line, set)? {
                runs.extend_to(start + offset, class_within(&scopes));
                scopes.apply(&change)?;
            }
            runs.extend_to(end, class_within(&scopes));
        }
        start = end;
    }
    Ok(runs)
}

fn class_within(scopes: &ScopeStack) -> Class {
    thread_local! {
        /// Asking a scope for its name takes a lock that all threads share.
        static KNOWN: RefCell<FxHashMap<Scope, Option<Class>>> = RefCell::default();
    }
    KNOWN.with_borrow_mut(|known| {
        let of_scope =
            |&scope: &Scope| *known.entry(scope).or_insert_with(|| class::of_scope(&scope.build_string()));
        let mut classes = scopes.as_slice().iter().rev().filter_map(of_scope);
        match (classes.next(), classes.next()) {
            // A key in quotes is still a key.
            (Some('s'), Some('v')) => 'v',
            (innermost, _) => innermost.unwrap_or(PLAIN),
        }
    })
}
