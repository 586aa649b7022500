//! The node for each piece that the scanner finds.

use std::ops::Range;

use super::{Builder, Lowering};
use crate::diagnostic::{Code, near_miss};
use crate::markdown::attributes::Attributes;
use crate::markdown::html::decode;
use crate::markdown::scan::wikilink::WikiLink;
use crate::markdown::scan::{Mode, Piece, comment, keys};
use crate::markdown::source::Run;
use crate::markdown::{Claim, Element, Math, Node};

pub struct Leaf<'a> {
    run: &'a Run,
    mode: Mode,
    /// The `==mark==` that is open.
    mark: Option<usize>,
}

impl<'a> Leaf<'a> {
    pub fn new(run: &'a Run, mode: Mode) -> Self {
        Self { run, mode, mark: None }
    }
}

impl Lowering<'_> {
    pub(super) fn piece(&mut self, leaf: &mut Leaf, range: Range<usize>, piece: Piece, out: &mut Builder) {
        let (written, place) = (&leaf.run.text[range.clone()], leaf.run.positions(range));
        match piece {
            Piece::Joiner => {}
            Piece::Comment => {
                let inside = written.strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->"));
                let stray =
                    inside.and_then(|inside| comment::stray_marker(inside, || self.source.span(place)));
                self.document.diagnostics.extend(stray);
            }
            Piece::Literal(text) => out.text(text),
            Piece::Code(code) => out.phrase(Node::Code(code_text(code, leaf.mode))),
            Piece::Math { tex, display } => {
                let is_escaped = leaf.mode == Mode::Html || tex.contains("&lt;") || tex.contains("&gt;");
                let tex = if is_escaped { decode(tex).into_owned() } else { tex.to_owned() };
                out.phrase(Node::Math(Box::new(Math { tex, display, span: self.source.span(place) })));
            }
            Piece::Tag { tag, is_paired } => self.tag(tag, is_paired, place, out),
            Piece::Script { tag, content } => self.script(tag, content, written, place, out),
            Piece::Url(_) | Piece::WikiLink(WikiLink { embeds: false, .. }) if out.is_in_link() => {
                out.text(written)
            }
            Piece::Url(url) => {
                let mut link = Element::new("a");
                self.set_url(&mut link, "href", decode(&url).into_owned(), place);
                out.phrase(link.around(vec![Node::Text(decode(written).replace('\\', ""))]));
            }
            Piece::WikiLink(link) => out.phrase(self.wiki_link(&link, place)),
            Piece::Footnote(label) => match self.footnote_reference(label, place) {
                Some(reference) => out.phrase(reference),
                None => out.text(written),
            },
            Piece::Keys(pressed) => out.phrase(keys::node(pressed)),
            Piece::MarkStart => leaf.mark = Some(out.open_markdown(Element::new("mark"))),
            Piece::MarkEnd => leaf.mark.take().into_iter().for_each(|mark| out.close_markdown(mark)),
            Piece::Attributes(list) => self.attribute_list(list, written, place, out),
            Piece::Claim { inside, sample } => {
                let children = self.inlines(&leaf.run.slice(inside.clone()), leaf.mode, out);
                let span = self.source.span(leaf.run.positions(inside));
                out.phrase(Node::Claim(Box::new(Claim { id: 0, sample, children, span })));
            }
        }
    }

    fn attribute_list(&mut self, list: Attributes, written: &str, place: Range<usize>, out: &mut Builder) {
        if list.iter().any(|(name, _)| near_miss(name, ["sample"]).is_some()) {
            let message = format!("`{written}` checks nothing here");
            self.warn(
                Code::UncheckedNumber,
                place.clone(),
                message,
                "write a checked number as `[92]{sample=NAME}`",
            );
        }
        match out.last_element() {
            Some(element) => self.set_attributes(element, list, place),
            None => out.text(written),
        }
    }
}

fn code_text(written: &str, mode: Mode) -> String {
    let code = written.replace('\n', " ");
    let code = if mode == Mode::Cell { code.replace(r"\|", "|") } else { code };
    // MkDocs names a span's language as `#!python print(1)`.
    if let Some((language, code)) = code.strip_prefix("#!").and_then(|rest| rest.split_once(' '))
        && language.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+')
        && !language.is_empty()
    {
        return code.to_owned();
    }
    match code.strip_prefix(' ').and_then(|code| code.strip_suffix(' ')) {
        Some(inside) if code.contains(|c| c != ' ') => inside.to_owned(),
        _ => code,
    }
}
