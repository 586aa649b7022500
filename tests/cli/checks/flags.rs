use super::{DOUBLE, assert_messages, fence, messages, sample};
use crate::support::TestSite;

#[test]
fn only_tabs_and_solutions_run() {
    let right = "print(2 * int(input()))";
    let note = [
        sample("2", "4"),
        fence("python tab", right),
        fence("py TAB=\"Second\"", right),
        fence("python tab ignore", "crash"),
        fence("pseudocode tab", "double it"),
        "Text.\n\n".into(),
        fence("{.python .solution title=\"Third\"}", right),
        fence("python solution=false", "crash"),
        fence("python", "crash"),
    ];
    let checked = assert_messages(&note.concat(), &[]);
    let programs: Vec<_> = checked.runs().iter().map(|run| &run["program"]).collect();
    assert_eq!(programs, ["Python", "Second", "Third"]);
}

#[test]
fn parts_join_in_the_notes_order_and_hidden_blocks_run_unseen() {
    let site = TestSite::with_note(
        &[
            fence("python part hidden", "SECRET = 2"),
            fence("python solution", "def solve(n): return SECRET * n"),
            fence("python part", "print(solve(int(input())))"),
            fence("input hidden", "617"),
            fence("output hidden", "1234"),
        ]
        .concat(),
    );
    assert_eq!(site.check().verdicts(), ["accepted"]);
    site.run("build").success();
    let text = site.page("note.html").texts("article").concat();
    assert!(text.contains("def solve") && !text.contains("SECRET = 2") && !text.contains("1234"), "{text}");
}

#[test]
fn display_flags_shape_the_block() {
    let site = TestSite::with_note(&fence(
        "text title=\"a <b>.txt\" hl_lines=\"2 4-5\" linenums=\"7\"",
        "a\nb\nc\nd\ne",
    ));
    site.run("build").success();
    let page = site.page("note.html");
    assert_eq!(page.texts(".code-title"), ["a <b>.txt"]);
    assert_eq!(page.texts(".marked"), ["b\n", "d\n", "e\n"]);
    assert!(page.attributes("[data-numbered]", "style")[0].contains("--line:6"));
}

#[test]
fn a_wrong_or_idle_flag_is_reported_at_its_fence() {
    let cases = [
        ("python soluton", "unknown-flag"),
        ("python tabs", "unknown-flag"),
        ("solution", "unknown-flag"),
        ("ouput", "unknown-flag"),
        ("python hiden", "privacy-typo"),
        ("python private", "privacy-typo"),
        ("python hidden=maybe", "privacy-typo"),
        ("hidden", "privacy-typo"),
        ("python solution expect=wrong", "bad-flag"),
        ("python solution checker", "bad-flag"),
        ("python ignore=perhaps", "bad-flag"),
        ("python max_size=0", "bad-flag"),
        ("python max_size=5", "unused-flag"),
        ("python expect=time-limit", "unused-flag"),
        ("python tab expect=time-limit", "unused-flag"),
        ("python part", "unused-flag"),
        ("python checker", "unused-flag"),
        ("python complexity=n", "unused-flag"),
        ("python solution complexity=quick", "bad-complexity"),
        ("python solution complexity", "bad-value"),
        ("text directed", "unused-flag"),
        ("text view=chart", "bad-value"),
        ("text hl_lines=\"5-2\"", "bad-value"),
        ("text name", "bad-value"),
        ("text title=\"open", "bad-value"),
    ];
    for (info, code) in cases {
        assert_messages(&format!("Text.\n\n{}", fence(info, "pass")), &[&format!("{code} 3")]);
    }
}

#[test]
fn other_tools_flags_pass() {
    let infos = ["{.cpp file=x}", "js{1,2} [a.js]", "rust,no_run", "python showLineNumbers", "cpp data-x=1"];
    assert_messages(&infos.map(|info| fence(info, "a\nb")).concat(), &[]);
}

#[test]
fn a_problem_has_one_checker() {
    let checker = fence("python checker", "pass");
    let note = format!("{checker}{checker}{}{DOUBLE}", sample("1", "2"));
    assert_eq!(messages(&TestSite::with_note(&note).check()), ["bad-flag 5"]);
}
