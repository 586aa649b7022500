//! A wiki's pages, as they were read.

use std::ops::Range;

use jiff::Timestamp;

use super::input::Input;
use super::title::Namespaces;
use crate::diagnostic::Span;
use crate::site::url;

/// What a file's name may end with, besides its page's title.
const EXTENSIONS: &[&str] = &["wiki", "wikitext", "mediawiki", "mw", "txt", "text"];

#[derive(Default)]
pub struct Pages<'a> {
    pub list: Vec<Page<'a>>,
    pub namespaces: Namespaces,
    /// Where the wiki does not call it "Main Page".
    pub home_title: Option<String>,
}

pub struct Page<'a> {
    pub input: &'a Input,
    pub title: Text,
    pub revision: Revision,
    /// The time of the oldest revision.
    pub created: Option<Timestamp>,
    /// The export says so. That covers the words for `#REDIRECT` in other languages.
    pub redirects: bool,
}

#[derive(Default)]
pub struct Revision {
    pub time: Option<Timestamp>,
    /// `None` where the export leaves it out.
    pub text: Option<Text>,
    /// It is a style sheet, a script or data.
    pub is_code: bool,
}

/// Decoded text that still knows its place in the file.
#[derive(Default)]
pub struct Text {
    pub value: String,
    /// Where each piece starts in `value`, and in the file.
    pieces: Vec<(usize, usize)>,
}

impl Text {
    pub fn at(value: &str, position: usize) -> Self {
        Self { value: value.to_owned(), pieces: vec![(0, position)] }
    }

    pub fn push(&mut self, piece: &str, position: usize) {
        self.pieces.push((self.value.len(), position));
        self.value += piece;
    }

    pub fn span(&self, input: &Input, range: Range<usize>) -> Span {
        let in_file = |offset: usize| {
            let before = &self.pieces[..self.pieces.partition_point(|(start, _)| *start <= offset)];
            before.last().map_or(0, |(start, position)| position + offset - start).min(input.text.len())
        };
        input.span(in_file(range.start)..in_file(range.end))
    }
}

impl<'a> Page<'a> {
    /// A file of wikitext is named after its page, with `%2F` for a slash.
    pub fn of_file(input: &'a Input) -> Self {
        let is_known = |extension: &str| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
        let name = if input.path.extension().is_some_and(is_known) {
            input.path.stem()
        } else {
            input.path.file_name()
        };
        let revision = Revision { text: Some(Text::at(&input.text, 0)), ..Revision::default() };
        Self { input, title: Text::at(&url::decode(name), 0), revision, created: None, redirects: false }
    }

    pub fn text(&self) -> &str {
        self.revision.text.as_ref().map_or("", |text| &text.value)
    }

    /// For a message about the page as a whole.
    pub fn origin(&self) -> Span {
        self.title.span(self.input, 0..self.title.value.len())
    }

    /// Of a range of the page's text.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.revision.text.as_ref().map_or_else(|| self.origin(), |text| text.span(self.input, range))
    }

    /// The link of a page that only leads to another.
    pub fn redirect(&self) -> Option<&str> {
        let rest = self.text().trim_start().strip_prefix('#')?;
        let (word, rest) = rest.split_at(rest.find(['[', '\n'])?);
        let is_redirect =
            self.redirects || word.trim_end_matches([' ', ':']).eq_ignore_ascii_case("redirect");
        let (link, _) = rest.trim_start().strip_prefix("[[")?.split_once("]]").filter(|_| is_redirect)?;
        link.split('|').next()
    }
}
