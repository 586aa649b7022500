//! Titles, navigation, and the pages that the wiki makes for itself.

use serde_json::{Value, json};

use crate::support::TestSite;

fn nav(site: &TestSite) -> Value {
    let script = site.read("output/assets/nav.js");
    let object: Value =
        serde_json::from_str(script.split_once(" = ").unwrap().1.trim_end().trim_end_matches(';')).unwrap();
    object["items"].clone()
}

fn links(site: &TestSite, page: &str) -> Vec<String> {
    site.page(page).attributes("main a:not(nav a)", "href")
}

#[test]
fn a_title_comes_from_front_matter_a_heading_the_nav_or_the_file_name() {
    let site = TestSite::new(&[
        (
            "mkdocs.yml",
            "site_name: S\nnav:\n  - A: a.md\n  - B: b.md\n  - From nav: c.md\n  - Over sections: d.md\n",
        ),
        ("docs/a.md", "---\ntitle: Given $O(n \\log n)$\n---\nText"),
        ("docs/b.md", "# From heading\n\nText"),
        ("docs/c.md", "Text"),
        ("docs/d.md", "## One\n\n## Two\n"),
        ("docs/File name.md", "Text"),
    ]);
    site.run("build").success();
    for (page, title) in [
        ("a", "Given O(n log n)"),
        ("b", "From heading"),
        ("c", "From nav"),
        ("d", "Over sections"),
        ("File name", "File name"),
    ] {
        let page = site.page(&format!("{page}/index.html"));
        assert_eq!(page.texts("title"), [format!("{title} · S")]);
        assert_eq!(page.count("h1"), 1);
    }
    assert_eq!(site.page("a/index.html").count("h1 .katex"), 1);
}

#[test]
fn the_folder_tree_is_in_natural_order_after_notes_with_an_order() {
    let site = TestSite::new(&[
        ("content/index.md", "# Home"),
        ("content/g/10.md", "x"),
        ("content/g/9.md", "x"),
        ("content/g/z.md", "---\norder: 1\n---\nx"),
        ("content/p/README_EN.md", "# Alone"),
    ]);
    site.run("build").success();
    let graphs = json!(["g", "g/index.html", [["z", "g/z.html"], ["9", "g/9.html"], ["10", "g/10.html"]]]);
    assert_eq!(nav(&site), json!([["Home", "index.html"], graphs, ["Alone", "p/README_EN.html"]]));
    assert_eq!(links(&site, "g/index.html"), ["z.html", "9.html", "10.html"]);
    let page = site.page("g/9.html");
    assert_eq!(page.attributes("a[rel=prev], a[rel=next]", "href"), ["z.html", "10.html"]);
    assert_eq!(page.attributes(".breadcrumbs a", "href"), ["../index.html", "index.html"]);
}

#[test]
fn a_summary_gives_the_navigation_and_the_contents_page_keeps_the_rest() {
    let summary = "# Summary\n\n[Start](a.md)\n\n# Part\n\n- Group\n    - [Bee](b.md)\n- [Web](https://example.org/)\n- [Dir](d/)\n";
    let notes = ["a", "b", "unlisted", "d/e"].map(|name| format!("content/{name}.md"));
    let site = TestSite::new(&[("content/SUMMARY.md", summary)]);
    notes.iter().for_each(|path| site.write(path, "Text"));
    site.run("build").success().says("0 warnings");
    let part = json!([
        ["Group", null, [["Bee", "b.html"]]],
        ["Web", "https://example.org/"],
        ["Dir", "d/index.html", [["e", "d/e.html"]]]
    ]);
    assert_eq!(nav(&site), json!([["Start", "a.html"], ["Part", null, part]]));
    assert!(links(&site, "contents.html").contains(&"unlisted.html".to_owned()));
}

