//! How large a note may be. Each limit is far above real use.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Span};

/// A note with all that it includes.
pub const MAX_NOTE_BYTES: usize = 16 << 20;
/// All the files that a note's includes read, each counted whole every time.
pub const MAX_INCLUDE_READ_BYTES: usize = 128 << 20;
pub const MAX_INCLUDES: usize = 10_000;
pub const MAX_INCLUDE_DEPTH: usize = 16;
/// Lists, quotes, boxes and tabs inside each other.
pub const MAX_NESTING: usize = 48;
/// Elements inside each other. With [`MAX_NESTING`], it bounds the stack of all that walks the tree.
pub const MAX_ELEMENT_DEPTH: usize = 160;
/// Empty cells that are added to fill the short rows of a note's tables.
pub const MAX_FILLED_CELLS: usize = 200_000;
/// Messages of one kind about one note.
const MAX_MESSAGES: usize = 100;

pub fn over_limit(span: Span, message: String, help: &str) -> Diagnostic {
    Diagnostic::new(Code::OverLimit, span, message).help(help)
}

/// Drops the messages past the limit, and says so in the last one that stays.
pub fn trim_messages(diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.sort();
    diagnostics.dedup();
    let mut totals = FxHashMap::<Code, usize>::default();
    diagnostics.iter().for_each(|diagnostic| *totals.entry(diagnostic.code).or_default() += 1);
    let mut counts = FxHashMap::<Code, usize>::default();
    diagnostics.retain_mut(|diagnostic| {
        let count = counts.entry(diagnostic.code).or_default();
        *count += 1;
        let left = totals[&diagnostic.code] - *count;
        if *count == MAX_MESSAGES && left > 0 {
            diagnostic.message += &format!(" (and {left} more like it in this note)");
        }
        *count <= MAX_MESSAGES
    });
}
