//! What is served, and to whom.

use std::net::TcpListener;

use super::server::Server;
use crate::support::TestSite;

#[test]
fn it_serves_the_bytes_of_a_clean_build_and_writes_no_output() {
    let site = TestSite::new(&[
        ("content/a.md", "# A\n\nOld words, and ![a dot](dot.svg)."),
        ("content/dot.svg", "<svg/>"),
        ("static/robots.txt", "Allow: /"),
    ]);
    let server = Server::start(&site);
    site.replace("content/a.md", "Old", "New");
    site.write("content/b.md", "# B\n\n$x^2$ and [A](a.md)");
    server.wait_for_text("b.html", "katex");
    server.settle();
    assert!(!site.path("output").exists());

    site.run("build --no-cache").success();
    for (path, bytes) in site.output().iter().filter(|(path, _)| !path.starts_with('.')) {
        assert!(server.get(path).body == *bytes, "{path} differs");
    }
}

#[test]
fn private_notes_are_shown() {
    let site = TestSite::new(&[
        ("content/private/diary.md", "Dear diary"),
        ("content/a.md", "---\ndraft: true\n---\nHalf"),
    ]);
    let server = Server::start(&site);
    assert!(server.get("private/diary.html").text().contains("Dear diary"));
    assert!(server.get("a.html").text().contains("Half"));
}

#[test]
fn nothing_but_the_site_is_served() {
    let site = TestSite::new(&[
        ("algonotes.toml", "title = 'T'"),
        ("content/a.md", "A"),
        ("content/unused.txt", "x"),
    ]);
    let server = Server::start(&site);
    for path in
        ["algonotes.toml", "content/a.md", "a.md", "unused.txt", "../algonotes.toml", "%2e%2e/algonotes.toml"]
    {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[test]
fn other_sites_cannot_read_the_preview() {
    let site = TestSite::with_note("Secret");
    let server = Server::start(&site);
    for path in ["note.html", "_algonotes/state", "_algonotes/updates/0"] {
        for header in [
            ("Host", "example.test"),
            ("Host", "localhost.example.test"),
            ("Origin", "http://example.test"),
            ("Origin", "http://127.0.0.1:1"),
            ("Origin", "null"),
        ] {
            assert_eq!(server.get_with(path, &[header]).status, 403, "{path} {header:?}");
        }
    }
    let forwarded =
        server.get_with("note.html", &[("Host", "localhost:9"), ("Origin", "http://localhost:9")]);
    assert_eq!(forwarded.status, 200);
    assert_eq!(server.get("assets/search/index.js").headers["cross-origin-resource-policy"], "same-origin");
    assert!(server.url.starts_with("http://127.0.0.1:"));
}

#[test]
fn urls_resolve_as_on_a_static_host() {
    let settings = "urls = 'directory'\nbase_url = 'https://example.test/notes/'";
    let site = TestSite::new(&[("algonotes.toml", settings), ("content/线段 树.md", "Ranges")]);
    let server = Server::start(&site);
    let folder = "%E7%BA%BF%E6%AE%B5%20%E6%A0%91";
    assert!(server.get(&format!("{folder}/?mark=x")).text().contains("Ranges"));
    assert_eq!(server.get(folder).headers["location"], format!("/{folder}/"));
    assert_eq!(server.get("").headers["content-type"], "text/html; charset=utf-8");
    // The 404 page names its files by the published site's path.
    assert!(server.get("no/such/page").text().contains("\"/notes/assets/theme/layout.css"));
    assert_eq!(server.get("notes/assets/theme/layout.css").status, 200);
}

#[test]
fn a_second_preview_takes_another_port() {
    let site = TestSite::with_note("A");
    let (first, second) = (Server::start_with(&site, "watch"), Server::start_with(&site, "serve"));
    assert_ne!(first.url, second.url);
    assert!(second.log().contains(&second.url));
}

#[test]
fn a_chosen_port_that_is_busy_is_an_error() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port();
    TestSite::with_note("A").run(&format!("watch --port {port}")).exits(2).says(&format!("port {port}"));
}
