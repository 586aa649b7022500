//! Files as people save them, damaged files, and limits.

use super::{export_of, notes_in};
use crate::support::{TestSite, files_in};

#[test]
fn a_file_from_windows_gives_the_same_notes() {
    let wikitext = "== A ==\n* b\n** c\n{|\n| d\n|}\n<pre>\ne\n\tf\n</pre>\n<math>\ng\n</math>\n";
    let json = "{\n\"name\": \"P\", \"tests\": [{\"input\": \"1\\n2\\n\", \"output\": \"3\\n\"}]}\n";
    let notes = |save: fn(&str) -> String| {
        let export = export_of(&[("X", wikitext)]);
        let site =
            TestSite::new(&[("W.wiki", &save(wikitext)), ("x.XML", &save(&export)), ("p.json", &save(json))]);
        site.run("import W.wiki x.XML p.json").success();
        files_in(&site.path("content"))
    };
    let windows =
        |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n").replace("\\n", "\\r\\n"));
    assert_eq!(notes(windows), notes(str::to_owned));
}

#[test]
fn a_file_name_is_the_title() {
    let site =
        TestSite::new(&[("Graphs%2FDepth_first.txt", "A"), ("Private%3APlans.wiki", "B"), ("Node.js", "C")]);
    site.run("import Graphs%2FDepth_first.txt Private%3APlans.wiki Node.js").success();
    assert_eq!(notes_in(&site), ["graphs/depth-first.md", "node-js.md", "private/plans.md"]);
}

#[test]
fn a_bad_file_is_named_with_its_line_and_holds_up_no_other() {
    let whole = export_of(&[("A", "Text."), ("B", "More.")]);
    let laughs = "<?xml version=\"1.0\"?><!DOCTYPE m [<!ENTITY a \"ha\">]>\n".to_owned()
        + &whole.replace("More.", "&a;");
    let utf16: Vec<u8> = "\u{feff}Text".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&str, Vec<u8>, &str, &str); 9] = [
        ("cut.xml", whole.replace("</mediawiki>", "").into(), ":3:", "ends before"),
        ("crossed.xml", whole.replace("More.", "</b>").into(), ":3:", "damaged"),
        ("entity.xml", laughs.into(), ":4:", "no entity `&a;`"),
        ("other.xml", b"<html/>".into(), ":1:", "no MediaWiki export"),
        ("empty.xml", b"".into(), ":1:", "no MediaWiki export"),
        (
            "stub.xml",
            b"<mediawiki>\n<page><title>A</title><revision><text bytes=\"9\"/></revision></page></mediawiki>"
                .into(),
            ":2:",
            "lacks the text",
        ),
        ("wide.wiki", utf16, ":1:", "not UTF-8"),
        ("binary.wiki", b"a\n\0".into(), ":2:", "not text"),
        ("problem.json", b"{\"name\": \"A\",\n\"tests\": 3}".into(), ":2:", "Competitive Companion"),
    ];
    for (name, bytes, line, cause) in cases {
        let site = TestSite::new(&[("Good.wiki", "Text.")]);
        site.write(name, bytes);
        site.run(&format!("import {name} Good.wiki")).exits(1).says(&format!("{name}{line}")).says(cause);
        assert_eq!(notes_in(&site), ["good.md"]);
    }
}

#[test]
fn a_name_that_is_no_file_is_a_usage_error() {
    let site = TestSite::new(&[("Good.wiki", "Text.")]);
    site.run("import Good.wiki gone.xml").exits(2).says("gone.xml");
    site.run("import .").exits(2);
    assert!(notes_in(&site).is_empty());
}

#[test]
fn a_limit_is_named() {
    let site = TestSite::new(&[
        ("List.wiki", &"*".repeat(200_000)),
        ("Table.wiki", &"{|\n|\n".repeat(100)),
        ("Large.wiki", &"x".repeat(9 << 20)),
        ("title.xml", &export_of(&[(&*"a/".repeat(300), "Text.")])),
    ]);
    std::fs::File::create(site.path("huge.xml")).unwrap().set_len(257 << 20).unwrap();
    let limits = [
        ("List.wiki", "24"),
        ("Table.wiki", "24"),
        ("Large.wiki", "8 MB"),
        ("title.xml", "512 bytes"),
        ("huge.xml", "256 MB"),
    ];
    for (file, limit) in limits {
        site.run(&format!("import {file}")).exits(1).says(&format!("limit of {limit}"));
    }
    assert!(notes_in(&site).is_empty());
}

/// A cost that grew with the square would keep this from ending.
#[test]
fn a_flood_of_unclosed_markup_is_imported_whole() {
    for opener in [
        "[[",
        "[[a|",
        "{{",
        "{{a|",
        "<math>",
        "<ref>",
        "<div>",
        "<a ",
        "[http://a ",
        "'''''",
        "&",
        "]]",
        "}}",
    ] {
        let site = TestSite::new(&[("Note.wiki", &(opener.repeat(100_000) + " end"))]);
        assert!(site.run("import Note.wiki").success().stderr.len() < 100_000, "{opener}");
        assert!(site.read("content/note.md").contains("end"), "{opener}");
    }
}
