//! `bless` fills outputs, cells and numbers, and changes nothing else.

mod fences;
mod refusals;
mod tables;

use crate::support::TestSite;

const NOTE: &str = "content/note.md";

/// Blessing turns `before` into `after`, which passes `check` and needs no more blessing.
#[track_caller]
fn assert_blesses(before: &str, after: &str) {
    let site = TestSite::with_note(before);
    site.run("bless").success();
    assert_eq!(site.read(NOTE), after);
    site.run("check").success();
    site.run("bless").success().says("Blessed nothing");
}

/// In `note`, each `«old»→«new»` marks a change.
#[track_caller]
fn assert_changes(note: &str) {
    let change = regex::Regex::new("«([^»]*)»→«([^»]*)»").unwrap();
    assert_blesses(&change.replace_all(note, "$1"), &change.replace_all(note, "$2"));
}