#[test]
fn a_note_that_is_only_named_navigation_is_no_navigation() {
    let site = TestSite::new(&[
        ("content/navigation.md", "Robots find their way.\n\nSee:\n\n- [A](a.md)\n"),
        ("content/a.md", "A"),
    ]);
    site.run("build").success();
    assert_eq!(nav(&site), json!([["a", "a.html"], ["navigation", "navigation.html"]]));
}

#[test]
fn a_nav_entry_that_leads_nowhere_is_reported_in_its_file() {
    let site = TestSite::new(&[
        ("mkdocs.yml", "site_name: S\nnav:\n  - a.md\n  - Gone: gone.md\n"),
        ("docs/a.md", "A"),
    ]);
    assert_eq!(site.check().places(), ["broken-link mkdocs.yml:4"]);
}

#[test]
fn tags_that_differ_by_a_sign_have_pages_of_their_own() {
    let tagged = |tags: &str| format!("---\ntags: {tags}\n---\nText");
    let site = TestSite::new(&[
        ("content/a.md", &tagged("[C++, graphs]")),
        ("content/b.md", &tagged("['C#', Graphs, index]")),
        ("content/c.md", &tagged("C, a b, a-b")),
    ]);
    site.run("build").success();
    assert_eq!(links(&site, "tags/index.html").len(), 7);
    assert_eq!(links(&site, "tags/c-plus-plus.html"), ["../a.html"]);
    assert_eq!(links(&site, "tags/c-sharp.html"), ["../b.html"]);
    assert_eq!(links(&site, "tags/c.html"), ["../c.html"]);
    assert_eq!(links(&site, "tags/graphs.html"), ["../a.html", "../b.html"]);
}

#[test]
fn our_own_pages_make_way_for_the_users() {
    let site = TestSite::new(&[
        ("content/contents.md", "My contents"),
        ("static/404.html", "Mine"),
        ("static/index.html", "Mine too"),
    ]);
    site.run("build").success();
    assert!(site.read("output/contents.html").contains("My contents"));
    assert_eq!(links(&site, "contents-2.html"), ["contents.html"]);
    assert_eq!(
        (site.read("output/404.html"), site.read("output/index.html")),
        ("Mine".into(), "Mine too".into())
    );
}

fn commit(site: &TestSite, day: &str) {
    site.git_on(day, "add content");
    site.git_on(day, "commit -m change");
}

#[test]
fn dates_come_from_front_matter_else_from_git_through_renames() {
    let site = TestSite::new(&[
        ("content/old.md", "One"),
        ("content/笔 记.md", "Two"),
        ("content/dated.md", "---\ndate: 2019-01-01\n---\nx"),
    ]);
    site.git_on("2020-01-01", "init");
    commit(&site, "2020-01-01");
    site.write("content/笔 记.md", "Two, changed");
    commit(&site, "2021-02-02");
    site.run("build").success();
    site.git_on("2022-03-03", "mv content/old.md content/new.md");
    commit(&site, "2022-03-03");
    site.write("content/uncommitted.md", "Three");
    site.run("build").success();

    let days = |page: &str| site.page(page).attributes("time", "datetime");
    assert_eq!(days("笔 记.html"), ["2020-01-01", "2021-02-02"]);
    assert_eq!(days("new.html"), ["2020-01-01"]);
    assert_eq!(days("dated.html"), ["2019-01-01"]);
    assert!(days("uncommitted.html").is_empty());
    assert_eq!(links(&site, "recent-changes.html"), ["%E7%AC%94%20%E8%AE%B0.html", "new.html", "dated.html"]);

    site.git_on("2022-03-03", &format!("clone --depth 1 file://{} shallow", site.root().display()));
    site.run("-C shallow build").success();
    assert!(
        !site.read("shallow/output/new.html").contains("<time"),
        "a shallow clone knows no date, and must invent none"
    );
}

