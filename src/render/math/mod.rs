//! Formulas to KaTeX's HTML and MathML.

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::markdown::Math;

/// Shared by all threads of one run, so that each distinct formula is typeset once. Cheap to make.
pub struct Typesetter {}

impl Typesetter {
    pub fn new(_macros: &BTreeMap<String, String>) -> Self {
        Self {} // PENDING
    }

    pub fn for_note(&self) -> NoteMath<'_> {
        NoteMath { _typesetter: self }
    }
}

/// Typesets one note's formulas in order, and holds the macros that they define.
pub struct NoteMath<'a> {
    _typesetter: &'a Typesetter,
}

impl NoteMath<'_> {
    /// Appends the formula. One that cannot be typeset is appended as its source, in `<code class="math-error">`.
    pub fn write(&mut self, math: &Math, out: &mut String, _diagnostics: &mut Vec<Diagnostic>) {
        super::html::push_text(out, &math.tex); // PENDING
    }
}
