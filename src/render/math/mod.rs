//! Formulas to KaTeX's HTML and MathML.

mod dialect;
mod engine;
mod environments;
mod guard;
mod labels;
mod macros;
mod respell;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::html;
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::Math;
use engine::{Engine, Typeset};
use labels::Labels;

/// Stands for a formula together with all the definitions before it in its note.
type Key = [u8; blake3::OUT_LEN];

/// Shared by all threads of one run, so that each distinct formula is typeset once. Cheap to make.
pub struct Typesetter {
    macros: BTreeMap<String, String>,
    /// What every note starts from.
    engine: OnceLock<Engine>,
    memo: Mutex<FxHashMap<Key, Arc<OnceLock<Typeset>>>>,
}

impl Typesetter {
    pub fn new(macros: &BTreeMap<String, String>) -> Self {
        Self { macros: macros.clone(), engine: OnceLock::new(), memo: Mutex::default() }
    }

    pub fn for_note(&self) -> NoteMath<'_> {
        NoteMath { typesetter: self, engine: None, definitions: Key::default(), labels: Labels::default() }
    }

    fn slot(&self, key: Key) -> Arc<OnceLock<Typeset>> {
        Arc::clone(self.memo.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default())
    }
}

/// Typesets one note's formulas in order, and holds the macros that they define.
pub struct NoteMath<'a> {
    typesetter: &'a Typesetter,
    /// Made for the first formula that the memo lacks.
    engine: Option<Engine>,
    /// The key of the last formula that defined something.
    definitions: Key,
    labels: Labels,
}

impl NoteMath<'_> {
    /// Appends the formula. One that cannot be typeset is appended as its source, in `<code class="math-error">`.
    pub fn write(&mut self, math: &Math, out: &mut String, diagnostics: &mut Vec<Diagnostic>) {
        let tex = self.labels.resolve(&math.tex);
        let key = self.key(math, &tex);
        let slot = self.typesetter.slot(key);
        let mut ran_here = false;
        let typeset = slot.get_or_init(|| {
            ran_here = true;
            self.engine().typeset(&tex, math)
        });
        if typeset.defines {
            if !ran_here {
                // The memo holds how the formula looks, but this note needs its definitions too.
                self.engine().typeset(&tex, math);
            }
            self.definitions = key;
        }
        match &typeset.html {
            Ok(html) => out.push_str(html),
            Err(fault) => {
                out.push_str("<code class=\"math-error\">");
                html::push_text(out, &math.tex);
                out.push_str("</code>");
                let message = format!("cannot typeset this formula: {}", fault.reason);
                diagnostics.push(Diagnostic::new(Code::BadTex, math.span.clone(), message).help(fault.help));
            }
        }
    }

    fn key(&self, math: &Math, tex: &str) -> Key {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.definitions).update(&[math.display.into()]).update(math.tex.as_bytes());
        if tex != math.tex {
            // No text holds this byte, so it parts the two.
            hasher.update(&[0xff]).update(tex.as_bytes());
        }
        hasher.finalize().into()
    }

    fn engine(&mut self) -> &mut Engine {
        let Typesetter { engine, macros, .. } = self.typesetter;
        self.engine.get_or_insert_with(|| engine.get_or_init(|| Engine::new(macros)).clone())
    }
}
