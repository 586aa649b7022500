//! Past a limit a note is refused by name. Below it, cost is linear.

use super::parse;
use crate::support::TestSite;

/// At this size, a quadratic search would not finish.
const MANY: usize = 200_000;

#[test]
fn each_limit_is_named() {
    let site = TestSite::new(&[("big.txt", &format!("{}\n", "a".repeat(1 << 20))), ("a.txt", "a\n")]);
    for depth in 0..20 {
        site.write(&format!("deep{depth}.txt"), format!("--8<-- \"deep{}.txt\"\n", depth + 1));
    }
    let cases = [
        ("a".repeat(17 << 20), "limit of 16 MB"),
        ("--8<-- \"big.txt\"\n".repeat(17), "limit of 16 MB"),
        ("--8<-- \"a.txt\"\n".repeat(10_001), "limit of 10000"),
        ("--8<-- \"deep0.txt\"".to_owned(), "limit of 16"),
        (">".repeat(MANY), "limit of 48"),
        ("- ".repeat(MANY) + "a", "limit of 48"),
        ("::: tip\n".repeat(MANY), "limit of 48"),
        ("<div>".repeat(161), "limit of 160"),
        ("*a **a ".repeat(1000) + &"a** a* ".repeat(1000), "limit of 160"),
        (format!("{0}\n{0}\n{1}", "|-".repeat(1000), "|a\n".repeat(1000)), "limit of 200000"),
        (format!("[a]: {}\n\n{}", "a".repeat(1 << 16), "[a]\n\n".repeat(300)), "limit of 16 MB"),
    ];
    for (text, limit) in cases {
        site.write("content/note.md", text);
        site.run("build").exits(1).says("over-limit").says(limit);
    }
}

#[test]
fn the_deepest_note_builds() {
    let site = TestSite::with_note(&format!("{}{}deep", "> ".repeat(47), "<b>".repeat(60)));
    site.run("build").success();
    assert_eq!(site.page("note.html").count("article blockquote"), 47);
}

/// Parses copies of each unit on one line, and fewer on a line each and in a paragraph each:
/// a search by lines costs far more for each step than one by bytes, so it shows sooner.
fn assert_finishes(units: &[&str], on_one_line: usize) {
    for unit in units {
        for (separator, count) in [("", on_one_line), ("\n", MANY / 40), ("\n\n", MANY / 40)] {
            let document = parse(&format!("{unit}{separator}").repeat(count), &[]);
            assert!(document.diagnostics.len() <= 300, "{unit:?} floods the report");
        }
    }
}

#[test]
fn unclosed_dollars_links_and_elements_cost_linear_time() {
    assert_finishes(&["$a ", "[[", "<div>"], MANY);
}

#[test]
fn other_unclosed_marks_cost_linear_time() {
    let marks = [
        "$$ ",
        "${",
        "\\(",
        "\\[",
        "\\begin{align}",
        "$`",
        "`` ` ",
        "%% a",
        "a %% b ",
        "`%%` ",
        "a<!--",
        "{/*",
        "<var>",
        "[",
        "![",
        "[a](",
        "[^",
        "]{a=\"",
        "*a ",
        "==a ",
        "++a",
        "<a b=\"",
        "<a b={",
        "</b>",
        "<p>",
        "a@",
        "|",
    ];
    assert_finishes(&marks, MANY / 10);
}

#[test]
fn many_small_blocks_cost_linear_time() {
    let blocks = [
        "# a",
        "# a. %%b",
        "[a]: b",
        "[^a]: b",
        "<!---->",
        "`a` $$\n- a\n$$ ",
        "a\n```\n%%\n```\nb. %%c",
        "a\n: b",
        "```c tab\n```",
        "<details></details>",
        "--8<--",
    ];
    assert_finishes(&blocks, MANY / 40);
}
