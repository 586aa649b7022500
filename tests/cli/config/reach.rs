//! A site's files lead no further than its repository. The command line may lead anywhere.

use std::os::unix::fs::symlink;

use crate::support::{TestSite, files_in};

/// A repository in `repo/` with a site in `repo/site/`, and the owner's other files in `home/`.
fn checkout() -> TestSite {
    TestSite::new(&[
        ("home/diary.md", "hunter2"),
        ("home/secrets.yml", "site_name: hunter2\nbroken"),
        ("repo/.git/config", "hunter2"),
        ("repo/notes/shared.md", "Shared."),
        ("repo/site/content/note.md", "Text."),
    ])
}

#[test]
fn settings_cannot_lead_out_of_the_repository_or_into_a_dot_folder() {
    for (file, settings) in [
        ("algonotes.toml", "content = '../../home'"),
        ("algonotes.toml", "content = 'link'"),
        ("algonotes.toml", "content = '../.git'"),
        ("algonotes.toml", "output = '../../home'"),
        ("algonotes.toml", "output = 'link/new'"),
        ("algonotes.toml", "output = '../.git/hooks'"),
        ("algonotes.toml", "theme = '../../../home'"),
        ("mkdocs.yml", "docs_dir: ../../home"),
        ("mkdocs.yml", "INHERIT: link/secrets.yml"),
        ("mkdocs.yml", "INHERIT: ../.git/config"),
    ] {
        let site = checkout();
        symlink(site.path("home"), site.path("repo/site/link")).unwrap();
        site.write(&format!("repo/site/{file}"), settings);
        let before = files_in(site.root());
        site.run("-C repo/site build").exits(2).says(&format!("{file}:1:")).never_says("hunter2");
        assert!(files_in(site.root()) == before, "{settings}");
    }
}

#[test]
fn a_default_name_cannot_be_a_link_to_the_outside() {
    for (name, target) in [
        ("output", "home"),
        ("content", "home"),
        ("mkdocs.yml", "home/secrets.yml"),
        ("algonotes.toml", "home/diary.md"),
    ] {
        let site = checkout();
        let link = site.path(&format!("repo/site/{name}"));
        std::fs::remove_dir_all(&link).ok();
        symlink(site.path(target), link).unwrap();
        let before = files_in(site.root());
        site.run("-C repo/site build").exits(2).says("outside the site").never_says("hunter2");
        assert!(files_in(site.root()) == before, "{name}");
    }
}

#[test]
fn settings_may_lead_elsewhere_in_the_repository() {
    let site = checkout();
    site.write("repo/site/algonotes.toml", "content = '../notes'\noutput = '../docs'\n");
    site.run("-C repo/site build").success();
    assert!(site.read("repo/docs/shared.html").contains("Shared."));
}

#[test]
fn the_command_line_may_lead_anywhere() {
    let site = checkout();
    site.write("repo/site/algonotes.toml", "content = '../../home'\noutput = '../../www'\n");
    site.run("-C repo/site build --content ../../home --output ../../www").success();
    assert!(site.read("www/diary.html").contains("hunter2"));
}
