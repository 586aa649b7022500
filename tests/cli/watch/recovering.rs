//! Mistakes are shown, and never stop the preview.

use super::note_with_program;
use super::server::Server;
use crate::support::TestSite;

/// A file, its bad and its good text, and the place that the message must name.
const MISTAKES: [(&str, &[u8], &str, &str); 4] = [
    ("content/note.md", b"---\nprivate: maybe\n---\n", "Fine", "content/note.md:2"),
    ("content/note.md", b"Fine\n\xff", "Fine", "content/note.md:2"),
    ("algonotes.toml", b"title = 'A'\ntitel = 'B'", "", "algonotes.toml:2"),
    ("themes/default/templates/note.html", b"\n{{ oops", "{{ note.body_html | safe }}", "note.html:2"),
];

#[test]
fn a_mistake_is_shown_with_its_line_until_it_is_mended() {
    let site = TestSite::new(&[("content/note.md", "Fine"), ("content/other.md", "Other")]);
    let server = Server::start(&site);
    for (file, bad, good, place) in MISTAKES {
        site.write(file, bad);
        server.wait_for_message(place);
        assert!(server.get("other.html").text().contains("Other"), "{file}");
        server.wait_until("the terminal has it too", |server| server.log().contains(place));
        site.write(file, good);
        server.wait_until("it is mended", |server| server.messages().is_empty());
        server.wait_for_text("note.html", "Fine");
    }
}

#[test]
fn it_starts_on_a_site_with_a_mistake() {
    for (file, bad, good, place) in MISTAKES {
        let site = TestSite::with_note("Fine");
        site.write(file, bad);
        let server = Server::start(&site);
        assert!(server.messages().concat().contains(place), "{:?}", server.messages());
        site.write(file, good);
        server.wait_for_text("note.html", "Fine");
    }
}

#[test]
fn a_failed_sample_is_shown_without_colour_while_its_page_follows_edits() {
    let site = TestSite::with_note(&note_with_program("First", "print(3)"));
    let server = Server::start_with(&site, "watch --port 0 --color always");
    site.replace("content/note.md", "First", "Second");
    server.wait_for_text("note.html", "Second");
    server.settle();
    let messages = server.messages().concat();
    assert!(messages.contains("wrong-answer") && !messages.contains('\x1b'), "{messages}");
    assert_eq!(server.log().matches("wrong-answer").count(), 1, "{}", server.log());
}

#[test]
fn errors_and_the_saved_note_come_first_among_many_warnings() {
    let site = TestSite::new(&[("content/a.md", &"[x](gone.md)\n\n".repeat(80)), ("content/z.md", "Fine")]);
    let server = Server::start(&site);
    site.write("content/y.md", "---\nprivate: maybe\n---\n");
    server.settle();
    site.write("content/z.md", "[x](lost.md)");
    server.wait_for_message("lost.md");
    let messages = server.messages();
    assert!(messages[0].contains("content/y.md") && messages[1].contains("content/z.md"), "{messages:?}");
    assert_eq!(server.state()["messages"]["warnings"], 81);
}