#[test]
fn a_base_url_gives_a_feed_a_sitemap_and_canonical_links_in_which_titles_stay_text() {
    let note = "---\ntitle: \"a < b & \\\"c\\\" in $\\\\sqrt{n}$\"\ndate: 2026-01-02\ntags: ['x\"><y']\n---\nFirst words.";
    let site = TestSite::new(&[("content/a b.md", note)]);
    site.run("build").success();
    assert!(!site.output().contains_key("feed.xml") && !site.output().contains_key("sitemap.xml"));

    site.write("algonotes.toml", "base_url = \"https://example.org/notes\"\n");
    site.run("build").success();
    let url = "https://example.org/notes/a%20b.html";
    assert_eq!(site.page("a b.html").attributes("link[rel=canonical]", "href"), [url]);
    assert_eq!(
        site.page("a b.html").attributes("meta[property='og:description']", "content"),
        ["First words."]
    );
    assert!(
        site.read("output/sitemap.xml").contains(&format!("<loc>{url}</loc><lastmod>2026-01-02</lastmod>"))
    );
    assert!(
        site.page("404.html")
            .attributes("link[rel=stylesheet]", "href")
            .iter()
            .all(|href| href.starts_with("/notes/"))
    );
    let feed = site.read("output/feed.xml");
    assert!(feed.contains("<title>a &lt; b &amp; &quot;c&quot; in √n</title>"), "{feed}");
    let mut reader = quick_xml::Reader::from_str(&feed);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
}

#[test]
fn a_notes_page_does_not_grow_with_the_site() {
    let size_among = |notes: usize| {
        let site = TestSite::new(&[("content/f/0000.md", "# Cited")]);
        (1..notes).for_each(|number| {
            site.write(&format!("content/f/{number:04}.md"), "---\ntags: [t]\n---\n[x](0000.md)")
        });
        site.run("build").success();
        ["f/0000.html", "f/0001.html", "index.html"].map(|page| site.read(&format!("output/{page}")).len())
    };
    for (small, large) in size_among(30).into_iter().zip(size_among(3000)) {
        assert!(large <= small + 10, "{small} bytes became {large}");
    }
}

#[test]
fn a_theme_file_overrides_that_one_file_and_its_errors_name_their_lines() {
    let site = TestSite::new(&[
        ("algonotes.toml", "theme = \"mine\"\n[extra]\nmotto = \"<b>\"\n"),
        ("content/note.md", "---\nlevel: hard\n---\n{{ site.title }}"),
        (
            "themes/mine/templates/note.html",
            "{{ site.extra.motto }}|{{ note.extra.level }}|{{ note.body_html | safe }}",
        ),
    ]);
    site.run("build").success();
    assert!(site.read("output/note.html").starts_with("&lt;b&gt;|hard|<p>{{ site.title }}</p>"));
    assert_eq!(site.page("index.html").count("header"), 1);

    for mistake in [
        "{% if %}",
        "{{ note.nothing.here }}",
        "{{ page.title | no_such_filter }}",
        "{% include \"gone.html\" %}",
    ] {
        site.write("themes/mine/templates/note.html", format!("one\ntwo\n{mistake}\n"));
        site.run("build").exits(1).says("themes/mine/templates/note.html:3");
        assert!(site.read("output/note.html").starts_with("&lt;b&gt;"));
    }
}

#[test]
fn a_title_keeps_its_notes_macros_on_other_pages() {
    let site = TestSite::with_note("$\\newcommand{\\mine}{g}$\n\n# On $\\mine$\n");
    site.run("check").success();
    site.run("build").success();
    assert_eq!(site.page("all-pages.html").texts("main mi"), ["g"]);
}

#[test]
fn a_fault_in_a_template_that_all_pages_share_is_told_once() {
    let footer = "themes/default/templates/parts/footer.html";
    let site = TestSite::new(&[("content/a.md", "A"), (footer, "\n{{ nope }}")]);
    assert_eq!(site.check().places(), [format!("bad-template {footer}:2")]);
}
