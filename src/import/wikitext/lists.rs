//! Lines that start with `*`, `#`, `:` or `;`.

use super::Reader;
use super::blocks::display_lone_formula;
use super::tree::{self, Block, Inline, Style};

pub const MARKERS: [char; 4] = ['*', '#', ':', ';'];

impl Reader<'_, '_> {
    pub(super) fn lists(&mut self, lines: &[&str]) -> Vec<Block> {
        self.level(lines, false)
    }

    /// Reads the first marker of each line. Inside an item, an indent only continues that item.
    fn level(&mut self, lines: &[&str], in_item: bool) -> Vec<Block> {
        let family = |line: &str| line.bytes().next().filter(|marker| *marker != b';').unwrap_or(b':');
        let mut blocks = Vec::new();
        for list in lines.chunk_by(|above, line| family(above) == family(line)) {
            let items = list.chunk_by(|_, line| line[1..].starts_with(MARKERS));
            match family(list[0]) {
                b':' => blocks.extend(self.indents(items, in_item)),
                marker => {
                    let items = items.map(|item| self.item(item)).collect();
                    blocks.push(Block::List { numbered: marker == b'#', items });
                }
            }
        }
        blocks
    }

    /// One line, and the deeper lines below it.
    fn item(&mut self, lines: &[&str]) -> Vec<Block> {
        let is_bullet = lines[0].starts_with(['*', '#']);
        let inside: Vec<&str> = lines.iter().map(|line| &line[1..]).collect();
        let (own, deeper) = inside.split_at(usize::from(!inside[0].starts_with(MARKERS)));
        self.nested(lines[0], |reader| {
            let own = reader.paragraph(own);
            let mut blocks = if is_bullet { own } else { display_lone_formula(own) };
            blocks.extend(reader.level(deeper, is_bullet));
            blocks
        })
    }

    fn indents<'l>(&mut self, items: impl Iterator<Item = &'l [&'l str]>, in_item: bool) -> Vec<Block> {
        let mut blocks = Vec::new();
        for item in items {
            if item[0].starts_with(';') && !item[0][1..].starts_with(MARKERS) {
                blocks.push(self.definition(item));
                continue;
            }
            let inside = self.item(item);
            let stands_apart = |block: &Block| matches!(block, Block::Math(_) | Block::Code(_));
            match blocks.last_mut() {
                Some(Block::Definition { details, .. }) => details.push(inside),
                _ if in_item || inside.iter().all(stands_apart) => blocks.extend(inside),
                Some(Block::Quote(quoted)) => quoted.extend(inside),
                _ => blocks.push(Block::Quote(inside)),
            }
        }
        // A term that defines nothing serves as a small heading.
        let finish = |block| match block {
            Block::Definition { term, details } if details.iter().all(Vec::is_empty) => {
                Block::Paragraph(vec![Inline::Emphasis(Style::Bold, term)])
            }
            block => block,
        };
        blocks.into_iter().map(finish).collect()
    }

    /// `; term : definition`
    fn definition(&mut self, lines: &[&str]) -> Block {
        let line = &lines[0][1..];
        let (term, detail) = line.split_at(term_length(line));
        let (term, blocks) = tree::separate(self.inline(term));
        let rest: Vec<&str> = [detail]
            .into_iter()
            .filter(|detail| !detail.is_empty())
            .chain(lines[1..].iter().copied())
            .collect();
        let details = (!rest.is_empty()).then(|| self.item(&rest));
        Block::Definition { term, details: [blocks].into_iter().chain(details).collect() }
    }
}

/// The first colon ends a term, unless it is part of a link or a URL.
fn term_length(line: &str) -> usize {
    let mut open_brackets = 0usize;
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'[' => open_brackets += 1,
            b']' => open_brackets = open_brackets.saturating_sub(1),
            b':' if open_brackets == 0 && !line[at..].starts_with("://") => return at,
            _ => {}
        }
    }
    line.len()
}
