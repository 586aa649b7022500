//! What a note asks to have checked: its flags, samples, tables and numbers.

mod flags;
mod fuzz;
mod samples;
mod tables;

use crate::support::{Checked, TestSite};

/// Prints twice the number on each line of its input.
pub const DOUBLE: &str =
    "```python solution\nimport sys\nfor line in sys.stdin:\n    print(2 * int(line))\n```\n";

pub fn fence(info: &str, text: &str) -> String {
    format!("```{info}\n{text}{}```\n\n", if text.is_empty() { "" } else { "\n" })
}

pub fn sample(input: &str, output: &str) -> String {
    fence("input", input) + &fence("output", output)
}

/// Each message as `code line`.
fn messages(checked: &Checked) -> Vec<String> {
    checked.places().iter().map(|place| place.replace("content/note.md:", "")).collect()
}

#[track_caller]
fn assert_messages(note: &str, expected: &[&str]) -> Checked {
    let checked = TestSite::with_note(note).check();
    assert_eq!(messages(&checked), expected, "{note}\n{:#}", checked.json["diagnostics"]);
    assert_eq!(checked.status, Some(i32::from(!expected.is_empty())));
    checked
}
