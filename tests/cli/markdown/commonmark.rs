//! The examples of the CommonMark specification, from the npm package `commonmark-spec`.

use std::path::Path;

use super::{shape, shapes};
use crate::support::{REPOSITORY, TestSite};

/// Each kind that is read differently on purpose, as `docs/syntax.md` names it, with its examples.
const DIFFERENCES: &[(&str, &[usize])] = &[
    ("Markdown right below HTML", &[150, 151, 155, 161, 163, 165, 174, 177, 186]),
    ("HTML across blank lines", &[148, 191]),
    ("Unknown and unfinished tags", &[156, 157, 158, 201, 491, 524, 536, 613, 614, 615, 617, 623]),
    ("Slips in a tag", &[91, 616, 622, 632]),
    ("Unclosed elements", &[187, 344, 476, 477, 494, 630, 631, 642, 643]),
    ("Scripts, styles and forms", &[170, 171, 172, 173, 176, 178]),
    ("Declarations", &[180, 181, 182, 627, 628, 629]),
    ("Bare URLs", &[602, 608, 611, 612]),
    ("Wiki links", &[590]),
    ("Empty link targets", &[200, 485, 486, 487, 567]),
    ("A fence's language", &[24, 34]),
];

/// Each example's Markdown and HTML.
fn examples() -> Vec<(String, String)> {
    let path = Path::new(REPOSITORY).join("node_modules/commonmark-spec/spec.txt");
    let spec = std::fs::read_to_string(path).expect("run `npm ci` first").replace('→', "\t");
    let fence = "`".repeat(32);
    let example = |rest: &str| {
        let (markdown, html) = rest.split_once(&fence).unwrap().0.split_once("\n.\n").unwrap();
        (format!("{markdown}\n"), html.to_owned())
    };
    spec.split(&format!("{fence} example\n")).skip(1).map(example).collect()
}

#[test]
fn only_the_listed_examples_differ() {
    let examples = examples();
    assert_eq!(examples.len(), 652);
    let actual = shapes(&TestSite::new(&[]), examples.iter().map(|(markdown, _)| markdown));
    let mut report = String::new();
    for (number, ((markdown, html), actual)) in (1..).zip(examples.iter().zip(actual)) {
        let is_listed = DIFFERENCES.iter().any(|(_, numbers)| numbers.contains(&number));
        let expected = shape::of_html(html);
        if (actual != expected) != is_listed {
            report += &format!("{number}: {markdown:?}\n  ours {actual}\n  spec {expected}\n");
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn the_manual_names_and_counts_each_difference() {
    let manual = std::fs::read_to_string(Path::new(REPOSITORY).join("docs/syntax.md")).unwrap();
    for (kind, numbers) in DIFFERENCES {
        assert!(manual.contains(&format!("| {kind} | {} |", numbers.len())), "{kind}");
    }
    let all = examples().len();
    let different: usize = DIFFERENCES.iter().map(|(_, numbers)| numbers.len()).sum();
    for count in
        [format!("Of the {all} "), format!(", {} give ", all - different), format!("other {different} ")]
    {
        assert!(manual.contains(&count), "{count}");
    }
}
