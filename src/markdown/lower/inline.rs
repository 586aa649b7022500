//! A leaf's emphasis, links, escapes and entities, as pulldown-cmark reads them around its pieces.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, CowStr, Event, LinkType, Parser, Tag};

use super::mask::{LEAD, Mask, STAND_IN_LENGTH, with_spaces};
use super::pieces::Leaf;
use super::{Builder, Lowering, docsify};
use crate::diagnostic::Code;
use crate::markdown::Element;
use crate::markdown::html::decode;
use crate::markdown::limits::{MAX_NOTE_BYTES, over_limit};
use crate::markdown::scan::math::Delimiters;
use crate::markdown::scan::{Mode, Opener, Piece, comment, scan};
use crate::markdown::source::Run;

type Pieces<'a> = Vec<(Range<usize>, Piece<'a>)>;

impl<'a> Lowering<'a> {
    /// Finds a leaf's pieces, and reports the marks that nothing closes.
    fn scan<'r>(&mut self, run: &'r Run, mode: Mode) -> Pieces<'r>
    where
        'a: 'r,
    {
        self.position = run.position(0);
        let found = scan(self.source, run, 0, mode);
        for unclosed in found.unclosed {
            let place = run.positions(unclosed.range.clone());
            match unclosed.opener {
                Opener::Math(delimiters @ (Delimiters::TwoDollars | Delimiters::Environment { .. })) => {
                    let (opener, closer) = delimiters.pair();
                    let help = format!(
                        "end the formula with `{closer}`, or put the `{opener}` in backticks to show it"
                    );
                    self.warn(Code::UnclosedMath, place, format!("this `{opener}` is never closed"), &help);
                }
                Opener::Comment(delimiters) if delimiters.surely_opens(&run.text, unclosed.range.start) => {
                    let outcome = "the rest of the paragraph is left out";
                    self.document.diagnostics.push(delimiters.unclosed(self.source.span(place), outcome));
                }
                Opener::Comment(delimiters @ comment::Delimiters::Html) => {
                    let outcome = "it is shown as text";
                    self.document.diagnostics.push(delimiters.unclosed(self.source.span(place), outcome));
                }
                _ => {}
            }
        }
        let places = found.unclear_comments.into_iter().map(|range| self.source.span(run.positions(range)));
        self.document.diagnostics.extend(places.map(comment::unclear));
        found.pieces
    }

    pub(super) fn html(&mut self, run: &Run, out: &mut Builder) {
        let mut leaf = Leaf::new(run, Mode::Html);
        let mut copied = 0;
        for (range, piece) in self.scan(run, Mode::Html) {
            out.text(&decode(&run.text[copied..range.start]));
            copied = range.end;
            self.piece(&mut leaf, range, piece, out);
        }
        out.text(&decode(&run.text[copied..]));
        out.close_unpaired_phrases();
    }

    pub(super) fn inline(&mut self, run: &Run, mode: Mode, out: &mut Builder) {
        let pieces = self.scan(run, mode);
        let mask = Mask::new(&run.text, &pieces);
        let mut leaf = Leaf::new(run, mode);
        let mut pieces = mask.stand_ins.iter().copied().zip(pieces).peekable();
        // Writes a stretch of the mask, with each stand-in's piece in its place.
        let mut write = |this: &mut Self, range: Range<usize>, out: &mut Builder| {
            let mut copied = range.start.max(LEAD.len()).min(range.end);
            while let Some((at, (place, piece))) = pieces.next_if(|(at, _)| *at < range.end) {
                if at >= copied {
                    out.text(&mask.text[copied..at]);
                    this.piece(&mut leaf, place, piece, out);
                    copied = at + STAND_IN_LENGTH;
                }
            }
            out.text(&mask.text[copied..range.end]);
        };
        if !mask.text.bytes().any(|byte| b"*_~[<&\\\n".contains(&byte)) {
            return write(self, 0..mask.text.len(), out);
        }
        let links = self.links;
        let definition = |link: BrokenLink| {
            let written = run.text.get(mask.leaf_range(link.span)).filter(|_| !links.is_empty())?;
            let (url, title) = links.get(&link.reference).or_else(|| links.get(label_of(written)?))?;
            Some((CowStr::Borrowed(url), CowStr::Borrowed(title)))
        };
        let options = pulldown_cmark::Options::ENABLE_STRIKETHROUGH;
        let mut opened = Vec::new();
        for (event, range) in
            Parser::new_with_broken_link_callback(&mask.text, options, Some(definition)).into_offset_iter()
        {
            match event {
                Event::Start(tag) => {
                    let element = self.element(tag, mode, || run.positions(mask.leaf_range(range)));
                    opened.push(element.map(|element| out.open_markdown(element)));
                }
                Event::End(_) => {
                    opened.pop().flatten().into_iter().for_each(|element| out.close_markdown(element))
                }
                Event::Text(text) if *text != mask.text[range.clone()] => out.text(&text),
                Event::SoftBreak => out.text("\n"),
                Event::HardBreak => out.phrase(Element::new("br").around(Vec::new())),
                _ => write(self, range, out),
            }
        }
    }

    fn element(&mut self, tag: Tag, mode: Mode, place: impl FnOnce() -> Range<usize>) -> Option<Element> {
        let (name, attribute, kind, url, title) = match tag {
            Tag::Emphasis => return Some(Element::new("em")),
            Tag::Strong => return Some(Element::new("strong")),
            Tag::Strikethrough => return Some(Element::new("del")),
            _ if mode == Mode::Label => return None,
            Tag::Link { link_type, dest_url, title, .. } => ("a", "href", link_type, dest_url, title),
            Tag::Image { link_type, dest_url, title, .. } => ("img", "src", link_type, dest_url, title),
            _ => return None,
        };
        let place = place();
        self.count_link_bytes(url.len() + title.len(), &place)?;
        let url = if kind == LinkType::Email { format!("mailto:{url}") } else { with_spaces(&url) };
        let mut element = Element::new(name);
        self.set_url(&mut element, attribute, url, place.clone());
        let attributes =
            docsify::title_options(&title).unwrap_or_else(|| vec![("title".to_owned(), title.into_string())]);
        self.set_attributes(&mut element, attributes, place);
        Some(element)
    }

    /// One long definition that many links use could make a small note huge.
    fn count_link_bytes(&mut self, bytes: usize, place: &Range<usize>) -> Option<()> {
        let was_within = self.link_bytes <= MAX_NOTE_BYTES;
        self.link_bytes += bytes;
        if was_within && self.link_bytes > MAX_NOTE_BYTES {
            let message =
                format!("this note's URLs add up to more than the limit of {} MB", MAX_NOTE_BYTES >> 20);
            let help = "save an embedded picture as a file, and link to that";
            self.document.diagnostics.push(over_limit(self.source.span(place.clone()), message, help));
        }
        was_within.then_some(())
    }
}

/// The label of `[text][label]`, `[label][]` or `[label]`, as written and not as masked.
fn label_of(link: &str) -> Option<&str> {
    let link = link.strip_suffix("[]").unwrap_or(link).strip_suffix(']')?;
    Some(link.rsplit_once('[')?.1)
}
