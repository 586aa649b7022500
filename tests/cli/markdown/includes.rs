//! `--8<--`

use super::assert_shapes_in;
use crate::support::TestSite;

fn site() -> TestSite {
    TestSite::new(&[
        ("content/a.py", "one\n# --8<-- [start:mid]\nif two:\n    three\n# --8<-- [end:mid]\nfour"),
        ("parts/box.txt", "!!! tip\n    --8<-- \"word.txt\"\n"),
        ("parts/word.txt", "\u{feff}*word*\r\n"),
        ("parts/fence.txt", "```\n"),
        ("parts/loop.txt", "a\n--8<-- \"loop.txt\"\n"),
    ])
}

#[test]
fn files_lines_and_sections_are_included() {
    let cases = [
        ("```\n--8<-- \"a.py\"\n```", "pre(one⏎if two:⏎    three⏎four⏎)"),
        ("```\n--8<-- \"a.py:3:4\"\n```", "pre(if two:⏎    three⏎)"),
        ("> ```\n> --8<-- \"a.py:mid\"\n> ```", "blockquote(pre(if two:⏎    three⏎))"),
        ("```\n--8<--\na.py:1:1\n; skipped.py\na.py:6\n--8<--\n```", "pre(one⏎four⏎)"),
        ("- --8<-- \"parts/box.txt\"", "ul(li(box:tip(title(Tip)p(em(word)))))"),
        ("```\n--8<-- \"parts/fence.txt\"\n```", "pre(```⏎)"),
        ("```\n;--8<-- \"a.py\"\n```", "pre(--8<-- \"a.py\"⏎)"),
        ("Write `--8<-- \"a.py\"`.", "p(Write code(--8<-- \"a.py\").)"),
    ];
    assert_eq!(assert_shapes_in(&site(), &cases), [""; 0]);
}

#[test]
fn a_broken_include_is_reported_where_it_is_written() {
    let cases = [
        ("--8<-- \"missing.py\"", ""),
        ("--8<-- \"a.py:other\"", ""),
        ("--8<-- \"a.py:20:30\"", ""),
        ("--8<--\na.py", "p(--8<-- a.py)"),
        ("--8<-- \"parts/loop.txt\"", "p(a)"),
    ];
    let places =
        ["content/n0.md:3", "content/n1.md:3", "content/n2.md:3", "content/n3.md:3", "parts/loop.txt:2"];
    assert_eq!(assert_shapes_in(&site(), &cases), places.map(|place| format!("broken-include {place}")));
}
