//! `compare: any-order`: the same lines, each as many times.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;

use super::{Difference, number, same_token, tokens};
use crate::note::problem::{Comparison, Rules};

/// With a tolerance, every pairing is tried for up to this many lines.
const MAX_PAIRED_LINES: usize = 500;

struct Line<'a> {
    range: Range<usize>,
    words: Vec<Cow<'a, str>>,
}

/// The first line of each text that the other lacks.
pub fn difference(rules: &Rules, expected: &str, actual: &str) -> Option<Difference> {
    let (wanted, got) = (sorted_lines(rules, expected), sorted_lines(rules, actual));
    let (mut missing, mut extra) = unmatched(rules, &wanted, &got);
    if rules.tolerance.is_some() && missing.len() == extra.len() && !missing.is_empty() {
        // Numbers that are nearly equal may sort either way, and may each be near several others.
        let is_small = wanted.len() <= MAX_PAIRED_LINES;
        let (a, b) = if is_small {
            (wanted.iter().collect(), got.iter().collect())
        } else {
            (missing.clone(), extra.clone())
        };
        if a.len() <= MAX_PAIRED_LINES && can_be_paired(rules, &a, &b) {
            (missing, extra) = (Vec::new(), Vec::new());
        }
    }
    let first = |lines: &[&Line], text: &str| {
        lines
            .iter()
            .map(|line| line.range.clone())
            .min_by_key(|range| range.start)
            .unwrap_or(text.len()..text.len())
    };
    let differs = !missing.is_empty() || !extra.is_empty();
    differs.then(|| Difference { expected: first(&missing, expected), actual: first(&extra, actual) })
}

fn sorted_lines<'a>(rules: &Rules, text: &'a str) -> Vec<Line<'a>> {
    let mut start = 0;
    let line = |line: &'a str| {
        let word = |range: Range<usize>| match rules.ignore_case {
            true => Cow::Owned(line[range].to_lowercase()),
            false => Cow::Borrowed(&line[range]),
        };
        let range = start..start + line.len();
        start = range.end + 1;
        Line { range, words: tokens(line, Comparison::AnyOrder).map(word).collect() }
    };
    let mut lines: Vec<Line> = text.split_terminator('\n').map(line).collect();
    lines.sort_by(|a, b| order(rules, a, b));
    lines
}

fn order(rules: &Rules, a: &Line, b: &Line) -> Ordering {
    let value =
        |word: &str| rules.tolerance.and_then(|_| number(word)).map_or(f64::INFINITY, |value| value + 0.0);
    let pairs = a.words.iter().zip(&b.words);
    let mut by_value = pairs.map(|(a, b)| match (value(a), value(b)) {
        (f64::INFINITY, f64::INFINITY) => a.cmp(b),
        (a, b) => a.total_cmp(&b),
    });
    by_value
        .find(|order| order.is_ne())
        .unwrap_or(Ordering::Equal)
        .then_with(|| a.words.len().cmp(&b.words.len()))
        .then_with(|| a.words.cmp(&b.words))
}

fn same_line(rules: &Rules, expected: &Line, actual: &Line) -> bool {
    expected.words.len() == actual.words.len()
        && expected.words.iter().zip(&actual.words).all(|(a, b)| same_token(rules, a, b))
}

/// The lines of each sorted list that the other lacks.
fn unmatched<'a>(
    rules: &Rules,
    wanted: &'a [Line],
    got: &'a [Line],
) -> (Vec<&'a Line<'a>>, Vec<&'a Line<'a>>) {
    let (mut wanted, mut got) = (wanted.iter().peekable(), got.iter().peekable());
    let (mut missing, mut extra) = (Vec::new(), Vec::new());
    while let (Some(a), Some(b)) = (wanted.peek(), got.peek()) {
        if same_line(rules, a, b) {
            wanted.next().and(got.next());
        } else if order(rules, a, b).is_lt() {
            missing.extend(wanted.next());
        } else {
            extra.extend(got.next());
        }
    }
    missing.extend(wanted);
    extra.extend(got);
    (missing, extra)
}

/// Bipartite matching, by augmenting paths.
fn can_be_paired(rules: &Rules, wanted: &[&Line], got: &[&Line]) -> bool {
    fn place(line: usize, fits: &[Vec<usize>], partners: &mut [Option<usize>], seen: &mut [bool]) -> bool {
        fits[line].iter().any(|&other| {
            let is_free = !std::mem::replace(&mut seen[other], true)
                && partners[other].is_none_or(|partner| place(partner, fits, partners, seen));
            if is_free {
                partners[other] = Some(line);
            }
            is_free
        })
    }
    let fitting = |line: &&Line| (0..got.len()).filter(|&other| same_line(rules, line, got[other])).collect();
    let fits: Vec<Vec<usize>> = wanted.iter().map(fitting).collect();
    let mut partners = vec![None; got.len()];
    (0..wanted.len()).all(|line| place(line, &fits, &mut partners, &mut vec![false; got.len()]))
}
