//! Gives each comment, tag and template its meaning, and masks it.

use std::ops::Range;

use html_escape::decode_html_entities;

use super::regions::{self, Kind, Region};
use super::tag::Tag;
use super::tree::{self, Block, Code, Inline, Piece, Style, Tab};
use super::{ATOM, FILLER, Page, Reader, code, tex, trim};

impl Page<'_> {
    pub(super) fn mask(&mut self, range: Range<usize>) -> String {
        let mut masked = String::with_capacity(range.len());
        for region in regions::find(self.source, range.clone()) {
            let Range { start, end } = region.range;
            masked += &self.source[range.start + masked.len()..start];
            if let Some(piece) = self.atom(region) {
                self.atoms.insert(start, piece);
                masked.push(ATOM);
            }
            masked.extend(std::iter::repeat_n(FILLER, end - range.start - masked.len()));
        }
        masked += &self.source[range.start + masked.len()..range.end];
        masked
    }

    fn atom(&mut self, Region { range, kind }: Region) -> Option<Piece> {
        match kind {
            Kind::Void => None,
            Kind::Comment(text) => self.comment(range.start, text),
            Kind::UnclosedComment(text) => {
                let message = "this comment is never closed, so it hides the rest of the page".into();
                self.remark(range.clone(), message, "end it where it should end in");
                self.comment(range.start, text)
            }
            Kind::Html(tag) => Some(match &*tag.name {
                "hr" => Piece::Block(Block::Rule),
                _ if tag.is_block_html() => Piece::Block(Block::Html(tag.to_html())),
                _ => Piece::Inline(Inline::Html(tag.to_html())),
            }),
            Kind::Element(tag, inside) => self.element(&tag, range, inside),
            Kind::UnclosedElement(tag) => {
                if ["code", "math", "nowiki", "pre", "ref", "source", "syntaxhighlight", "tabber"]
                    .contains(&&*tag.name)
                {
                    let message = format!("`<{}>` is never closed, and is kept as text", tag.name);
                    self.remark(range.clone(), message, "mend what follows it in");
                }
                Some(Piece::text(&self.source[range]))
            }
            Kind::Template => self.template(range),
        }
    }

    fn comment(&mut self, offset: usize, text: &str) -> Option<Piece> {
        self.comments.push_back((offset, text.into()));
        None
    }

    fn element(&mut self, tag: &Tag, range: Range<usize>, inside: Range<usize>) -> Option<Piece> {
        let text = &self.source[inside.clone()];
        let blocks =
            |reader: &mut Reader, text: &str| reader.nested(text, |reader| reader.text_blocks(trim(text)));
        Some(match &*tag.name {
            "nowiki" => Piece::text(decode_html_entities(text)),
            "code" | "tt" if has_indices(text) => {
                let pieces = self.read(inside, |reader, text| reader.inline(text));
                match tree::separate(pieces) {
                    (inlines, blocks) if blocks.is_empty() => {
                        Piece::Inline(Inline::Emphasis(Style::Code, inlines))
                    }
                    (inlines, blocks) => set_apart(inlines, blocks),
                }
            }
            "code" | "tt" => code(&literal(text)),
            "pre" => Piece::Block(Block::Code(listing(tag, literal(text)))),
            "syntaxhighlight" | "source" if tag.attribute("inline").is_some() => code(text),
            "syntaxhighlight" | "source" => Piece::Block(Block::Code(listing(tag, text.into()))),
            "math" if tag.attribute("display") == Some("block") => {
                Piece::Block(Block::Math(tex::standard(text)))
            }
            "math" => Piece::Inline(Inline::Math(tex::standard(text))),
            "ref" => Piece::Inline(Inline::Footnote(self.footnote(tag, range, inside))),
            // Footnotes go at the end of a note. Reading the content defines those that are listed here.
            "references" => return self.read(inside, |_, _| None),
            "includeonly" => return self.comment(range.start, &self.source[range]),
            "blockquote" => Piece::Block(Block::Quote(self.read(inside, blocks))),
            "tabber" => Piece::Block(self.read(inside, |reader, text| reader.tabs(text))),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                match tree::separate(self.read(inside, |reader, text| reader.inline(text))) {
                    (title, blocks) if blocks.is_empty() => {
                        Piece::Block(Block::Heading(tag.name[1..].parse().ok()?, title))
                    }
                    (title, blocks) => set_apart(title, blocks),
                }
            }
            name => self.keep(range, &format!("the `<{name}>` element")),
        })
    }

    fn template(&mut self, range: Range<usize>) -> Option<Piece> {
        let inside = &self.source[range.start + 2..range.end - 2];
        if let Some(title) = inside.trim_start().strip_prefix("DISPLAYTITLE:")
            && !title.contains("DISPLAYTITLE:")
        {
            return self.display_title(range.end - 2 - title.len()..range.end - 2);
        }
        Some(match inside {
            "!" => Piece::text("|"),
            "=" => Piece::text("="),
            _ if inside.trim_start().starts_with('#') => self.keep(range, "this parser function"),
            _ => self.keep(range, "this template"),
        })
    }

    /// A title that holds more than a title can is shown in the text too.
    fn display_title(&mut self, inside: Range<usize>) -> Option<Piece> {
        let read = |reader: &mut Reader, text: &str| {
            reader.inline(text.trim_end_matches("|noerror").trim_end_matches("|noreplace"))
        };
        let (title, mut blocks) = tree::separate(self.read(inside, read));
        if !title.iter().all(fits_label) {
            blocks.insert(0, Block::Paragraph(title.clone()));
        }
        self.article.display_title = Some(title);
        (!blocks.is_empty()).then_some(Piece::Block(Block::Quote(blocks)))
    }

    fn footnote(&mut self, tag: &Tag, range: Range<usize>, inside: Range<usize>) -> usize {
        let blocks = self.read(inside, |reader, text| reader.nested(text, |reader| reader.item_blocks(text)));
        let next = self.article.footnotes.len();
        let named =
            tag.attribute("name").map(|name| *self.named_footnotes.entry(name.into()).or_insert(next));
        let known = named.and_then(|index| Some((index, self.article.footnotes.get_mut(index)?)));
        match known {
            Some((index, _)) if blocks.is_empty() => return index,
            Some((index, text)) if text.is_empty() => {
                *text = blocks;
                return index;
            }
            _ => self.article.footnotes.push(blocks),
        }
        self.footnote_ranges.push(range);
        next
    }

    pub(super) fn fill_empty_footnotes(&mut self) {
        for (index, range) in std::mem::take(&mut self.footnote_ranges).into_iter().enumerate() {
            if self.article.footnotes[index].is_empty() {
                self.article.footnotes[index] =
                    tree::into_blocks(vec![Piece::text("This reference has no text.")]);
                self.remark(range, "this `<ref>` has no text".into(), "write the footnote in");
            }
        }
    }
}

