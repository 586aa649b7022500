//! A build replaces and deletes only what its manifest lists.

use std::fs;

use super::{assert_same_files, clean_build};
use crate::support::{TestSite, files_in};

const MANIFEST: &str = "output/.algonotes-manifest.json";

fn built() -> TestSite {
    let site = TestSite::new(&[("content/a.md", "# A\n"), ("content/sub/b.md", "# B\n")]);
    site.run("build").success();
    site
}

#[test]
fn stale_pages_go_and_the_users_files_stay() {
    let foreign = [
        "output/.git/HEAD",
        "output/CNAME",
        "output/mine.html",
        "output/sub/mine.txt",
        "output/assets/mine.css",
    ];
    let site = TestSite::new(&foreign.map(|path| (path, "mine")));
    ["a", "sub/b", "other/c"].iter().for_each(|name| site.write(&format!("content/{name}.md"), "Text."));
    site.run("build").success();
    ["content/sub", "content/other"].iter().for_each(|folder| fs::remove_dir_all(site.path(folder)).unwrap());
    site.run("build").success();

    let mut expected = clean_build(&site);
    expected.extend(foreign.map(|path| (path["output/".len()..].to_owned(), b"mine".to_vec())));
    assert_same_files(&site.output(), &expected);
    assert!(!site.path("output/other").exists());
}

#[test]
fn a_foreign_file_in_the_way_is_named_and_nothing_changes() {
    for (foreign, note, named) in
        [("c.html", "c.md", "c.html"), ("c", "c/d.md", "output/c "), ("c.html/x", "c.md", "c.html")]
    {
        let site = built();
        site.write(&format!("output/{foreign}"), "mine");
        site.write(&format!("content/{note}"), "New.");
        site.write("content/a.md", "Changed.");
        let before = site.output();
        site.run("build").exits(2).says(named);
        assert_same_files(&site.output(), &before);
    }
}

#[test]
fn an_error_leaves_the_last_good_site() {
    let site = built();
    let before = site.output();
    fs::remove_file(site.path("content/sub/b.md")).unwrap();
    site.write("content/a.md", "---\nsolver: two-knights\n---\n\n```input\n1\n```\n\n```output\n1\n```\n");
    site.run("build").exits(1);
    assert_same_files(&site.output(), &before);
}

#[test]
fn a_page_that_was_edited_or_deleted_in_the_output_comes_back() {
    let site = built();
    let before = site.output();
    site.replace("output/a.html", "<article>", "<ARTICLE>");
    fs::remove_dir_all(site.path("output/sub")).unwrap();
    site.run("build").success();
    assert_same_files(&site.output(), &before);
}

#[test]
fn an_output_folder_among_the_sources_is_refused() {
    let site = TestSite::new(&[
        ("site/content/sub/a.md", "Text."),
        ("site/.git/HEAD", "mine"),
        ("site/file", "mine"),
    ]);
    let before = files_in(site.root());
    for output in
        [".", "..", "content", "content/sub", "new/../content", "static", "themes/x", ".git/hooks", "file"]
    {
        site.run(&format!("-C site build --output {output}")).exits(2).says("output folder");
        assert_same_files(&files_in(site.root()), &before);
    }
}

#[test]
fn a_vault_built_in_place_never_reads_its_own_output() {
    let site = TestSite::new(&[("a.md", "![](dot.png)\n"), ("dot.png", "png")]);
    site.run("build --content .").success();
    let first = site.output();
    site.run("build --content .").success();
    assert_same_files(&site.output(), &first);
}

#[test]
fn an_edited_manifest_leads_no_deletion_outside_or_into_git() {
    let site = built();
    site.write("output/.git/HEAD", "mine");
    let manifest = site.read(MANIFEST);
    for stray in [
        "../content/a.md",
        "sub/../../content/a.md",
        site.path("content/a.md").to_str().unwrap(),
        ".git/HEAD",
    ] {
        site.write(MANIFEST, manifest.replace("\"a.html\"", &format!("\"a.html\", {stray:?}")));
        site.run("build").exits(2).says("manifest");
        assert_eq!(
            (site.read("content/a.md"), site.read("output/.git/HEAD")),
            ("# A\n".into(), "mine".into())
        );
    }
}

#[test]
fn a_damaged_or_newer_manifest_is_refused_with_a_way_out() {
    let site = built();
    for (manifest, advice) in [("{\"version\": 1, \"fil", "build again"), ("{\"version\": 99}", "Upgrade")] {
        site.write(MANIFEST, manifest);
        let before = site.output();
        site.run("build").exits(2).says(advice);
        assert_same_files(&site.output(), &before);
    }
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    /// Replaces `output/{name}` with a link into a folder outside, changes the notes, and builds.
    fn outside_survives(name: &str, target: &str, change: fn(&TestSite)) {
        let (site, outside) =
            (built(), TestSite::new(&[("b.html", "mine"), ("0/0", "mine"), ("manifest", "mine")]));
        let link = site.path(&format!("output/{name}"));
        fs::remove_file(&link).or_else(|_| fs::remove_dir_all(&link)).ok();
        symlink(outside.path(target), link).unwrap();
        let before = files_in(outside.root());
        change(&site);
        assert!(matches!(site.run("build").status, Some(0 | 2)));
        assert_same_files(&files_in(outside.root()), &before);
    }

    #[test]
    fn no_symlink_in_the_output_leads_a_write_or_a_deletion_outside() {
        for (name, target) in [
            ("sub", ""),
            ("sub/b.html", "b.html"),
            ("sub/b.html", "new.html"),
            (".algonotes-staging", ""),
            (".algonotes-manifest.json", "manifest"),
        ] {
            outside_survives(name, target, |site| site.write("content/sub/b.md", "Changed."));
            outside_survives(name, target, |site| fs::remove_dir_all(site.path("content/sub")).unwrap());
        }
    }

    #[test]
    fn a_hard_link_to_a_page_keeps_its_old_bytes() {
        let site = built();
        fs::hard_link(site.path("output/a.html"), site.path("backup.html")).unwrap();
        let before = site.read("backup.html");
        site.write("content/a.md", "Changed.");
        site.run("build").success();
        assert_eq!(site.read("backup.html"), before);
    }

    #[test]
    fn a_link_in_place_of_the_cache_leads_no_write_outside() {
        let (site, outside) = (TestSite::with_note("Text."), TestSite::new(&[(".gitignore", "mine")]));
        let before = files_in(outside.root());
        symlink(outside.root(), site.path(".algonotes")).unwrap();
        site.run("build").success();
        assert_same_files(&files_in(outside.root()), &before);
    }
}
