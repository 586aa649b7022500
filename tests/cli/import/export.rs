//! Whole wikis: titles, revisions, links, redirects and privacy.

use super::{export_of, notes_in, page_xml};
use crate::support::{TestSite, files_in};

fn wiki(pages: &[(&str, &str)]) -> TestSite {
    TestSite::new(&[("wiki.xml", &export_of(pages))])
}

#[test]
fn the_newest_revision_wins_and_gives_the_dates() {
    let revision = |day: &str, text: &str| {
        format!(
            "<revision><timestamp>{day}T10:00:00Z</timestamp><comment>text</comment><text>{text}</text></revision>"
        )
    };
    let export = |revisions: &[String]| {
        format!("<mediawiki><page><title>A</title>{}</page></mediawiki>", revisions.concat())
    };
    let site = TestSite::new(&[
        (
            "new.xml",
            &export(&[
                revision("2021-01-01", "Mid"),
                revision("2023-05-06", "<![CDATA[a < b]]> &#x26; c"),
                revision("2022-01-01", "Old"),
            ]),
        ),
        ("old.xml", &export(&[revision("2020-02-03", "First")])),
    ]);
    site.run("import new.xml old.xml").success();
    assert_eq!(
        site.read("content/a.md"),
        "---\ntitle: A\ndate: 2020-02-03\nupdated: 2023-05-06\n---\n\na < b & c\n"
    );
}

#[test]
fn subpages_are_folders_and_every_kind_of_link_leads_to_its_page() {
    let site = wiki(&[
        ("Main Page", "[[graphs]] [[Graphs/Depth_first#Why it works?|why]] [[DFS]] [[C++]]s [[w:Big O]]"),
        ("Graphs", "[[/Depth first/]] [[Main Page]]"),
        ("Graphs/Depth first", "== Why it works? ==\n[[../]] [[../Cuts]] [[#Why it works?]]"),
        ("Graphs/Cuts", "Text."),
        ("C++", "Text."),
        ("DFS", "#redirect [[Deep]]"),
        ("Deep", "#REDIRECT: [[Graphs/Depth first#Why it works?]]"),
    ]);
    site.run("import wiki.xml").success().never_says("warning[");
    assert_eq!(
        notes_in(&site),
        ["c-plus-plus.md", "graphs/cuts.md", "graphs/depth-first.md", "graphs/index.md", "index.md"]
    );
    site.run("build").success().never_says("warning[");
    let links = |page| site.page(page).attributes("article > p a", "href");
    let why = "graphs/depth-first.html#why-it-works";
    assert_eq!(
        links("index.html"),
        ["graphs/index.html", why, why, "c-plus-plus.html", "https://en.wikipedia.org/wiki/Big_O"]
    );
    assert_eq!(links("graphs/index.html"), ["depth-first.html", "../index.html"]);
    assert_eq!(links("graphs/depth-first.html"), ["index.html", "cuts.html", "#why-it-works"]);
    assert_eq!(site.page("graphs/cuts.html").texts("article h1"), ["Cuts"]);
    assert!(site.read("output/DFS.html").contains("graphs/depth-first.html"));
}

#[test]
fn a_redirect_that_can_be_no_alias_is_reported() {
    let site = wiki(&[
        ("BFS", "Text."),
        ("Other", "Text."),
        ("Bfs", "#REDIRECT [[Other]]"),
        ("Loop", "#REDIRECT [[Loop]]"),
        ("Gone", "#REDIRECT [[Nowhere]]"),
        ("../.NET", "#REDIRECT [[Other]]"),
    ]);
    site.run("import wiki.xml").success().says("`Bfs` becomes no alias").says("3 warnings");
    site.run("check").success();
}

#[test]
fn nothing_of_the_private_namespace_is_published() {
    let site = wiki(&[
        ("Public", "Text."),
        ("Private", "A page about the keyword."),
        ("Private:Journal/Zebra", "Zebra. [[Public]] [[Category:Zebra]]"),
        ("private _talk : Zebra", "Zebra."),
        ("Private:../../Zebra", "Zebra."),
        ("Private:Zebra plans", "#REDIRECT [[Public]]"),
        ("Zebra", "#REDIRECT [[Private:Journal/Zebra]]"),
    ]);
    site.run("import wiki.xml").success().says("5 notes, 3 private");
    assert!(site.read("content/private/journal/zebra.md").contains("private: true"));
    site.run("build").success();
    assert!(site.output().contains_key("private.html"));
    for (name, bytes) in site.output() {
        assert!(
            !format!("{name}{}", String::from_utf8_lossy(&bytes)).to_lowercase().contains("zebra"),
            "{name}"
        );
    }
}

