//! Each way of comparing, and the `tests` folder.

use super::{DOUBLE, assert_passes, sample, with_keys};
use crate::support::TestSite;

/// Each case is an expected output, an actual one, and whether that is right.
#[track_caller]
fn assert_compares(keys: &str, cases: &[(&str, &str, bool)]) {
    let echo = "```python solution\nimport sys\nsys.stdout.buffer.write(bytes.fromhex(input()))\n```";
    let hex = |text: &str| text.bytes().map(|byte| format!("{byte:02x}")).collect::<String>();
    let note: String = cases.iter().map(|(expected, actual, _)| sample(&hex(actual), expected)).collect();
    let checked = TestSite::with_note(&with_keys(keys, &(note + echo))).check();
    assert_eq!(checked.runs().len(), cases.len());
    for (case, verdict) in cases.iter().zip(checked.verdicts()) {
        assert_eq!(verdict, if case.2 { "accepted" } else { "wrong-answer" }, "{case:?}");
    }
}

#[test]
fn by_default_lines_count_and_the_spaces_in_them_do_not() {
    assert_compares(
        "title: A",
        &[
            ("1 2\n3", " 1\t 2 \r\n3\n\n \n", true),
            ("1 2\n\n", "1 2", true),
            ("", "", true),
            ("1 2", "1\n2\n", false),
            ("1\n\n2", "1\n2\n", false),
            ("1", "\n1\n", false),
            ("1", "1\n2\n", false),
            ("1\n2", "1\n", false),
            ("1", "", false),
            ("Yes", "YES\n", false),
            ("1 2", "1\u{a0}2\n", false),
            ("1", "1.0\n", false),
            ("123456789012345678901234567890", "123456789012345678901234567891\n", false),
        ],
    );
}

#[test]
fn exact_tokens_and_any_order() {
    assert_compares(
        "compare: exact",
        &[("a  b", "a  b\n", true), ("a b", "a b \n", false), ("a", "a\n\n", false), ("a", "a", false)],
    );
    assert_compares(
        "compare: tokens",
        &[("1 2\n3", "\n1\n2 3", true), ("1 2", "12", false), ("1 2", "2 1", false)],
    );
    assert_compares(
        "compare: any-order",
        &[
            ("a b\nc\nc", "c\na  b \nc\n\n", true),
            ("a b", "b a", false),
            ("a\na\nb", "a\nb\nb", false),
            ("a", "a\na", false),
            ("a\n\nb", "b\na", false),
        ],
    );
    assert_compares("compare: any-order\nignore_case: yes", &[("É\nb", "B\né", true), ("a", "b", false)]);
    assert_compares("ignore_case: true", &[("Yes É", "YES é", true), ("yes", "no", false)]);
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_never_blurs_integers() {
    assert_compares(
        "tolerance: 1e-6",
        &[
            ("0.5 word", "0.5000009 word", true),
            ("0.3", "0.300001", true),
            ("2000000.0", "2000001.5", true),
            ("3", "3.0000001", true),
            ("0", "-0.0000001", true),
            ("1e3", "1000", true),
            ("0.5", "0.500002", false),
            ("1000000000000000000001", "1000000000000000000000", false),
            ("10000000", "10000001", false),
            ("1.0", "nan", false),
            ("1e308", "inf", false),
            ("0.5 word", "0.5 ward", false),
        ],
    );
    assert_compares(
        "tolerance: 0.01\ncompare: any-order",
        &[
            ("1.001 5\n1.002 3", "1.000 3\n1.003 5", true),
            ("9.999\n2", "2.001\n10.001", true),
            ("1.0\n1.0", "1.0\n1.5", false),
        ],
    );
}

#[test]
fn a_tests_folder_is_run_and_not_shown() {
    let note = with_keys("tests: cases/", &format!("{}```python tab\n{DOUBLE}\n```", sample("2", "4")));
    let site = TestSite::new(&[
        ("content/note.md", &note),
        ("content/cases/10.in", "\u{feff}4321\r\n"),
        ("content/cases/10.ans", "\u{feff}8642\r\n"),
        ("content/cases/9.in", "5"),
        ("content/cases/9.out", "10"),
    ]);
    assert_passes(&site.check(), 3);
    site.run("build").success();
    assert!(site.read("output/note.html").contains("Passed 1 sample and 2 tests"));
    assert!(site.output().values().all(|bytes| !String::from_utf8_lossy(bytes).contains("8642\r")));

    site.write("content/cases/9.out", "11");
    assert_eq!(site.check().verdicts(), ["accepted", "wrong-answer", "accepted"]);
    assert_eq!(site.check().places(), ["wrong-answer content/cases/9.out:1"]);
    std::fs::remove_file(site.path("content/cases/9.out")).unwrap();
    site.run("check").exits(1).says("`content/cases/9.in` has no answer");
    std::fs::remove_dir_all(site.path("content/cases")).unwrap();
    assert_eq!(site.check().places(), ["missing-tests content/note.md:2"]);
}

#[test]
fn tests_in_subfolders_run_too_unless_the_folder_is_the_notes_own() {
    let site = TestSite::new(&[
        ("content/note.md", &with_keys("tests: cases", &format!("```python tab\n{DOUBLE}\n```"))),
        ("content/1.in", "1"),
        ("content/1.ans", "2"),
        ("content/cases/sample/1.in", "2"),
        ("content/cases/sample/1.ans", "4"),
        ("content/cases/secret/1.in", "3"),
        ("content/cases/secret/1.ans", "7"),
    ]);
    assert_eq!(site.check().places(), ["wrong-answer content/cases/secret/1.ans:1"]);
    site.run("check").exits(1).never_says("bless");
    site.replace("content/note.md", "tests: cases", "tests: ./");
    assert_passes(&site.check(), 1);
}
