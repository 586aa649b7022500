//! Whether an output is the expected one, and where it first is not.

mod any_order;

use std::iter;
use std::ops::Range;

use crate::note::problem::{Comparison, Rules};

/// Byte ranges. An empty one marks the end of its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: Range<usize>,
    pub actual: Range<usize>,
}

pub fn first_difference(rules: &Rules, expected: &str, actual: &str) -> Option<Difference> {
    match rules.compare {
        _ if expected == actual => None,
        // Only a file can lack its last line break, and its editor decides that.
        Comparison::Exact if !expected.is_empty() && !expected.ends_with('\n') => {
            in_order(rules, expected, actual.strip_suffix('\n').unwrap_or(actual))
        }
        Comparison::Exact => in_order(rules, expected, actual),
        Comparison::Lines | Comparison::Tokens => in_order(rules, trim_end(expected), trim_end(actual)),
        Comparison::AnyOrder => any_order::difference(rules, trim_end(expected), trim_end(actual)),
    }
}

fn in_order(rules: &Rules, expected: &str, actual: &str) -> Option<Difference> {
    let (mut wanted, mut got) = (tokens(expected, rules.compare), tokens(actual, rules.compare));
    let end = |text: &str| text.len()..text.len();
    loop {
        match (wanted.next(), got.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if same_token(rules, &expected[a.clone()], &actual[b.clone()]) => {}
            (a, b) => {
                // Where one text has ended, the difference is what the other goes on to say.
                let is_break = |text: &str, token: &Range<usize>| &text[token.clone()] == "\n";
                let (a, b) = match (a, b) {
                    (Some(a), None) if is_break(expected, &a) => {
                        (wanted.find(|a| !is_break(expected, a)).or(Some(a)), None)
                    }
                    (None, Some(b)) if is_break(actual, &b) => {
                        (None, got.find(|b| !is_break(actual, b)).or(Some(b)))
                    }
                    pair => pair,
                };
                return Some(Difference {
                    expected: a.unwrap_or(end(expected)),
                    actual: b.unwrap_or(end(actual)),
                });
            }
        }
    }
}

/// A no-break space is no blank here: a judge would not take it for one.
fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

fn trim_end(text: &str) -> &str {
    &text[..text.bytes().rposition(|byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

/// The words, and each blank that counts in this comparison.
fn tokens(text: &str, comparison: Comparison) -> impl Iterator<Item = Range<usize>> {
    let counts = move |byte: u8| match comparison {
        Comparison::Exact => true,
        Comparison::Lines => byte == b'\n',
        Comparison::Tokens | Comparison::AnyOrder => false,
    };
    let (bytes, mut at) = (text.as_bytes(), 0);
    iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|&byte| !is_blank(byte) || counts(byte))?;
        at = start + bytes[start..].iter().take_while(|&&byte| !is_blank(byte)).count().max(1);
        Some(start..at)
    })
}

fn same_token(rules: &Rules, expected: &str, actual: &str) -> bool {
    expected == actual
        || rules.ignore_case && expected.to_lowercase() == actual.to_lowercase()
        || rules.tolerance.is_some_and(|tolerance| is_near(expected, actual, tolerance))
}

fn is_near(expected: &str, actual: &str, tolerance: f64) -> bool {
    if let (Some(a), Some(b)) = (integer(expected), integer(actual)) {
        return a == b;
    }
    let (Some(a), Some(b)) = (number(expected), number(actual)) else { return false };
    // An error of just the tolerance is allowed, however its decimals round.
    (a - b).abs() <= (tolerance + 2.0 * f64::EPSILON) * a.abs().max(1.0)
}

/// Its sign and its digits, so that no length loses any.
fn integer(token: &str) -> Option<(bool, &str)> {
    let digits = token.strip_prefix(['-', '+']).unwrap_or(token);
    let value = digits.trim_start_matches('0');
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_integer.then(|| (token.starts_with('-') && !value.is_empty(), value))
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}
