//! `import`. What it writes is judged by the pages that are built from it.

mod companion;
mod export;
mod fuzz;
mod input;
mod wikitext;

use crate::support::{Page, TestSite};

/// A site into which this text was imported, as `content/note.md`.
#[track_caller]
fn imported(wikitext: &str) -> TestSite {
    let site = TestSite::new(&[("Note.wiki", wikitext)]);
    site.run("import Note.wiki").success();
    site
}

/// The page of a note that passes `check`.
#[track_caller]
fn page_of(wikitext: &str) -> Page {
    let site = imported(wikitext);
    site.run("build").success().never_says("warning[");
    site.page("note.html")
}

fn page_xml(title: &str, text: &str) -> String {
    let (title, text) = (html_escape::encode_text(title), html_escape::encode_text(text));
    format!(
        "<page><title>{title}</title><revision><text xml:space=\"preserve\">{text}</text></revision></page>\n"
    )
}

/// An export of these titles and texts.
fn export_of<T: AsRef<str>>(pages: &[(T, T)]) -> String {
    let pages: String = pages.iter().map(|(title, text)| page_xml(title.as_ref(), text.as_ref())).collect();
    format!("<mediawiki xmlns=\"http://www.mediawiki.org/xml/export-0.11/\">\n{pages}</mediawiki>\n")
}

fn notes_in(site: &TestSite) -> Vec<String> {
    crate::support::files_in(&site.path("content")).into_keys().collect()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