impl Reader<'_, '_> {
    /// `|-|` stands before each `Label=`, or only between the tabs.
    fn tabs(&mut self, text: &str) -> Block {
        let mut tabs = Vec::new();
        for part in text.split("|-|").map(trim).filter(|part| !part.is_empty()) {
            let (label, body) = part.split_once('=').unwrap_or((&part[..0], part));
            let (mut label, mut blocks) = tree::separate(self.inline(label));
            if !label.iter().all(fits_label) {
                blocks.insert(0, Block::Paragraph(label.clone()));
            }
            if label.iter().all(Inline::is_blank) {
                label = vec![Inline::Text(format!("Tab {}", tabs.len() + 1))];
            }
            blocks.extend(self.nested(part, |reader| reader.text_blocks(body.trim_start_matches(' '))));
            tabs.push(Tab { label, blocks });
        }
        Block::Tabs(tabs)
    }
}

/// Whether a title or a tab's label would lose nothing of it but its styling.
fn fits_label(inline: &Inline) -> bool {
    match inline {
        Inline::Emphasis(_, children) => children.iter().all(fits_label),
        _ => !matches!(inline, Inline::Link { .. } | Inline::Image { .. } | Inline::Footnote(_)),
    }
}

/// For an element with blocks in it, whose Markdown can hold only one line.
fn set_apart(line: Vec<Inline>, mut blocks: Vec<Block>) -> Piece {
    blocks.insert(0, Block::Paragraph(line));
    Piece::Block(Block::Quote(blocks))
}

/// As in `<code>a<sub>i</sub></code>`.
fn has_indices(code: &str) -> bool {
    ["</sub>", "</sup>", "</var>"].iter().any(|tag| code.contains(tag))
        && !code.contains(['\n', '$', '`'])
        && !code.contains("<nowiki")
}

/// The text of code in which entities and `<nowiki>` still count.
pub(super) fn literal(source: &str) -> String {
    let bare = ["<nowiki>", "</nowiki>", "<nowiki/>", "<nowiki />"]
        .iter()
        .fold(source.to_owned(), |text, tag| text.replace(tag, ""));
    decode_html_entities(&bare).into_owned()
}

fn listing(tag: &Tag, text: String) -> Code {
    let attribute = |name, allowed: fn(char) -> bool| {
        tag.attribute(name).filter(|value| !value.is_empty() && value.chars().all(allowed))
    };
    let language = attribute("lang", |c| c.is_ascii_alphanumeric() || "+#-".contains(c))
        .unwrap_or_default()
        .to_lowercase();
    // In a note, these fences would be samples, formulas or diagrams.
    let is_special =
        ["input", "output", "math", "dot", "graphviz"].contains(&language.trim_end_matches(char::is_numeric));
    let mut flags = String::new();
    if tag.attribute("line").is_some() {
        flags += &attribute("start", |c| c.is_ascii_digit())
            .map_or(" linenums".into(), |first| format!(" linenums=\"{first}\""));
    }
    if let Some(lines) = attribute("highlight", |c| c.is_ascii_digit() || ", -".contains(c)) {
        flags += &format!(" hl_lines=\"{}\"", lines.replace(',', " "));
    }
    Code { language: if is_special { String::new() } else { language }, flags, text }
}
