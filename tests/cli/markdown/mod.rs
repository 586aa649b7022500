//! What each spelling means, on the page.

mod blocks;
mod comments;
mod commonmark;
mod html;
mod includes;
mod inlines;
mod limits;
mod properties;
mod shape;
mod spans;

use std::sync::Arc;

use algonotes::diagnostic::{Code, Diagnostic, Spanned};
use algonotes::markdown::{self, Document, Includes};
use algonotes::paths::SourcePath;

use crate::support::TestSite;

/// Builds each text as a note below a title, and gives the shape of each page.
fn shapes(site: &TestSite, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let count = write_notes(site, texts);
    site.run("build --no-verify -q").success();
    (0..count).map(|index| shape::of_page(&site.page(&format!("n{index}.html")))).collect()
}

/// The title takes two lines.
fn write_notes(site: &TestSite, texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    let write = |(index, text): (usize, &str)| {
        site.write(&format!("content/n{index}.md"), format!("# Title\n\n{text}"));
    };
    texts.into_iter().enumerate().map(|(index, text)| write((index, text.as_ref()))).count()
}

/// Each case is a note and its shape. Returns the site's messages.
#[track_caller]
fn assert_shapes_in(site: &TestSite, cases: &[(&str, &str)]) -> Vec<String> {
    let actual = shapes(site, cases.iter().map(|(text, _)| text));
    let wrong = cases.iter().zip(actual).filter(|((_, expected), actual)| expected != actual);
    let report: Vec<String> = wrong
        .map(|((text, expected), actual)| format!("{text:?}\n  is  {actual}\n  not {expected}"))
        .collect();
    assert!(report.is_empty(), "{}", report.join("\n"));
    site.check().places()
}

/// Each note has that shape, and none gets a message.
#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    let files =
        [("content/Other.md", "# Other\n\n## Part\n"), ("content/p.png", ""), ("content/p q.png", "")];
    assert_eq!(assert_shapes_in(&TestSite::new(&files), cases), [""; 0]);
}

/// Each case is a note, the code of its one message, that message's line, and the note's shape.
#[track_caller]
fn assert_warns(cases: &[(&str, &str, usize, &str)]) {
    let shaped: Vec<_> = cases.iter().map(|(text, _, _, shape)| (*text, *shape)).collect();
    let mut actual = assert_shapes_in(&TestSite::new(&[("content/p.png", "")]), &shaped);
    let place = |(index, (_, code, line, _)): (usize, &(_, &str, usize, _))| {
        format!("{code} content/n{index}.md:{}", line + 2)
    };
    let mut expected: Vec<String> = cases.iter().enumerate().map(place).collect();
    actual.sort();
    expected.sort();
    assert_eq!(actual, expected);
}

/// Files to include, by name.
struct Files<'a>(&'a [(&'a str, &'a str)]);

impl Includes for Files<'_> {
    fn read(&mut self, name: &Spanned<String>) -> Result<(SourcePath, Arc<str>), Diagnostic> {
        let found = self.0.iter().find(|(path, _)| *path == name.value);
        let missing = || Diagnostic::new(Code::BrokenInclude, name.span.clone(), "missing");
        found.map(|(path, text)| (SourcePath::new(path), Arc::from(*text))).ok_or_else(missing)
    }
}

/// The parser alone, for tests that need spans or thousands of inputs.
fn parse(text: &str, files: &[(&str, &str)]) -> Document {
    markdown::parse(&SourcePath::new("note.md"), text, 1, Default::default(), &mut Files(files))
}
