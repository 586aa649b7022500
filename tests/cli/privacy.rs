//! Nothing of a private note reaches the site or a log.

use crate::support::TestSite;

const SECRET: &str = "---\ntitle: Zebra plan\ntags: [zebratag]\ndate: 2026-05-01\naliases: [zebra-alias]\nKEY\n---\n\
                      zebrawords ![x](zebra.png) [open](/open.md) [broken](zebra-gone.md) $\\zebra$\n";

#[track_caller]
fn assert_no_trace(site: &TestSite) {
    for (path, bytes) in site.output() {
        let text = String::from_utf8_lossy(&bytes).to_lowercase();
        assert!(!path.to_lowercase().contains("zebra") && !text.contains("zebra"), "{path} gives it away");
    }
}

fn site_with(path: &str, key: &str) -> TestSite {
    TestSite::new(&[
        ("algonotes.toml", "base_url = \"https://example.org/\"\n"),
        ("content/open.md", "# Open"),
        ("content/zebra.png", "picture"),
        (path, &SECRET.replace("KEY", key)),
    ])
}

#[test]
fn each_way_of_being_private_leaves_no_trace_and_blocks_nothing() {
    for (path, key) in [
        ("content/zebra.md", "private: true"),
        ("content/zebra.md", "Draft: yes"),
        ("content/a/PRIVATE/b/zebra.md", "order: 1"),
    ] {
        let site = site_with(path, key);
        site.run("build").success().never_says("zebra");
        site.run("check --format json").success().never_says("zebra");
        assert_no_trace(&site);
    }
}

#[test]
fn a_note_that_turns_private_is_taken_down_whole() {
    let site = site_with("content/zebra.md", "private: false");
    site.run("build").success();
    assert!(site.output().contains_key("zebra.png") && site.read("output/open.html").contains("Zebra plan"));
    site.replace("content/zebra.md", "private: false", "private: true");
    site.run("build").success();
    assert_no_trace(&site);
}

#[test]
fn check_looks_at_a_private_note_only_when_it_is_named() {
    let site = site_with("content/zebra.md", "private: true");
    site.run("check content").success();
    site.run("check content/zebra.md").exits(1).says("zebra-gone.md");

    let site = site_with("content/private/zebra.md", "order: 1");
    site.run("check content/private").exits(1).says("zebra-gone.md");
}

#[test]
fn front_matter_that_may_say_private_stops_the_build_and_shows_no_more() {
    for key in ["privte: true", "private: [true"] {
        let site = site_with("content/zebra.md", key);
        site.run("build").exits(1).says("content/zebra.md").never_says("zebrawords");
        site.run("check").exits(1).never_says("zebrawords");
        assert!(site.output().is_empty());
    }
}

#[test]
fn a_link_to_something_private_warns_and_leads_nowhere() {
    let site = site_with("content/zebra.md", "private: true");
    site.write("content/private/zebra.pdf", "secret");
    site.write("content/open.md", "[one](zebra.md#x)\n\n[[zebra-alias|two]]\n\n[three](private/zebra.pdf)\n");
    site.run("build").success();
    assert_no_trace(&site);
    assert_eq!(site.check().codes(), ["private-link"; 3]);
}

#[test]
fn including_something_private_is_an_error() {
    for name in ["zebra.md", "private/code.txt"] {
        let site = site_with("content/zebra.md", "private: true");
        site.write("content/private/code.txt", "zebrawords");
        site.write("content/open.md", format!("--8<-- \"{name}\"\n"));
        site.run("build").exits(1).says("private-include").never_says("zebrawords");
    }
}

#[test]
fn an_included_note_that_turns_private_is_noticed() {
    let site = site_with("content/zebra.md", "private: false");
    site.write("content/open.md", "--8<-- \"zebra.md\"\n");
    site.run("build").success();
    site.replace("content/zebra.md", "private: false", "private: true");
    site.run("build").exits(1).says("private-include");
}

#[test]
fn a_navigation_may_list_a_private_note() {
    let site = site_with("content/zebra.md", "draft: true");
    site.write("content/SUMMARY.md", "# Summary\n\n- [Open](open.md)\n- [Zebra plan](zebra.md)\n");
    site.run("build").success().never_says("ebra");
    assert_no_trace(&site);
}

#[test]
fn a_vault_built_in_place_keeps_private_notes_under_static() {
    let site =
        TestSite::new(&[("open.md", "Open"), ("static/zebra.md", "---\nprivate: true\n---\nzebrawords")]);
    site.run("build --content .").success();
    assert_no_trace(&site);
}

#[test]
fn includes_reach_no_dot_file_and_nothing_outside_the_site() {
    let outside = TestSite::new(&[("secret.txt", "zebrawords")]);
    let absolute = outside.path("secret.txt");
    let relative = format!("../../{}/secret.txt", outside.root().file_name().unwrap().display());
    let note = [".env", "../.env", &relative, absolute.to_str().unwrap()]
        .map(|name| format!("--8<-- \"{name}\"\n\n"))
        .concat();
    let site = TestSite::new(&[("content/note.md", &note), (".env", "zebrawords")]);
    site.run("build").success().never_says("zebrawords");
    assert_no_trace(&site);
    assert_eq!(site.check().codes(), ["broken-include"; 4]);
}

#[cfg(unix)]
#[test]
fn symlinks_publish_nothing_outside_hidden_or_private() {
    let outside = TestSite::new(&[("secret.md", "zebrawords"), ("folder/inner.md", "zebrawords")]);
    let site = TestSite::new(&[
        (".env", "zebrawords"),
        ("content/private/plan.md", "zebrawords"),
        ("content/private/plan.png", "zebrawords"),
        ("content/draft.md", "---\ndraft: true\n---\nzebrawords"),
        ("shared/fine.md", "Shared words"),
        ("static/kept.txt", ""),
    ]);
    let targets = [
        outside.path("secret.md"),
        site.path(".env"),
        site.path("content/private/plan.md"),
        site.path("content/private/plan.png"),
        site.path("content/draft.md"),
    ];
    let link =
        |target: &std::path::Path, name: &str| std::os::unix::fs::symlink(target, site.path(name)).unwrap();
    let mut note = String::new();
    for (number, target) in targets.iter().enumerate() {
        for name in [
            format!("content/{number}.md"),
            format!("content/{number}.txt"),
            format!("static/s{number}.txt"),
            format!("static/s{number}.md"),
        ] {
            link(target, &name);
        }
        note += &format!("[file]({number}.txt)\n\n");
    }
    for (target, name) in [
        (outside.path("folder"), "away"),
        (site.path("content/private"), "open"),
        (site.path("content"), "loop"),
    ] {
        link(&target, &format!("content/{name}"));
        link(&target, &format!("static/s-{name}"));
    }
    link(&site.path("shared/fine.md"), "content/fine.md");
    site.write("content/note.md", note);
    site.run("build").success().says("skipped-file").never_says("zebrawords");
    assert_no_trace(&site);
    assert!(site.read("output/fine.html").contains("Shared words"));
}
