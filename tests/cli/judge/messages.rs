//! A failure is pointed at where it can be mended.

use super::{DOUBLE, check, doubling, fence, sample, with_keys};
use crate::support::TestSite;

#[test]
fn a_wrong_sample_is_shown_at_its_line_and_leaves_the_site_alone() {
    let site = TestSite::with_note(&with_keys("solver: two-knights", &sample("3", "0\n6\n28")));
    site.run("build").success();
    let good = site.output();
    site.replace("content/note.md", "28", "29");
    let ran = site.run("build").exits(1).says("content/note.md:11:1").says("expected `29`, got `28`");
    ran.says("note: input").says("3 | 28\n   | ^^ first difference");
    assert!(site.output() == good);
}

#[test]
fn the_blame_falls_on_a_lone_dissenter_and_otherwise_on_the_sample() {
    let note = doubling(&[("python tab", DOUBLE), ("python tab", "print(5)")]) + &sample("3", "6");
    assert_eq!(check(&note).places(), ["wrong-answer content/note.md:13"]);
    let note = doubling(&[("python tab", "print(5)"), ("python tab", "print(+5)")]) + &sample("3", "6");
    assert_eq!(check(&note).places(), [6, 22].map(|line| format!("wrong-answer content/note.md:{line}")));
}

#[test]
fn an_unknown_solver_gets_the_nearest_name_even_without_verifying() {
    let site = TestSite::with_note(&with_keys("solver: two-nights", &sample("1", "0")));
    site.run("build --no-verify").exits(1).says("content/note.md:2:9").says("did you mean `two-knights`?");
    site.replace("content/note.md", "two-nights", "../../outside.py");
    assert_eq!(site.check().codes(), ["unknown-solver"]);
}

#[test]
fn input_that_a_solver_refuses_is_pointed_at() {
    let checked = check(&with_keys("solver: two-knights", &sample("three", "0")));
    assert_eq!(checked.places(), ["runtime-error content/note.md:5"]);
}

#[test]
fn a_compilers_lines_are_the_notes_through_parts_and_includes() {
    let blocks = [
        ("c part", "#include <stdio.h>"),
        ("c solution", "--8<-- \"twice.c\""),
        ("c part", "int main(void) {\n  printf(\"%d\", twice(2));\n}"),
    ];
    let site = TestSite::new(&[
        ("content/note.md", &doubling(&blocks)),
        ("content/twice.c", "int twice(int n) {\n  return 2 * m;\n}\n"),
    ]);
    site.run("check")
        .exits(1)
        .says("--> content/twice.c:2:14")
        .says("| content/twice.c:2:14: error")
        .never_says("main.c");
    site.replace("content/twice.c", "* m", "* n");
    site.replace("content/note.md", "twice(2)", "twice(two)");
    site.run("check").exits(1).says("--> content/note.md:19:22").says("19 |   printf");
}

#[test]
fn a_traceback_names_the_notes_lines_inside_a_box() {
    let code = fence("python solution", "def f():\n    return [][0]\nf()").replace('\n', "\n    ");
    let ran = TestSite::with_note(&format!("{}!!! note\n\n    {code}", doubling(&[]))).run("check").exits(1);
    ran.says("--> content/note.md:13:9")
        .says("File \"content/note.md\", line 14")
        .says(": IndexError")
        .never_says("scratch");
}

#[test]
fn invisible_characters_are_named() {
    let says = |note: &str, text| TestSite::with_note(note).run("check").exits(1).says(text);
    says(&doubling(&[("python tab", "print(2 *\u{a0}2)")]), "a no-break space (U+00A0)")
        .says("note.md:10:10");
    says(&doubling(&[("c tab", "int main(void) {\n\u{a0} return 0;\n}")]), "a no-break space (U+00A0)");
    says(&doubling(&[("python tab", "print('4\\u200b')")]), "4<U+200B>");
    says(
        &(sample("1\u{a0}2", "1") + &fence("python tab", "print(input().split(' ')[1])")),
        "a no-break space",
    );
}

#[test]
fn each_wrong_cell_is_pointed_at_and_right_ones_are_marked() {
    let table = "<!-- output: Answer -->\n| k | Answer |\n|---|---|\n| 1 | 0 |\n| 2 | $6$ |\n| 3 | `28` |\n\nSo [28]{sample=three}.";
    let site =
        TestSite::with_note(&with_keys("solver: two-knights", &(fence("input name=three", "3") + table)));
    site.run("build").success();
    assert_eq!(site.page("note.html").attributes(".checked-table, .claim", "data-status"), ["verified"; 2]);
    site.replace("content/note.md", "| 0 |", "| 1 |");
    site.replace("content/note.md", "$6$", "$7$");
    let ran = site.run("check").exits(1).says("--> content/note.md:11:7").says("--> content/note.md:12:7");
    ran.says("this cell says `7`, but two-knights prints `6`").says("2 errors");
}

#[test]
fn a_wrong_answer_shows_what_the_program_and_the_checker_said() {
    let blocks =
        [("python tab", "import warnings\nwarnings.warn('odd')\nprint(4)"), ("python checker", "typo")];
    let ran = TestSite::with_note(&doubling(&blocks)).run("check").exits(1);
    ran.says("content/note.md:11: UserWarning: odd")
        .says("File \"content/note.md\", line 16")
        .says("note: the checker\n")
        .never_says("bless");
}

#[test]
fn usual_slips_get_their_own_advice() {
    for (info, code, advice) in [
        ("python tab", "open('a.out', 'w').write('4')", "it printed nothing"),
        ("python tab", "open('a.in')", "starts in an empty folder"),
        ("python tab", "import not_installed", "virtual environment"),
        ("python tab", "def f(): f()\nf()", "setrecursionlimit"),
        ("cpp tab", "#include <vector>\nint main() { return std::vector<int>().at(1); }", "1: vector"),
    ] {
        TestSite::with_note(&doubling(&[(info, code)])).run("check").exits(1).says(advice);
    }
}
