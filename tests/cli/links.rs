//! Links, anchors, images and aliases.

use crate::support::TestSite;

fn hrefs(site: &TestSite, page: &str) -> Vec<String> {
    site.page(page).attributes("article p a", "href")
}

#[test]
fn every_spelling_of_a_link_reaches_the_page() {
    let links = [
        "../b/c.md",
        "../b/c.html",
        "../b/c",
        "/b/c.md",
        "/content/b/c.md",
        "b/c.md",
        "./../b/./c.md",
        "..\\\\b\\\\c.md",
    ];
    let note: String = links.iter().map(|link| format!("[x]({link}) ")).collect();
    let site = TestSite::new(&[
        ("content/a/note.md", &(note + "[[c]] [[B/C]] [[The Title]]")),
        ("content/b/c.md", "# The Title"),
    ]);
    site.run("build").success().says("0 warnings");
    assert_eq!(hrefs(&site, "a/note.html"), vec!["../b/c.html"; links.len() + 3]);
}

#[test]
fn a_link_to_a_folder_reaches_its_page() {
    let site = TestSite::new(&[
        ("content/note.md", "[a](a/) [a](a/README.md) [b](b) [home](/)"),
        ("content/a/README.md", "A"),
        ("content/b/one.md", "One"),
    ]);
    site.run("build").success().says("0 warnings");
    assert_eq!(hrefs(&site, "note.html"), ["a/index.html", "a/index.html", "b/index.html", "index.html"]);
}

#[test]
fn odd_file_names_are_encoded_and_found() {
    let site = TestSite::new(&[
        (
            "content/note.md",
            "[a](50%25%20it's%20&%20more.md) [b](<笔 记.md>) [c](C%23.md) [d](caf\u{e9}.md) [e](100%.md)",
        ),
        ("content/50% it's & more.md", "A"),
        ("content/笔 记.md", "B"),
        ("content/C#.md", "C"),
        ("content/cafe\u{301}.md", "D"),
        ("content/100%.md", "E"),
    ]);
    site.run("build").success().says("0 warnings");
    let expected = [
        "50%25%20it%27s%20%26%20more.html",
        "%E7%AC%94%20%E8%AE%B0.html",
        "C%23.html",
        "cafe%CC%81.html",
        "100%25.html",
    ];
    assert_eq!(hrefs(&site, "note.html"), expected);
}

#[test]
fn broken_links_anchors_and_images_warn_at_their_lines_and_fail_check() {
    let site = TestSite::new(&[
        (
            "content/note.md",
            "[a](gone.md)\n\n[b](other.md#prof)\n\n![c](gone.png)\n\n[[Nowhere]]\n\n[d](#absent)\n\n[e](moved.md)\n",
        ),
        ("content/other.md", "# Other\n\n## Proof\n"),
        ("content/far/moved.md", "Moved"),
    ]);
    site.run("build").success().says("did you mean `#proof`?").says("did you mean `far/moved.md`?");
    let checked = site.check();
    assert_eq!(checked.status, Some(1));
    let expected = [("link", 1), ("anchor", 3), ("image", 5), ("link", 7), ("anchor", 9), ("link", 11)];
    assert_eq!(
        checked.places(),
        expected.map(|(kind, line)| format!("broken-{kind} content/note.md:{line}"))
    );
}

#[test]
fn anchors_work_in_the_styles_of_github_mkdocs_and_obsidian() {
    let site = TestSite::new(&[
        (
            "content/note.md",
            "[a](o.md#example-1) [b](o.md#example_1) [c](o.md#%E6%80%9D%E8%B7%AF) [[o#Big Idea!]] [d](o?id=big-idea)",
        ),
        ("content/o.md", "# O\n\n## Example\n\n## Example\n\n## 思路\n\n## Big Idea!\n"),
    ]);
    site.run("build").success().says("0 warnings");
    let ids = site.page("o.html").attributes("[id]", "id");
    for href in hrefs(&site, "note.html") {
        let anchor = percent_encoding::percent_decode_str(href.strip_prefix("o.html#").unwrap())
            .decode_utf8()
            .unwrap();
        assert!(ids.contains(&anchor.to_string()), "{href} is not among {ids:?}");
    }
}

