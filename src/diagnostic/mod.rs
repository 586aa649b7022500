//! An author's mistake as data: where it is, what is wrong and how to mend it.

mod code;

use std::panic::{self, AssertUnwindSafe};

use serde::{Deserialize, Serialize};

use crate::paths::SourcePath;
pub use code::{Code, Severity};

/// A stretch of one line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub file: SourcePath,
    /// Counted from 1.
    pub line: u32,
    /// Bytes from the start of the line. Reports turn it into a column of characters.
    pub offset: u32,
    /// In bytes. Reports clip it to the line, so [`Span::REST_OF_LINE`] marks all that follows.
    pub width: u32,
}

impl Span {
    pub const REST_OF_LINE: u32 = u32::MAX;

    pub fn line(file: &SourcePath, line: u32) -> Self {
        Self { file: file.clone(), line, offset: 0, width: Self::REST_OF_LINE }
    }

    /// For a message about a file as a whole.
    pub fn file(file: &SourcePath) -> Self {
        Self::line(file, 1)
    }

    /// The span of a byte range of `text`, which starts at `first_line` of `file`.
    /// Takes time linear in `range.start`.
    pub fn of_range(file: &SourcePath, text: &str, first_line: u32, range: std::ops::Range<usize>) -> Self {
        let before = &text.as_bytes()[..range.start.min(text.len())];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        Self {
            file: file.clone(),
            line: first_line + memchr::memchr_iter(b'\n', before).count() as u32,
            offset: (before.len() - line_start) as u32,
            width: range.len() as u32,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Diagnostic {
    pub span: Span,
    pub code: Code,
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    pub details: Vec<Detail>,
}

/// Evidence shown below a message. Its text is raw: each report escapes it for its own medium.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Detail {
    /// A titled block, such as a sample's input or a compiler's output.
    Text { title: String, text: String },
    /// Two texts that should agree, each with the byte range where they first do not.
    Difference { expected: Marked, actual: Marked },
    /// Another place that takes part in the mistake.
    Place { span: Span, label: String },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Marked {
    pub title: String,
    pub text: String,
    pub start: usize,
    pub end: usize,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { span, code, message: message.into(), help: None, details: Vec::new() }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Replaces the help with a suggestion, if there is one.
    pub fn suggest(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    pub fn text(self, title: impl Into<String>, text: impl Into<String>) -> Self {
        self.detail(Detail::Text { title: title.into(), text: text.into() })
    }

    pub fn place(self, span: Span, label: impl Into<String>) -> Self {
        self.detail(Detail::Place { span, label: label.into() })
    }

    pub fn detail(mut self, detail: Detail) -> Self {
        self.details.push(detail);
        self
    }

    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}

/// The candidate most like `name`, however unlike it is.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    // Jaro's measure suits a part of a long name, but misses two swapped letters in a short one.
    let likeness = |candidate: &&str| {
        (near_miss(&name, [*candidate]).is_some(), strsim::jaro_winkler(&name, &candidate.to_lowercase()))
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(&candidate), candidate));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, candidate)| candidate)
}

/// The candidate that `name` is likely a typo of: one slip away, or two in a long word.
pub fn near_miss<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let slips = |candidate: &str| strsim::osa_distance(&name, &candidate.to_lowercase());
    let letters = name.chars().count();
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(letters) <= 2)
        .map(|candidate| (slips(candidate), candidate))
        .filter(|(slips, candidate)| *slips <= if candidate.len() >= 8 { 2 } else { 1 })
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, candidate)| candidate)
}

thread_local! {
    static CONTAINING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs a library on one piece of a note. A panic in it becomes its message, and prints nothing.
pub fn contain_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static QUIET_HOOK: std::sync::Once = std::sync::Once::new();
    QUIET_HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !CONTAINING.get() {
                usual(info);
            }
        }));
    });
    let outer = CONTAINING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CONTAINING.set(outer);
    result.map_err(|payload| match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast_ref::<&str>().unwrap_or(&"no reason given").to_string(),
    })
}
