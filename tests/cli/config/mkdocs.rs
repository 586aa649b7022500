//! MkDocs projects build as they are.

use crate::support::{Ran, TestSite};

fn project(settings: &str) -> TestSite {
    TestSite::new(&[
        ("mkdocs.yml", settings),
        ("docs/index.md", "# Home\n"),
        ("docs/graphs/bfs.md", "No heading.\n"),
    ])
}

#[test]
fn a_project_keeps_its_urls_its_navigation_and_its_drafts() {
    let site = project(
        r"site_name: Wiki
site_url: https://example.org/wiki
repo_url: https://example.org/me/wiki
edit_uri: edit/main/docs/
theme: {name: material, language: de}
markdown_extensions:
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
  - toc:
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}
  - pymdownx.snippets: {base_path: !relative $config_dir}
exclude_docs: |
  /old/   # kept for history
draft_docs: |
  *_wip.md
nav:
  - index.md
  - Graphs:
      - 0-1 search: graphs/bfs.md
  - Elsewhere: https://example.org/
",
    );
    ["old/a", "graphs/dfs_wip", "templates/a"]
        .iter()
        .for_each(|name| site.write(&format!("docs/{name}.md"), "Unseen."));
    site.run("check").success();
    site.run("build").success();
    let page = site.page("graphs/bfs/index.html");
    assert_eq!(page.texts("title"), ["0-1 search · Wiki"]);
    assert_eq!(page.attributes("html", "lang"), ["de"]);
    assert_eq!(page.attributes("link[rel=canonical]", "href"), ["https://example.org/wiki/graphs/bfs/"]);
    assert_eq!(
        page.attributes(".page-history a", "href"),
        ["https://example.org/me/wiki/edit/main/docs/graphs/bfs.md"]
    );
    assert!(site.output().values().all(|bytes| !String::from_utf8_lossy(bytes).contains("Unseen")));
}

#[test]
fn a_missing_page_in_the_nav_is_told_on_its_line() {
    let site = project("site_name: Wiki\nnav:\n  - index.md\n  - Gone: gone.md\n");
    assert_eq!(site.check().places(), ["broken-link mkdocs.yml:4"]);
}

#[test]
fn inherited_maps_merge_and_the_heir_wins() {
    let site = TestSite::new(&[
        ("mkdocs.yaml", "INHERIT: shared/base.yml\nsite_name: Heir\ntheme: {name: other}\n"),
        (
            "shared/base.yml",
            "site_name: Base\ndocs_dir: pages\nuse_directory_urls: no\ntheme: {language: fr}\n",
        ),
        ("pages/a.md", "# A\n"),
    ]);
    site.run("build").success();
    assert_eq!(site.page("a.html").texts("title"), ["A · Heir"]);
    assert_eq!(site.page("a.html").attributes("html", "lang"), ["fr"]);
    site.write("shared/base.yml", "\nINHERIT: ../mkdocs.yaml\n");
    site.run("build").exits(2).says("shared/base.yml:2:10");
}

#[test]
fn env_gives_the_variable_or_else_the_default() {
    let site = project("site_name: !ENV [UNSET_NAME, SITE_NAME, Fallback]\nsite_url: !ENV UNSET_URL\n");
    Ran::of(site.command("build").env_remove("SITE_NAME")).success();
    assert_eq!(site.page("index.html").texts("title"), ["Home · Fallback"]);
    Ran::of(site.command("build").env("SITE_NAME", "Staging")).success();
    assert_eq!(site.page("index.html").texts("title"), ["Home · Staging"]);
}

#[test]
fn env_neither_prints_nor_publishes_a_secret() {
    let build = |site: &TestSite, offered| {
        let mut command = site.command("build");
        command.env("DEPLOY_TOKEN", "hunter2").env("REPO_URL", "https://me:hunter2@example.org/");
        Ran::of(command.env("ALGONOTES_ENV", offered)).never_says("hunter2")
    };
    for settings in [
        "site_name: !ENV DEPLOY_TOKEN",
        "nav: [{A: !ENV DEPLOY_TOKEN}]",
        "INHERIT: !ENV DEPLOY_TOKEN",
        "site_name: !ENV REPO_URL",
    ] {
        build(&project(settings), "").exits(2).says("ALGONOTES_ENV=");
    }
    let site = project("extra:\n  key: !ENV [DEPLOY_TOKEN, none]\n");
    site.write("themes/default/templates/parts/footer.html", "<footer>{{ site.extra.key }}</footer>");
    for (offered, shown) in [("", "none"), ("OTHER, DEPLOY_TOKEN", "hunter2")] {
        build(&site, offered).success();
        assert_eq!(site.page("index.html").texts("footer"), [shown]);
    }
}
