//! What square brackets start: wiki links, footnotes, links' destinations and checked numbers.

use super::{Piece, Scanner, destination, wikilink};
use crate::markdown::attributes;

impl Scanner<'_> {
    pub(super) fn open_bracket(&mut self, at: usize) -> Option<usize> {
        if let Some((range, link)) = wikilink::read(self.text, at) {
            return Some(self.push(range, Piece::WikiLink(link)));
        }
        if let Some((label, rest)) =
            footnote_label(&self.text[at..]).filter(|(_, rest)| !rest.starts_with('('))
        {
            return Some(self.push(at..self.text.len() - rest.len(), Piece::Footnote(label)));
        }
        self.brackets.push((at, self.found.pieces.len()));
        None
    }

    pub(super) fn close_bracket(&mut self, at: usize) -> Option<usize> {
        let (start, pieces_before) = self.brackets.pop()?;
        let rest = &self.text[at + 1..];
        if let Some(length) = destination::length(rest) {
            return Some(at + 1 + length);
        }
        if rest.starts_with("(<") {
            // With its `<` masked, it would pass for a destination.
            return Some(self.push(at + 1..at + 2, Piece::Literal("(")));
        }
        if let Some(name) = destination::spaced_name(rest) {
            for (offset, space) in name.match_indices(' ') {
                self.push(at + 2 + offset..at + 3 + offset, Piece::Literal(space));
            }
            return Some(at + 2 + name.len());
        }
        let (list, length) = attributes::list(rest)?;
        let (_, sample) = list.into_iter().find(|(name, _)| name == "sample")?;
        // What is inside is scanned again on its own. No claim holds another.
        self.found.pieces.truncate(pieces_before);
        self.brackets.clear();
        self.mark = self.mark.filter(|mark| *mark < start);
        Some(self.push(start..at + 1 + length, Piece::Claim { inside: start + 1..at, sample }))
    }
}

/// The label of the `[^label]` that starts `text`, and what follows it.
pub fn footnote_label(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix("[^")?;
    let (label, rest) = inside.split_at(inside.find(['[', ']', '\n'])?);
    Some((label, rest.strip_prefix(']')?)).filter(|_| !label.trim().is_empty())
}
