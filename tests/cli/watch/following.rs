//! Which changes on disk reach the preview, and which do not wake it.

use std::fs;

use super::note_with_program;
use super::server::Server;
use crate::support::TestSite;

fn rename(site: &TestSite, old: &str, new: &str) {
    fs::rename(site.path(old), site.path(new)).unwrap();
}

fn follows_saves_renames_and_folders(arguments: &str) {
    let site = TestSite::new(&[("content/note.md", "First"), ("content/other.md", "Other")]);
    let server = Server::start_with(&site, arguments);

    rename(&site, "content/note.md", "content/note.md~");
    site.write("content/note.md", "Saved by Vim");
    fs::remove_file(site.path("content/note.md~")).unwrap();
    server.wait_for_text("note.html", "Saved by Vim");

    site.write("content/note.md___jb_tmp___", "Saved by JetBrains");
    rename(&site, "content/note.md", "content/note.md___jb_old___");
    rename(&site, "content/note.md___jb_tmp___", "content/note.md");
    fs::remove_file(site.path("content/note.md___jb_old___")).unwrap();
    server.wait_for_text("note.html", "Saved by JetBrains");

    site.write("content/a/b/#1.md", "Deep");
    server.wait_for_text("a/b/%231.html", "Deep");
    rename(&site, "content/a", "content/target");
    server.wait_for_text("target/b/%231.html", "Deep");
    assert_eq!(server.get("a/b/%231.html").status, 404);
    site.write("content/target/b/#1.md", "Moved and edited");
    server.wait_for_text("target/b/%231.html", "Moved and edited");

    fs::remove_file(site.path("content/other.md")).unwrap();
    server.wait_until("the deleted note is gone", |server| server.get("other.html").status == 404);
}

#[test]
fn editors_saves_renames_deletions_and_new_folders_are_followed() {
    follows_saves_renames_and_folders("watch --port 0");
}

#[test]
fn polling_follows_the_same_changes() {
    follows_saves_renames_and_folders("watch --port 0 --poll");
}

#[test]
fn inputs_outside_the_content_folder_are_followed() {
    let site = TestSite::new(&[("content/note.md", "--8<-- \"snippets/a.txt\"")]);
    let server = Server::start(&site);
    for text in ["Included", "Included again"] {
        site.write("snippets/a.txt", text);
        server.wait_for_text("note.html", text);
    }
    for (file, text, served) in [
        ("algonotes.toml", "title = 'Renamed site'", ("note.html", "Renamed site")),
        ("themes/default/assets/layout.css", "/* mine */", ("assets/theme/layout.css", "/* mine */")),
        ("themes/default/templates/note.html", "My template", ("note.html", "My template")),
        ("static/robots.txt", "Allow", ("robots.txt", "Allow")),
        ("static/.well-known/key", "Mine", (".well-known/key", "Mine")),
    ] {
        server.settle();
        site.write(file, text);
        server.wait_for_text(served.0, served.1);
    }
}

#[test]
fn tests_and_solver_files_are_followed() {
    let site = TestSite::new(&[
        ("content/note.md", "---\nsolver: programs/double.py\ntests: cases/\n---\nText"),
        ("programs/double.py", "print(2 * int(input()))"),
        ("cases/1.in", "2\n"),
        ("cases/1.ans", "4\n"),
    ]);
    let server = Server::start(&site);
    assert_eq!(server.messages(), [""; 0]);
    site.write("cases/1.ans", "6\n");
    server.wait_for_message("wrong-answer");
    site.write("programs/double.py", "print(3 * int(input()))");
    server.wait_until("it is mended", |server| server.messages().is_empty());
    server.settle();
    assert_eq!(server.messages(), [""; 0]);
}

#[test]
fn a_content_folder_is_followed_after_it_is_made_again_inside_or_outside_the_root() {
    for (arguments, folder) in [("-C site", "site/content"), ("-C site --content ../far/vault", "far/vault")]
    {
        let note = format!("{folder}/note.md");
        let site = TestSite::new(&[("site/algonotes.toml", ""), (&note, "First")]);
        let server = Server::start_with(&site, &format!("watch --port 0 {arguments}"));
        fs::remove_dir_all(site.path(folder)).unwrap();
        server.wait_for_message("no content folder");
        site.write(&note, "Second");
        server.wait_for_text("note.html", "Second");

        fs::remove_dir_all(site.path(folder)).unwrap();
        for text in ["Replaced at once", "Edited afterwards"] {
            site.write(&note, text);
            server.wait_for_text("note.html", text);
            server.settle();
        }
    }
}

#[test]
fn fifty_files_at_once_give_one_update() {
    let site = TestSite::with_note("A");
    let server = Server::start(&site);
    for number in 0..50 {
        site.write(&format!("content/{number}.md"), "Text");
    }
    server.wait_for_text("49.html", "Text");
    server.settle();
    assert_eq!(server.log().matches("Updated").count(), 1, "{}", server.log());
}

#[test]
fn reads_output_and_litter_wake_nothing() {
    let site = TestSite::new(&[("note.md", "A"), (".git/HEAD", ""), ("target/a", "")]);
    let server = Server::start_with(&site, "watch --port 0 --content .");
    let before = server.state();
    site.read("note.md");
    site.run("build --content .").success();
    for litter in [".note.md.swp", "note.md~", "4913", "#note.md#", ".git/index", ".obsidian/workspace.json"]
    {
        site.write(litter, "x");
    }
    server.settle();
    assert_eq!(server.state(), before);
    assert_eq!(before["rebuilds"], 1);
}

#[test]
fn text_comes_before_verdicts_and_a_newer_save_cancels_the_run() {
    let site = TestSite::with_note(&note_with_program("First", "print(2)"));
    let server = Server::start(&site);
    let verified = "data-status=\"verified\"";
    assert!(server.get("note.html").text().contains(verified));

    // Left to run, this would outlast the test's patience.
    site.write("content/note.md", note_with_program("Second", "import time; time.sleep(90)"));
    server.wait_until("it verifies", |server| server.state()["phase"] == "verifying");
    let page = server.get("note.html").text();
    assert!(page.contains("Second") && !page.contains(verified));

    site.write("content/note.md", note_with_program("Third", "print(1 + 1)"));
    server.wait_for_text("note.html", verified);
    assert_eq!(server.messages(), [""; 0]);
}
