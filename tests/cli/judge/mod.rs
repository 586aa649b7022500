//! Programs are run, limited, confined and judged.

mod cache;
mod comparing;
#[cfg(target_os = "linux")]
mod confinement;
mod flags;
mod languages;
#[cfg(target_os = "linux")]
mod limits;
mod messages;
#[cfg(unix)]
mod toolchains;

use crate::support::{Checked, TestSite};

/// A fence of three lines or more, and a blank line.
pub fn fence(info: &str, text: &str) -> String {
    format!("```{info}\n{text}\n```\n\n")
}

pub fn sample(input: &str, output: &str) -> String {
    fence("input", input) + &fence("output", output)
}

/// A note that takes 8 lines to say that 2 gives 4, and then has these blocks.
pub fn doubling(blocks: &[(&str, &str)]) -> String {
    blocks.iter().fold(sample("2", "4"), |note, (info, code)| note + &fence(info, code))
}

pub fn with_keys(keys: &str, note: &str) -> String {
    format!("---\n{keys}\n---\n{note}")
}

pub fn check(note: &str) -> Checked {
    TestSite::with_note(note).check()
}

pub const DOUBLE: &str = "print(2 * int(input()))";

#[track_caller]
pub fn assert_passes(checked: &Checked, runs: usize) {
    assert_eq!((checked.status, checked.verdicts()), (Some(0), vec!["accepted"; runs]), "{checked:#?}");
}

/// The status of each code block on the note's page, samples aside.
pub fn statuses(site: &TestSite) -> Vec<String> {
    site.run("build").success();
    site.page("note.html").attributes("article .code[data-status]:not(.sample *)", "data-status")
}
