//! Files as Windows and other editors save them.

use super::assert_same_files;
use crate::support::TestSite;

const FILES: [(&str, &str); 5] = [
    ("algonotes.toml", "title = \"Café\"\n\n[math.macros]\nk = 'k^2'\n"),
    (
        "content/a.md",
        "---\ntitle: Springer\ntags:\n  - échecs\nsolver: two-knights\ntests: cases\ncompare: exact\n---\n\n\
         $$\n\\k\n$$\n\n--8<-- \"part.txt\"\n\n```input\n2\n```\n\n```output\n0\n6\n```\n",
    ),
    ("content/part.txt", "Included\ntext.\n"),
    ("content/cases/1.in", "3\n"),
    ("content/cases/1.ans", "0\n6\n28\n"),
];

#[test]
fn line_ends_and_byte_order_marks_change_nothing() {
    let clean = TestSite::new(&FILES);
    clean.run("build").success();
    let savers: [fn(&str) -> String; 4] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r"),
        |text| text.trim_end().replace("\n  - ", "\n\t- "),
    ];
    for save in savers {
        let site = TestSite::new(&[]);
        FILES.iter().for_each(|(path, text)| site.write(path, save(text)));
        site.run("build").success();
        assert_eq!(site.check().verdicts(), ["accepted", "accepted"]);
        assert_same_files(&site.output(), &clean.output());
    }
}

#[test]
fn a_file_that_is_not_utf8_is_told_so() {
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let latin1 = |text: &str| format!("{text}é").chars().map(|c| c as u8).collect::<Vec<_>>();
    for (path, text) in FILES {
        for bytes in [utf16(text), latin1(text)] {
            let site = TestSite::new(&FILES);
            site.write(path, bytes);
            site.run("check")
                .exits(if path.ends_with(".toml") { 2 } else { 1 })
                .says("not UTF-8")
                .says(path.trim_start_matches("content/"));
        }
    }
}

#[test]
fn swap_and_backup_files_are_ignored() {
    let site = TestSite::new(&FILES);
    site.run("build").success();
    let before = site.output();
    for litter in [
        "a.md~",
        ".a.md.swp",
        "#a.md#",
        ".#a.md",
        "~$a.md",
        "a.md.bak",
        "._a.md",
        "cases/1.in~",
        "cases/.1.in.swp",
    ] {
        site.write(&format!("content/{litter}"), b"\xff\0");
    }
    site.write("static/logo.svg~", "old");
    site.run("check").success();
    site.run("build").success();
    assert_same_files(&site.output(), &before);
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_differ_only_in_case_are_reported() {
    for (first, second) in [("Tree.md", "tree.md"), ("DP/a.md", "dp/a.md")] {
        let site =
            TestSite::new(&[(&format!("content/{first}"), "One."), (&format!("content/{second}"), "Two.")]);
        site.run("check").exits(1).says("case-clash").says(first).says(second);
    }
}
