//! Front matter, from a note's first lines to its page.

use crate::support::TestSite;

const KNIGHTS: &str = "\n```input\n3\n```\n\n```output\n0\n6\n28\n```\n";

#[test]
fn yaml_toml_and_bare_lines_give_the_same_page() {
    let sites = [
        "---\nTitle: Round #12\nauthor: Ada\ntags: [C#, 2.10]\ndate: 2024-03-09\nsolver: two-knights\n---\n",
        "+++\ntitle = 'Round #12'\nauthor = 'Ada'\ntags = ['C#', 2.10]\ndate = 2024-03-09\nsolver = 'two-knights'\n+++\n",
        "title: Round #12\nAuthor: Ada\ntags: #C# #2.10\ndate: March 9, 2024\nsolver: two-knights\n",
    ]
    .map(|front_matter| TestSite::with_note(&format!("{front_matter}{KNIGHTS}")));
    for site in &sites {
        site.run("build").success();
        assert_eq!(site.check().verdicts(), ["accepted"]);
        assert_eq!(site.read("output/note.html"), sites[0].read("output/note.html"));
    }
    let page = sites[0].page("note.html");
    assert_eq!(page.texts("title"), ["Round #12 · Notes"]);
    assert_eq!(page.texts(".tags a"), ["C#", "2.10"]);
    assert_eq!(page.texts(".byline time"), ["2024-03-09"]);
}

#[test]
fn a_slip_that_leaves_privacy_open_stops_the_build_at_its_line() {
    for (start, place) in [
        ("---\ntitle: A\nprivat: true\n---\n", "privacy-typo content/note.md:3"),
        ("---\nprivate: ture\n---\n", "bad-front-matter content/note.md:2"),
        ("---\ndraft: true\nDraft: false\n---\n", "bad-front-matter content/note.md:3"),
        ("---\ntitle: Trees: a primer\nprivate: true\n---\n", "bad-front-matter content/note.md:2"),
        ("---\nprivate: true\n", "bad-front-matter content/note.md:1"),
        ("\n---\nprivate: true\n---\n", "bad-front-matter content/note.md:2"),
        ("# Title\n\nprivate: true\n", "bad-front-matter content/note.md:3"),
        ("+++\n[extra]\ndraft = true\n+++\n", "privacy-typo content/note.md:3"),
    ] {
        let site = TestSite::with_note(&format!("{start}\nMy secret.\n"));
        site.run("build").exits(1).says("help:");
        assert!(site.output().is_empty(), "{start}");
        assert_eq!(site.check().places(), [place], "{start}");
    }
}

#[test]
fn every_spelling_of_private_keeps_a_note_out_without_a_message() {
    for keys in
        ["private: yes", "DRAFT: On", "hidden: true", "published: false", "draft: true\ntime_limit: soon"]
    {
        let site = TestSite::with_note("Public.");
        site.write("content/secret.md", format!("---\n{keys}\n---\nSecret.\n"));
        site.run("check").success().never_says("secret");
        site.run("build").success();
        assert!(
            site.path("output/note.html").exists() && !site.path("output/secret.html").exists(),
            "{keys}"
        );
    }
}

#[test]
fn a_rule_that_cannot_be_read_is_not_replaced_by_the_default() {
    let site = TestSite::with_note(&format!(
        "---\nsolver: two-knights\ncompare: exactly\ntime_limit: 1000\n---\n{KNIGHTS}"
    ));
    site.run("build").exits(1).says("content/note.md:3:10").says("`any-order`").says("content/note.md:4:13");
}

#[test]
fn a_misspelt_key_is_a_warning_and_another_tools_key_is_nothing() {
    let site = TestSite::with_note(
        "---\nhide: [toc]\ndifficulty: Easy\ntime: O(n)\nsolved: true\ntitel: A\n---\nText.\n",
    );
    site.run("build").success().says("did you mean `title`?");
    assert_eq!(site.check().places(), ["unknown-key content/note.md:6"]);
}

#[test]
fn a_rule_at_the_top_loses_no_text() {
    let site = TestSite::with_note("---\n\nProblem: count the pairs.\n\n---\n\nIdea.\n");
    site.run("build").success();
    assert!(site.page("note.html").texts("article")[0].contains("Problem: count the pairs."));
}
