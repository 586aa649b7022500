//! Finds the comments, tags and templates in a stretch of wikitext, in one pass.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tag::{self, Tag};
use super::{ATOM, FILLER, find_sign};

/// Switches that steer the wiki's own page layout.
const SWITCHES: &[&str] = &[
    "__TOC__",
    "__NOTOC__",
    "__FORCETOC__",
    "__NOEDITSECTION__",
    "__NEWSECTIONLINK__",
    "__NONEWSECTIONLINK__",
    "__NOGALLERY__",
    "__HIDDENCAT__",
];

pub struct Region<'a> {
    pub range: Range<usize>,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    /// With its text.
    Comment(&'a str),
    UnclosedComment(&'a str),
    /// An element whose content is not ordinary wikitext, with the place of that content.
    Element(Tag<'a>, Range<usize>),
    UnclosedElement(Tag<'a>),
    /// One tag of an element that passes as HTML.
    Html(Tag<'a>),
    Template,
    /// Shows nothing, and says nothing that a note needs.
    Void,
}

/// The outermost regions of `source[range]`, in order.
pub fn find(source: &str, range: Range<usize>) -> Vec<Region<'_>> {
    let text = &source[..range.end];
    let mut finder =
        Finder { text, closers: closers(text, range.start), braces: Vec::new(), found: Vec::new() };
    let mut at = range.start;
    let next_sign = find_sign(['<', '{', '}', '_', ATOM, FILLER]);
    while let Some(skipped) = next_sign(&text[at..]) {
        at = finder.step(at + skipped);
    }
    finder.found
}

/// Every closing tag by name, so that an unclosed element costs no search.
fn closers(text: &str, start: usize) -> FxHashMap<String, VecDeque<Range<usize>>> {
    let mut closers: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
    for at in memchr::memmem::find_iter(&text.as_bytes()[start..], "</").map(|at| start + at) {
        if let Some(tag) = Tag::at_start(&text[at..]) {
            closers.entry(tag.name).or_default().push_back(at..at + tag.length);
        }
    }
    closers
}

struct Finder<'a> {
    text: &'a str,
    closers: FxHashMap<String, VecDeque<Range<usize>>>,
    /// The runs of `{` that are still open.
    braces: Vec<Range<usize>>,
    found: Vec<Region<'a>>,
}

impl<'a> Finder<'a> {
    /// Reads what starts at `at`, and gives its end.
    fn step(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let run = |brace| at..at + (rest.len() - rest.trim_start_matches(brace).len());
        let found = match rest.as_bytes()[0] {
            b'{' => return self.open_braces(run('{')),
            b'}' => return self.close_braces(run('}')),
            b'<' if rest.starts_with("<!--") => Some(self.comment(at)),
            b'<' => self.tag(at),
            b'_' => SWITCHES
                .iter()
                .find(|word| rest.starts_with(**word))
                .map(|word| (at + word.len(), Kind::Void)),
            _ => Some((at + 1, Kind::Void)),
        };
        let Some((end, kind)) = found else { return at + 1 };
        self.found.push(Region { range: at..end, kind });
        end
    }

    fn comment(&self, at: usize) -> (usize, Kind<'a>) {
        let rest = &self.text[at + "<!--".len()..];
        let Some((comment, after)) = rest.split_once("-->") else {
            return (self.text.len(), Kind::UnclosedComment(rest));
        };
        // A comment on a line of its own takes the line break along, and so ends no list or paragraph.
        let starts_line = at == 0 || self.text[..at].ends_with('\n');
        let next_line = after.trim_start_matches([' ', '\t']).strip_prefix('\n').filter(|_| starts_line);
        (self.text.len() - next_line.unwrap_or(after).len(), Kind::Comment(comment))
    }

    fn tag(&mut self, at: usize) -> Option<(usize, Kind<'a>)> {
        let tag = Tag::at_start(&self.text[at..])?;
        let end = at + tag.length;
        if matches!(&*tag.name, "noinclude" | "onlyinclude") {
            return Some((end, Kind::Void));
        }
        let closer = self.next_closer(&tag.name, end);
        if tag.is_html() {
            // `i<b and c>d` and `List<B>` are prose.
            let is_wellformed = tag::attributes(tag.attributes).all(|(_, value)| !value.is_empty());
            let is_meant =
                closer.is_some() || tag.closes || tag.is_empty || tag.is_void() || tag.is_block_html();
            return (is_meant && (is_wellformed || tag.attributes.contains('"')))
                .then_some((end, Kind::Html(tag)));
        }
        match closer {
            _ if tag.closes => None,
            _ if tag.is_empty => Some((end, Kind::Element(tag, end..end))),
            Some(closer) => Some((closer.end, Kind::Element(tag, end..closer.start))),
            None => Some((end, Kind::UnclosedElement(tag))),
        }
    }

    fn next_closer(&mut self, name: &str, from: usize) -> Option<Range<usize>> {
        let closers = self.closers.get_mut(name)?;
        while closers.pop_front_if(|closer| closer.start < from).is_some() {}
        closers.front().cloned()
    }

    fn open_braces(&mut self, run: Range<usize>) -> usize {
        if run.len() >= 2 {
            self.braces.push(run.clone());
        }
        run.end
    }

    /// Three braces on each side make a parameter, and two make a template.
    fn close_braces(&mut self, mut run: Range<usize>) -> usize {
        while run.len() >= 2
            && let Some(open) = self.braces.pop()
        {
            let count = open.len().min(run.len()).min(3);
            let range = open.end - count..run.start + count;
            run.start = range.end;
            if open.len() - count >= 2 {
                self.braces.push(open.start..range.start);
            }
            if starts_with_name(&self.text[open.end..]) {
                self.found.truncate(self.found.partition_point(|inner| inner.range.start < range.start));
                self.found.push(Region { range, kind: Kind::Template });
            }
        }
        run.end
    }
}

/// Tells a template from the likes of `{{1, 2}, {3, 4}}`.
fn starts_with_name(text: &str) -> bool {
    let after = text.trim_start_matches(|c| !"|:{}[]<>".contains(c));
    ["|", ":", "}}", "{{", "<!--"].iter().any(|end| after.starts_with(end))
}
