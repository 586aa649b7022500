//! What each fence flag makes the judge do, and what the page then says.

use super::{DOUBLE, assert_passes, check, doubling, fence, sample, statuses, with_keys};
use crate::support::TestSite;

#[test]
fn each_block_has_the_status_that_it_earned() {
    let site = TestSite::with_note(&doubling(&[
        ("python part", "n = int(input())"),
        ("python tab", "print(2 * n)"),
        ("python tab expect=wrong-answer", "print(n)"),
        ("python tab ignore", "never run"),
        ("text tab", "nor this"),
        ("python", "nor this"),
        ("python solution hidden", "print(n + n)"),
    ]));
    assert_eq!(site.check().verdicts(), ["accepted", "wrong-answer", "accepted"]);
    assert_eq!(statuses(&site), ["verified", "verified", "expected-failure", "not-verified", "not-verified"]);
    assert_eq!(site.page("note.html").attributes(".sample .code", "data-status"), ["verified"; 2]);
}

#[test]
fn a_solution_with_no_samples_is_only_compiled() {
    let site = TestSite::with_note(
        &(fence("python solution", "1 / 0") + &fence("c solution expect=compile-error", "no")),
    );
    assert_eq!(statuses(&site), ["compiles", "expected-failure"]);
    site.replace("content/note.md", "1 / 0", "1 /");
    assert_eq!(site.check().places(), ["compile-error content/note.md:2"]);
}

#[test]
fn an_expected_failure_must_come_and_in_the_way_that_is_named() {
    let failures = [
        ("wrong-answer", "print(5)"),
        ("time-limit", "while True: pass"),
        ("memory-limit", "[0] * 10**15"),
        ("runtime-error", "1 / 0"),
        ("compile-error", "1 /"),
    ];
    for (index, (failure, code)) in failures.into_iter().enumerate() {
        let info = format!("python tab expect={failure}");
        let otherwise = failures[(index + 1) % 4].1;
        let blocks = [("python tab", DOUBLE), (&info, code), (&info, DOUBLE), (&info, otherwise)];
        let checked = check(&with_keys("time_limit: 500ms", &doubling(&blocks)));
        assert_eq!(checked.verdicts()[1], failure);
        assert_eq!(
            checked.places(),
            [20, 24].map(|line| format!("unmet-expectation content/note.md:{line}"))
        );
    }
}

#[test]
fn what_nothing_checks_fails_check_and_lets_build_publish() {
    for (note, code) in [
        (doubling(&[]), "unchecked-sample"),
        (doubling(&[("python solution expect=wrong-answer", "print(1)")]), "unchecked-sample"),
        (doubling(&[("cobol tab", "DISPLAY 4")]), "unknown-language"),
        (with_keys("solver: n-queens", "Text."), "nothing-to-run"),
        (fence("python generator", "print(1)"), "nothing-to-run"),
    ] {
        let site = TestSite::with_note(&note);
        let checked = site.check();
        assert_eq!((checked.status, checked.codes()), (Some(1), vec![code]), "{note}");
        site.run("build").success();
        assert_eq!(site.page("note.html").count("article [data-status=verified]"), 0);
    }
}

const SPLITS: &str = "import sys\ngiven, output, answer = (open(path).read().split() for path in sys.argv[1:])\n\
    if len(output) != len(answer): sys.exit(2)\n\
    if sum(map(int, output)) != int(given[0]): print('not the sum'); sys.exit(1)";

#[test]
fn a_checker_judges_answers_that_are_not_unique() {
    let note = |output, printed: &str| {
        sample("4", output)
            + &fence("python solution", &format!("print({printed})"))
            + &fence("python checker", SPLITS)
    };
    assert_passes(&check(&note("1 3", "2, 2")), 1);
    assert_eq!(check(&note("1 3", "4")).verdicts(), ["wrong-answer"]);
    TestSite::with_note(&note("1 3", "2, 3")).run("check").exits(1).says("| not the sum");
    assert_eq!(check(&note("1 2", "2, 2")).places(), ["wrong-answer content/note.md:5"]);
}

#[test]
fn a_checkers_own_failure_is_not_a_wrong_answer() {
    for code in ["raise SystemExit(3)", "import os; os.abort()", "1 /"] {
        let blocks = [
            ("python tab", DOUBLE),
            ("python tab expect=wrong-answer", "print(1)"),
            ("python checker", code),
        ];
        let checked = check(&doubling(&blocks));
        assert_eq!(checked.verdicts(), ["not-run"; 2]);
        assert!(
            checked.status == Some(1) && checked.codes().iter().all(|code| *code == "checker-failed"),
            "{checked:#?}"
        );
    }
}
