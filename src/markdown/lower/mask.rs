//! A leaf's text as pulldown-cmark gets it: one paragraph, with a stand-in for each piece.

use std::ops::Range;

use crate::markdown::scan::Piece;

/// Starts the text, so that no block can.
pub const LEAD: &str = "x ";
/// Follows each line break, for the same reason.
const INDENT: &str = "    ";
/// Emphasis treats these two as it would a letter and a punctuation mark. A stand-in is known by its
/// place, so the same character in a note is not mistaken for one.
const AS_LETTER: char = '\u{e000}';
const AS_PUNCTUATION: char = '\u{fffc}';
pub const STAND_IN_LENGTH: usize = AS_LETTER.len_utf8();

/// The only pieces in a link's destination are the spaces of a file's name.
pub fn with_spaces(url: &str) -> String {
    url.replace(AS_PUNCTUATION, " ")
}

pub struct Mask {
    pub text: String,
    /// Where each piece's stand-in is.
    pub stand_ins: Vec<usize>,
    /// Offsets here and in the leaf from which the two texts agree again.
    anchors: Vec<(usize, usize)>,
}

impl Mask {
    pub fn new(leaf: &str, pieces: &[(Range<usize>, Piece)]) -> Self {
        let mut mask =
            Self { text: String::with_capacity(leaf.len() + 16), stand_ins: Vec::new(), anchors: Vec::new() };
        mask.text.push_str(LEAD);
        let mut copied = 0;
        for (range, piece) in pieces {
            mask.copy(leaf, copied..range.start);
            mask.stand_ins.push(mask.text.len());
            let is_word =
                matches!(piece, Piece::Math { .. } | Piece::Joiner | Piece::Url(_) | Piece::WikiLink(_));
            mask.text.push(if is_word { AS_LETTER } else { AS_PUNCTUATION });
            copied = range.end;
        }
        mask.copy(leaf, copied..leaf.len());
        mask
    }

    fn copy(&mut self, leaf: &str, range: Range<usize>) {
        let mut offset = range.start;
        for line in leaf[range.clone()].split('\n') {
            if offset > range.start {
                self.text.extend(["\n", INDENT]);
            }
            self.anchors.push((self.text.len(), offset));
            self.text.push_str(line);
            offset += line.len() + 1;
        }
    }

    /// The leaf's bytes for a range that starts and ends outside of stand-ins and indentation.
    pub fn leaf_range(&self, range: Range<usize>) -> Range<usize> {
        let offset = |at: usize| {
            let (here, there) =
                self.anchors[self.anchors.partition_point(|anchor| anchor.0 <= at).max(1) - 1];
            there + at.saturating_sub(here)
        };
        offset(range.start)..offset(range.end)
    }
}
