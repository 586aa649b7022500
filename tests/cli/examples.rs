//! The repository's own site.

use std::collections::BTreeSet;

use crate::support::{TestSite, assert_same_files};

fn examples() -> TestSite {
    let site = TestSite::new(&[("algonotes.toml", include_str!("../../algonotes.toml"))]);
    site.copy_in("content", "content");
    site
}

#[test]
fn every_program_runs_and_every_feature_is_on_its_page() {
    let site = examples();
    let checked = site.check();
    assert_eq!((checked.status, checked.codes()), (Some(0), vec![]));
    let programs = |note: &str, verdict: &str| -> BTreeSet<&str> {
        let is_wanted = |run: &&serde_json::Value| {
            run["note"] == format!("content/{note}.md") && run["verdict"] == verdict
        };
        checked.runs().iter().filter(is_wanted).map(|run| run["program"].as_str().unwrap()).collect()
    };
    assert!(programs("chessboard-and-queens", "accepted").is_superset(&["C++", "Python", "Rust"].into()));
    assert_eq!(programs("shortest-paths", "wrong-answer"), ["First come, first served"].into());

    site.run("build").success();
    // Each note, with its tabs and its pictures or plots.
    let notes = [
        ("backtracking", 0, 3),
        ("chessboard-and-queens", 3, 1),
        ("two-knights", 2, 0),
        ("shortest-paths", 0, 1),
        ("counting-inversions", 0, 1),
    ];
    for (note, tabs, pictures) in notes {
        let page = site.page(&format!("{note}.html"));
        assert_eq!(page.count("article [data-status=not-verified]"), 0, "{note}");
        assert_eq!(page.count("article .tabs [data-status=verified] code"), tabs, "{note}");
        assert!(page.count("article svg[role=img]") >= pictures, "{note}");
    }
}

#[test]
fn one_wrong_digit_fails_build_and_check_and_leaves_the_last_good_site() {
    let site = examples();
    site.run("build").success();
    let good = site.output();
    let edits = [
        ("chessboard-and-queens", "```output\n53", "```output\n54"),
        ("chessboard-and-queens", "[92]", "[93]"),
        ("two-knights", "1,056", "1,057"),
        ("backtracking", "273685149", "273685148"),
        ("shortest-paths", "```output\n10", "```output\n11"),
        ("shortest-paths", "10\n1 3 2 5 6", "10\n1 3 2 5 5"),
        ("counting-inversions", "```output\n9", "```output\n8"),
    ];
    for (note, right, wrong) in edits {
        let path = format!("content/{note}.md");
        site.replace(&path, right, wrong);
        for command in ["build", "check"] {
            site.run(command).exits(1).says(&format!("{path}:"));
        }
        assert_same_files(&site.output(), &good);
        site.replace(&path, wrong, right);
    }
}
