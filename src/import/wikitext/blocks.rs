//! Groups lines into paragraphs, headings and preformatted text.

use super::atoms::literal;
use super::tree::{self, Block, Code, Inline, Piece};
use super::{ATOM, FILLER, Reader, lists, table, trim};

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Blank,
    Heading,
    Rule,
    Table,
    Item,
    Preformatted,
    Prose,
}

impl Reader<'_, '_> {
    pub(super) fn text_blocks(&mut self, text: &str) -> Vec<Block> {
        self.blocks(&split_lines(text))
    }

    /// For a cell or a footnote, whose first line starts no block.
    pub(super) fn item_blocks(&mut self, text: &str) -> Vec<Block> {
        let lines = split_lines(text);
        let prose = 1 + self.count(&lines[1..], Line::Prose);
        let mut blocks = self.paragraph(&lines[..prose]);
        blocks.extend(self.blocks(&lines[prose..]));
        blocks
    }

    fn blocks(&mut self, mut lines: &[&str]) -> Vec<Block> {
        let mut blocks = Vec::new();
        while let Some(line) = lines.first() {
            let start = self.range(line).start;
            while self.page.depth == 0
                && let Some((_, comment)) = self.page.comments.pop_front_if(|(offset, _)| *offset < start)
            {
                blocks.push(Block::Comment(comment));
            }
            let kind = self.kind(line);
            let length = match kind {
                Line::Blank | Line::Heading | Line::Rule => 1,
                Line::Table => table::length(lines),
                _ => self.count(lines, kind),
            };
            let group;
            (group, lines) = lines.split_at(length);
            blocks.extend(match kind {
                Line::Blank => continue,
                Line::Heading => self.heading(line),
                Line::Rule => {
                    [Block::Rule].into_iter().chain(self.paragraph(&[line.trim_start_matches('-')])).collect()
                }
                Line::Table => self.nested(line, |reader| reader.table(group)),
                Line::Item => self.lists(group),
                Line::Preformatted => self.preformatted(group),
                Line::Prose => display_lone_formula(self.paragraph(group)),
            });
        }
        blocks
    }

    fn kind(&self, line: &str) -> Line {
        match trim(line) {
            "" if line.starts_with(' ') => Line::Preformatted,
            "" => Line::Blank,
            _ if table::opens(line) => Line::Table,
            _ if heading_level(line) > 0 => Line::Heading,
            _ if line.starts_with("----") => Line::Rule,
            _ if line.starts_with(lists::MARKERS) => Line::Item,
            _ if line.starts_with(' ')
                && !self.atoms_in(line).any(|atom| matches!(atom, Piece::Block(_))) =>
            {
                Line::Preformatted
            }
            _ => Line::Prose,
        }
    }

    fn count(&self, lines: &[&str], kind: Line) -> usize {
        lines.iter().take_while(|line| self.kind(line) == kind).count()
    }

    fn atoms_in(&self, line: &str) -> impl Iterator<Item = &Piece> {
        line.matches(ATOM).filter_map(|atom| self.page.atoms.get(&self.range(atom).start))
    }

    pub(super) fn paragraph(&mut self, lines: &[&str]) -> Vec<Block> {
        let pieces = lines.iter().flat_map(|line| self.inline(line).into_iter().chain([Piece::text(" ")]));
        let mut blocks = tree::into_blocks(pieces.collect());
        // These have parted the paragraphs, which is all that they do.
        blocks.retain(|block| !matches!(block, Block::Html(tag) if tag == "<p>" || tag == "</p>" || tag.starts_with("<p ")));
        blocks
    }

    fn heading(&mut self, line: &str) -> Vec<Block> {
        let (level, line) = (heading_level(line), trim(line));
        let (title, mut blocks) = tree::separate(self.inline(&line[level..line.len() - level]));
        blocks.insert(0, Block::Heading(level, title));
        blocks
    }

    /// Lines that start with a space. They become code, unless a formula or a footnote would be lost in it.
    fn preformatted(&mut self, lines: &[&str]) -> Vec<Block> {
        let is_live = |atom: &Piece| matches!(atom, Piece::Inline(Inline::Math(_) | Inline::Footnote(_)));
        if lines.iter().any(|line| self.atoms_in(line).any(is_live) || trim(line).starts_with("[[Category:"))
        {
            return display_lone_formula(lines.iter().flat_map(|line| self.paragraph(&[line])).collect());
        }
        let source = |line: &&str| {
            let source = &self.page.source[self.range(&line[1..])];
            // Pseudocode sets its keywords in bold and its variables in italics.
            let strip = |text: String, mark| {
                if line.matches(mark).count().is_multiple_of(2) && line.contains(mark) {
                    text.replace(mark, "")
                } else {
                    text
                }
            };
            literal(&["'''", "''"].into_iter().fold(source.to_owned(), strip)) + "\n"
        };
        vec![Block::Code(Code { text: lines.iter().map(source).collect(), ..Code::default() })]
    }
}

fn split_lines(text: &str) -> Vec<&str> {
    text.split('\n').map(|line| line.trim_start_matches(FILLER)).collect()
}

/// 0 for a line that is no heading.
fn heading_level(line: &str) -> usize {
    let signs = |bytes: &mut dyn Iterator<Item = u8>| bytes.take_while(|byte| *byte == b'=').count();
    let trimmed = trim(line);
    signs(&mut line.bytes())
        .min(signs(&mut trimmed.bytes().rev()))
        .min(trimmed.len().saturating_sub(1) / 2)
        .min(6)
}

/// A formula that is a paragraph of its own, centred or not, is how wikis write display math.
pub(super) fn display_lone_formula(mut blocks: Vec<Block>) -> Vec<Block> {
    let is_wrapper =
        |block: &&mut Block| matches!(block, Block::Html(tag) if tag.contains("center") || tag == "</div>");
    let mut content = blocks.iter_mut().filter(|block| !is_wrapper(block));
    if let (Some(block), None) = (content.next(), content.next())
        && let Block::Paragraph(inlines) = block
    {
        let shown: Vec<_> = inlines.iter().filter(|inline| !inline.is_blank()).take(3).collect();
        match shown[..] {
            [Inline::Math(tex)] => *block = Block::Math(tex.clone()),
            [Inline::Math(tex), Inline::Text(stop)] if matches!(stop.trim(), "." | "," | ";") => {
                *block = Block::Math(format!("{tex}{}", stop.trim()));
            }
            _ => {}
        }
    }
    blocks
}
