//! `algonotes.toml`, and sites with no settings.

mod mkdocs;
#[cfg(unix)]
mod reach;

use crate::support::TestSite;

fn site(settings: &str) -> TestSite {
    TestSite::new(&[("algonotes.toml", settings), ("content/note.md", "# A note\n")])
}

#[test]
fn a_site_with_no_settings_is_the_same_in_any_folder() {
    let [first, second] = [(); 2].map(|()| TestSite::with_note("# A note\n"));
    first.run("build").success();
    second.run("build").success();
    assert_eq!(first.page("note.html").texts("title"), ["A note · Notes"]);
    assert!(first.output() == second.output());
}

#[test]
fn the_settings_reach_the_site() {
    let site = TestSite::new(&[
        (
            "algonotes.toml",
            "title = 'Mine'\ndescription = 'About'\nlanguage = 'pt_BR'\nbase_url = 'https://example.org/wiki'\n\
             edit_url = 'https://example.org/edit'\ncontent = './notes/'\noutput = 'public'\nurls = 'directory'\n\
             html = 'trusted'\ntheme = 'mine'\n[extra]\nmotto = 'Check twice'\n",
        ),
        ("notes/a/b.md", "# B\n\n<script>mine()</script>\n"),
        ("themes/mine/templates/parts/footer.html", "<footer>{{ site.extra.motto }}</footer>"),
        ("mkdocs.yml", "site_name: [not even YAML"),
    ]);
    site.run("build").success();
    std::fs::rename(site.path("public"), site.path("output")).unwrap();
    let page = site.page("a/b/index.html");
    assert_eq!(page.texts("title"), ["B · Mine"]);
    assert_eq!(page.attributes("html", "lang"), ["pt-BR"]);
    assert_eq!(page.attributes("meta[name=description]", "content"), ["About"]);
    assert_eq!(page.attributes("link[rel=canonical]", "href"), ["https://example.org/wiki/a/b/"]);
    assert_eq!(page.attributes(".page-history a", "href"), ["https://example.org/edit/a/b.md"]);
    assert_eq!(page.texts("article script"), ["mine()"]);
    assert_eq!(page.texts("footer"), ["Check twice"]);
}

#[test]
fn every_mistake_is_told_at_once_on_its_line() {
    let settings = "titel = 'A'\nurls = 'pretty'\nbase_url = 'example.org'\nsite_url = 'x'\ntheme = 'gone'\n\
        exclude = ['a[']\n[math]\nmacro = {}\nlanguage = 'en'\n[verify]\nallow = ['broken-lnk', 'wrong-answer']\n\
        [languages.ruby]\nrnu = 'ruby'\nrun = 'ruby {file}'\n";
    let mut ran = site(settings).run("build").exits(2);
    for place in ["1:1", "2:8", "3:12", "4:1", "5:9", "6:11", "8:1", "9:1", "11:10", "11:24", "13:1", "14:7"]
    {
        ran = ran.says(&format!("algonotes.toml:{place}\n"));
    }
    for name in ["title", "base_url", "macros", "broken-link", "run"] {
        ran = ran.says(&format!("did you mean `{name}`?"));
    }
    ran.says("move it above").says("only warnings can be allowed").says("`{file}` is not one of");
}

#[test]
fn a_file_that_is_not_toml_is_refused_at_its_line() {
    site("title = 'A'\nlanguage: en\n").run("check").exits(2).says("algonotes.toml:2:");
    site(&format!("a = {}", "[".repeat(100_000))).run("check").exits(2).says("algonotes.toml:1:");
}

#[test]
fn exclude_takes_gitignore_patterns() {
    let site = site("exclude = ['old/', './top.md', '*.tmp.md', '!keep.tmp.md']");
    let notes = [("a/old/x", false), ("top", false), ("a/top", true), ("a/b.tmp", false), ("keep.tmp", true)];
    notes.iter().for_each(|(name, _)| site.write(&format!("content/{name}.md"), "Text."));
    site.run("build").success();
    for (name, is_published) in notes {
        assert_eq!(site.path(&format!("output/{name}.html")).exists(), is_published, "{name}");
    }
}

#[test]
fn macros_serve_every_note_and_a_swallowed_backslash_is_refused() {
    let site = site("[math.macros]\nZz = '\\mathbb{Z}'\n'\\half' = ['\\frac{#1}{2}', 1]\n");
    site.write("content/note.md", "$\\half{\\Zz}$\n");
    site.run("check").success();
    site.run("build").success();
    assert_eq!(site.page("note.html").texts("mfrac"), ["Z2"]);
    site.write("algonotes.toml", "[math.macros]\nhalf = \"\\frac12\"\n");
    site.run("check").exits(2).says("single quotes");
}

#[test]
fn a_language_table_may_use_any_of_the_languages_names() {
    let site = site("[languages.py]\nrun = 'no-such-python {source}'\n");
    site.write("content/note.md", "```input\n```\n\n```output\n1\n```\n\n```python tab\nprint(1)\n```\n");
    site.run("check").exits(1).says("no-such-python");
    site.write("algonotes.toml", "[languages.cpp]\n[languages.'C++']\n");
    site.run("check").exits(2).says("two tables");
}

#[test]
fn notes_are_named_from_the_root_however_the_content_folder_is_spelled() {
    let site = TestSite::with_note("[gone](gone.md)\n");
    let absolute = shlex::try_quote(site.path("content").to_str().unwrap()).unwrap().into_owned();
    for folder in ["./content/", "content/../content", ".", &absolute] {
        let checked = site.run(&format!("check --format json --content {folder}")).checked();
        assert_eq!(checked.places(), ["broken-link content/note.md:1"], "{folder}");
    }
}
