//! A new value for a cell or a number, typed the way that the author types them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::diagnostic::Span;
use crate::markdown;
use crate::note::checks::typed;

/// Its sign, its whole part, the first mark between groups of digits, and its fraction.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let grouper = r"\{,\}|\\,|[,\u{a0}\u{2009}\u{202f}]";
    Regex::new(&format!(r"([-−–]?)([0-9]+(?:({grouper})[0-9]{{3}})*)(\.[0-9]+)?")).expect("a valid pattern")
});

/// A value as it stands in a note, such as `**1,056**`.
pub struct Typed {
    source: String,
    /// The part that is the value, and not the markup around it.
    core: Range<usize>,
    grouper: Option<String>,
    minus: Option<String>,
}

impl Typed {
    /// `value` is how `source` reads.
    pub fn new(source: String, value: &str) -> Self {
        let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
        let number =
            NUMBER.captures_iter(&source).find(|n| is_number(value) && digits(&n[0]) == digits(value));
        let part = |index| Some(number.as_ref()?.get(index)?.as_str().to_owned()).filter(|p| !p.is_empty());
        let literal = || source.find(value).filter(|_| !value.is_empty()).map(|at| at..at + value.len());
        let core = number.as_ref().map(|n| n.get_match().range()).or_else(literal).unwrap_or(0..source.len());
        Self { core, grouper: part(3), minus: part(1), source }
    }

    fn markup(&self) -> (&str, &str) {
        (&self.source[..self.core.start], &self.source[self.core.end..])
    }

    /// The bytes to replace, and their new text. `neighbours` lend their style where this shows none.
    pub fn respell(&self, value: &str, neighbours: &[&Typed], span: &Span) -> (Range<usize>, String) {
        let model = neighbours.iter().find(|other| self.source.is_empty() && !other.source.contains('['));
        let (before, after) = model.unwrap_or(&self).markup();
        let alike = || [&self].into_iter().chain(neighbours).filter(|other| other.markup().0 == before);
        let core = match is_number(value) {
            true => {
                let grouper = alike().find_map(|other| other.grouper.as_deref());
                typeset(value, alike().find_map(|other| other.minus.as_deref()), grouper)
            }
            false if !before.contains('$') && reads_as_itself(before, value, after, span) => value.to_owned(),
            false => {
                let lines: Vec<String> = value.lines().map(|line| spell_line(line, span)).collect();
                return (0..self.source.len(), lines.join("<br>"));
            }
        };
        (self.core.clone(), if model.is_some() { format!("{before}{core}{after}") } else { core })
    }

    /// Whether it has anything to lend.
    pub fn shows_style(&self) -> bool {
        !self.core.is_empty()
    }
}

fn is_number(value: &str) -> bool {
    NUMBER.captures(value).is_some_and(|number| number[0].len() == value.len() && number.get(3).is_none())
}

fn typeset(number: &str, minus: Option<&str>, grouper: Option<&str>) -> String {
    let digits = number.trim_start_matches(|c: char| !c.is_ascii_digit());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let mut text = if digits.len() < number.len() { minus.unwrap_or("-").to_owned() } else { String::new() };
    for (index, digit) in whole.char_indices() {
        let starts_group = index > 0 && (whole.len() - index) % 3 == 0 && !whole.starts_with('0');
        text.extend(grouper.filter(|_| starts_group));
        text.push(digit);
    }
    text + fraction
}

fn reads_as_itself(before: &str, text: &str, after: &str, span: &Span) -> bool {
    let is_tame = |c: char| c.is_alphanumeric() || " .,-+:/()!?#'".contains(c);
    !text.is_empty()
        && text.chars().all(is_tame)
        && typed::value(&markdown::parse_label(&format!("{before}{text}{after}"), span)) == text
}

/// A code span holds what Markdown would take for markup.
fn spell_line(line: &str, span: &Span) -> String {
    if line.is_empty() || reads_as_itself("", line, "", span) {
        return line.to_owned();
    }
    let longest_run = line.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (marks, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{marks}{padding}{line}{padding}{marks}")
}