#[test]
fn namespaces_and_redirects_in_another_language_are_known() {
    let info = "<siteinfo><base>https://example.org/index.php?title=Hauptseite</base><namespaces><namespace key=\"0\"/>\
        <namespace key=\"10\">Vorlage</namespace><namespace key=\"14\">Kategorie</namespace>\
        <namespace key=\"100\">Kurs</namespace></namespaces></siteinfo>";
    let redirect = page_xml("Alt", "#WEITERLEITUNG [[Kurs:Bäume]]")
        .replace("<revision>", "<redirect title=\"Kurs:Bäume\"/><revision>");
    let pages =
        [("Hauptseite", "[[Alt]]"), ("Kurs:Bäume", "[[Kategorie:Größe]]"), ("Vorlage:Box", "{{{1}}}")];
    let pages = pages.map(|(title, text)| page_xml(title, text)).concat();
    let site = TestSite::new(&[("wiki.xml", &format!("<mediawiki>{info}{pages}{redirect}</mediawiki>"))]);
    site.run("import wiki.xml").success().says("warning[not-imported]").says("1 warning.");
    assert_eq!(notes_in(&site), ["index.md", "kurs/bäume.md"]);
    assert_eq!(
        site.read("content/kurs/bäume.md"),
        "---\ntitle: 'Kurs:Bäume'\ntags: [Größe]\naliases: [Alt]\n---\n"
    );
    site.run("check").success();
}

#[test]
fn every_title_gets_its_own_note_inside_the_content_folder() {
    let long = "长".repeat(85);
    let titles = [
        "../../up",
        "/root",
        "a/../../b",
        "..",
        "C:\\x",
        ".hidden",
        "Index",
        "README",
        "a/Index",
        "NUL",
        "BFS",
        "Bfs",
        "BFS 2",
        "BFS?",
        "0/1 Knapsack",
        "*a* <b> $x$: \"q\" #1",
        &long,
    ];
    let site = TestSite::new(&[("site/wiki.xml", &export_of(&titles.map(|title| (title, "Text."))))]);
    let written = site.run("-C site import wiki.xml").success().stdout;
    assert_eq!(files_in(&site.path("site/content")).len(), titles.len());
    assert_eq!(files_in(site.root()).len(), titles.len() + 1);
    site.run("-C site build --output ../output").success().never_says("warning[");
    let title = |note: &str| {
        site.page(&note.replace("content/", "").replace(".md", ".html")).texts("article h1").concat()
    };
    let shown: Vec<_> = written.lines().map(title).collect();
    titles.iter().for_each(|title| assert!(shown.iter().any(|shown| shown == title), "{title} in {shown:?}"));
}

#[cfg(unix)]
#[test]
fn a_symlink_leads_no_note_out_of_the_content_folder() {
    let site = wiki(&[("Out/Page", "Text.")]);
    site.write("content/note.md", "Text.");
    site.write("elsewhere/kept", "");
    std::os::unix::fs::symlink("../elsewhere", site.path("content/out")).unwrap();
    site.run("import wiki.xml").exits(2).says("outside the content folder");
    assert_eq!(files_in(&site.path("elsewhere")).len(), 1);
}

#[test]
fn no_note_is_overwritten_and_a_second_import_adds_nothing() {
    let site = wiki(&[
        ("Main Page", "[[Heaps]]"),
        ("Heaps", "Theirs."),
        ("Tries", "Theirs."),
        ("Tries/Radix", "Text."),
    ]);
    site.write("content/Heaps.markdown", "Mine.");
    site.run("import wiki.xml")
        .exits(1)
        .says("content/Heaps.markdown already exists")
        .says("Imported 3 notes");
    site.write("content/tries/index.md", "Edited.");
    let before = files_in(site.root());
    site.run("import wiki.xml").exits(1).says("Imported 0 notes; 2 already there; 2 errors");
    assert_eq!(files_in(site.root()), before);
}

#[test]
fn the_main_page_leaves_a_site_its_home_and_links_find_earlier_notes() {
    let site = wiki(&[("Main Page", "[[First note]]")]);
    site.run("init").success();
    assert_eq!(site.run("import wiki.xml").success().never_says("warning[").stdout, "content/main-page.md\n");
    site.run("check").success();
}

#[test]
fn a_remark_points_into_the_export() {
    let site = wiki(&[("A", "Text."), ("B", "one\n<b>&</b> {{two}} [[Gone]]")]);
    site.run("import wiki.xml").success().says("wiki.xml:4:26\n").says("wiki.xml:4:34\n").says("`Gone`");
}
