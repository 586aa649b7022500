//! A context's regular expressions as one table. `src/render/highlight/compact.rs` describes and walks it.

use std::collections::HashMap;

use regex_automata::Anchored;
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::primitives::StateID;
use regex_automata::util::{start, syntax};

use crate::Result;

/// A rule's expression in the syntax of the regex crates.
pub struct Expression {
    pub regex: String,
    /// The last character that `regex` matches is only looked at.
    pub looks_ahead: bool,
    pub may_be_empty: bool,
}

impl Expression {
    pub fn translate(oniguruma: &str) -> Result<Self> {
        let whole = with_ascii_classes(oniguruma);
        let (taken, ahead) =
            whole.split_once("(?=").map_or((&whole[..], None), |(taken, ahead)| (taken, Some(ahead)));
        let may_be_empty = syntax::parse(taken)?.properties().minimum_len() == Some(0);
        let regex = ahead.map_or_else(|| taken.to_owned(), |ahead| format!("(?:{taken})(?:{ahead}"));
        Ok(Self { regex, looks_ahead: ahead.is_some(), may_be_empty })
    }
}

/// Unicode's classes would make each automaton hundreds of times larger.
fn with_ascii_classes(regex: &str) -> String {
    let mut out = String::new();
    let mut characters = regex.chars();
    while let Some(character) = characters.next() {
        match (character == '\\').then(|| characters.next()).flatten() {
            Some('w') => out += "[0-9A-Za-z_]",
            Some('d') => out += "[0-9]",
            Some('s') => out += r"[ \t\r\n]",
            Some('b') => out += r"(?-u:\b)",
            Some(escaped) => out.extend(['\\', escaped]),
            None => out.push(character),
        }
    }
    out
}

/// At one place in the text, the first expression that matches wins.
pub fn table(expressions: &[String]) -> Result<Vec<u8>> {
    let dfa = dense::Builder::new()
        .configure(dense::Config::new().start_kind(StartKind::Anchored).accelerate(false))
        .syntax(syntax::Config::new().multi_line(true))
        .build_many(expressions)?;
    let classes = dfa.byte_classes();
    let bytes: Vec<u8> = classes.representatives(..).filter_map(|unit| unit.as_u8()).collect();
    let rule = |state| if dfa.is_match_state(state) { dfa.match_pattern(state, 0).as_usize() + 1 } else { 0 };
    let mut rows = Rows::default();
    let mut words = vec![2 + bytes.len()];
    words.extend((0..=u8::MAX).map(|byte| 2 + usize::from(classes.get(byte))));
    for before in 0..=u8::MAX {
        words.push(rows.number(
            dfa.start_state(&start::Config::new().anchored(Anchored::Yes).look_behind(Some(before)))?,
        ));
    }
    let mut done = 0;
    while let Some(&state) = rows.states.get(done) {
        words.extend([rule(state), rule(dfa.next_eoi_state(state))]);
        words.extend(bytes.iter().map(|&byte| rows.number(dfa.next_state(state, byte))));
        done += 1;
    }
    let words: Vec<u16> = words.into_iter().map(u16::try_from).collect::<std::result::Result<_, _>>()?;
    Ok(words.into_iter().flat_map(u16::to_le_bytes).collect())
}

/// The states reached so far. The dead state, whose id is zero, is the first.
struct Rows {
    states: Vec<StateID>,
    numbers: HashMap<StateID, usize>,
}

impl Default for Rows {
    fn default() -> Self {
        Self { states: vec![StateID::ZERO], numbers: [(StateID::ZERO, 0)].into() }
    }
}

impl Rows {
    fn number(&mut self, state: StateID) -> usize {
        *self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.states.len() - 1
        })
    }
}