#[test]
fn only_files_that_a_note_refers_to_are_copied() {
    let site = TestSite::new(&[
        ("content/a/note.md", "![x](used.png) ![[far.png]] [pdf](../paper.pdf#page=2) ![s](/logo.svg)"),
        ("content/a/used.png", "1"),
        ("content/pictures/far.png", "2"),
        ("content/paper.pdf", "3"),
        ("content/a/unused.png", "4"),
        ("static/logo.svg", "5"),
        ("static/.well-known/x", "6"),
    ]);
    site.run("build").success().says("0 warnings");
    assert_eq!(
        site.page("a/note.html").attributes("article img", "src"),
        ["used.png", "../pictures/far.png", "../logo.svg"]
    );
    assert_eq!(hrefs(&site, "a/note.html"), ["../paper.pdf#page=2"]);
    let output = site.output();
    for (path, bytes) in [
        ("a/used.png", "1"),
        ("pictures/far.png", "2"),
        ("paper.pdf", "3"),
        ("logo.svg", "5"),
        (".well-known/x", "6"),
    ] {
        assert_eq!(output[path], bytes.as_bytes());
    }
    assert!(!output.contains_key("a/unused.png"));
}

#[test]
fn directory_urls_keep_links_relative_and_html_starts_at_the_page() {
    let site = TestSite::new(&[
        ("algonotes.toml", "urls = \"directory\"\n"),
        ("content/a/note.md", "[x](other.md) [home](../index.md) ![p](p.png) <img src=\"../p.png\">"),
        ("content/a/other.md", "Other"),
        ("content/a/p.png", ""),
        ("content/index.md", "Home"),
    ]);
    site.run("build").success().says("0 warnings");
    assert_eq!(hrefs(&site, "a/note/index.html"), ["../other/", "../../"]);
    assert_eq!(site.page("a/note/index.html").attributes("article img", "src"), ["../p.png", "../p.png"]);
}

#[test]
fn aliases_give_redirects_and_other_names() {
    let site = TestSite::new(&[
        ("content/graphs/bfs.md", "---\naliases: [/old/bfs.html, older/, Breadth First]\n---\nBFS"),
        ("content/note.md", "[[breadth first]] [old](old/bfs.html)"),
    ]);
    site.run("build").success().says("0 warnings");
    for (page, to) in [
        ("old/bfs.html", "../graphs/bfs.html"),
        ("older/index.html", "../graphs/bfs.html"),
        ("Breadth First.html", "graphs/bfs.html"),
    ] {
        assert_eq!(
            site.page(page).attributes("meta[http-equiv=refresh]", "content"),
            [format!("0; url={to}")]
        );
    }
    assert_eq!(hrefs(&site, "note.html"), ["graphs/bfs.html"; 2]);
}

#[test]
fn an_alias_never_takes_a_page_or_leaves_the_site() {
    let site = TestSite::new(&[
        ("content/a.md", "---\naliases:\n  - shared\n  - b\n  - ../../outside\n  - .git/config\n---\nA"),
        ("content/b.md", "---\naliases: [Shared]\n---\nThe real B"),
    ]);
    site.run("build").success();
    assert!(site.read("output/b.html").contains("The real B"));
    let expected = [
        "duplicate-alias content/a.md:4",
        "bad-alias content/a.md:5",
        "bad-alias content/a.md:6",
        "duplicate-alias content/b.md:2",
    ];
    assert_eq!(site.check().places(), expected);
}

#[test]
fn two_files_with_one_url_stop_the_build() {
    for other in ["content/a/README.md", "content/a/index.markdown", "static/a/index.html", "static/a"] {
        let site = TestSite::new(&[("content/a/index.md", "One"), (other, "Two")]);
        site.run("build").exits(1).says("duplicate-url");
        assert!(site.output().is_empty());
    }
}

#[test]
fn a_broken_wiki_link_is_no_script() {
    let site = TestSite::with_note("[[javascript:alert(1)]]");
    site.run("build").success();
    assert!(hrefs(&site, "note.html").iter().all(|href| !href.starts_with("javascript:")));
}
