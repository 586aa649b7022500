//! The part of a line, or of a long text, that a message shows.

use std::ops::Range;

use crate::wording::{clipped, counted, push_visible};

/// Bytes of a line kept on each side of a mark, and of the mark itself.
const REACH: usize = 72;
const MAX_BLOCK_LINE_BYTES: usize = 240;
const BLOCK_HEAD_LINES: usize = 20;
/// A traceback gives its cause last.
const BLOCK_TAIL_LINES: usize = 10;
/// Lines shown on each side of a difference.
const CONTEXT_LINES: usize = 3;

/// Lines to show, with a range in them to point at.
pub struct Excerpt {
    pub text: String,
    pub mark: Range<usize>,
    pub first_line: usize,
}

impl Excerpt {
    pub fn of_source(line: &str, number: usize, mark: Range<usize>) -> Self {
        let mut excerpt = Self { text: String::new(), mark: 0..0, first_line: number };
        excerpt.mark = excerpt.push_line(line, mark, false);
        excerpt
    }

    /// The lines around `mark`. On its own line, white space that may be the difference is drawn.
    pub fn of_output(text: &str, mark: Range<usize>) -> Self {
        let start = text.floor_char_boundary(mark.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let above = &text[..line_start];
        let count_above = memchr::memchr_iter(b'\n', above.as_bytes()).count();
        let context: Vec<_> = above.split_terminator('\n').rev().take(CONTEXT_LINES).collect();
        let mut excerpt =
            Self { text: String::new(), mark: 0..0, first_line: count_above - context.len() + 1 };
        for line in context.into_iter().rev() {
            excerpt.push_line(line, 0..0, false);
        }
        let mut rest = text[line_start..].split_terminator('\n');
        let within = start - line_start..mark.end.saturating_sub(line_start);
        excerpt.mark = excerpt.push_line(rest.next().unwrap_or_default(), within, true);
        for line in rest.take(CONTEXT_LINES) {
            excerpt.push_line(line, 0..0, false);
        }
        excerpt
    }

    /// Returns where `mark` now lies. It may be stale, or split a character.
    fn push_line(&mut self, line: &str, mark: Range<usize>, draw_blanks: bool) -> Range<usize> {
        let start = line.floor_char_boundary(mark.start);
        let end = line.ceil_char_boundary(mark.end.clamp(start, start + REACH));
        let (from, to) =
            (line.floor_char_boundary(start.saturating_sub(REACH)), line.ceil_char_boundary(end + REACH));
        let trailing = line.trim_end_matches(' ').len();
        let is_blank_mark = line[start..end].trim().is_empty();
        let (mut new_start, mut new_end) = (None, None);
        self.text.push_str(if from > 0 { "…" } else { "" });
        for (at, c) in line[from..to].char_indices().map(|(at, c)| (from + at, c)) {
            new_start = new_start.or((at == start).then_some(self.text.len()));
            new_end = new_end.or((at == end).then_some(self.text.len()));
            match c {
                ' ' if draw_blanks && (at >= trailing || (is_blank_mark && (start..end).contains(&at))) => {
                    self.text.push('·');
                }
                '\t' if draw_blanks => self.text.push('→'),
                c => push_visible(&mut self.text, c),
            }
        }
        let mark = new_start.unwrap_or(self.text.len())..new_end.unwrap_or(self.text.len());
        self.text.push_str(if to < line.len() { "…\n" } else { "\n" });
        mark
    }
}

/// The start and the end of a long text, as lines.
pub fn block(text: &str) -> Vec<String> {
    let lines = || text.split_terminator('\n');
    let show = |line| clipped(line, MAX_BLOCK_LINE_BYTES);
    let left_out = lines().count().saturating_sub(BLOCK_HEAD_LINES + BLOCK_TAIL_LINES);
    let gap = (left_out > 0).then(|| format!("… {} left out", counted(left_out, "line")));
    let (head, tail) = (lines().take(BLOCK_HEAD_LINES), lines().skip(BLOCK_HEAD_LINES + left_out));
    head.map(show).chain(gap).chain(tail.map(show)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn marked(excerpt: &Excerpt) -> &str {
        &excerpt.text[excerpt.mark.clone()]
    }

    #[test]
    fn a_difference_far_into_a_long_output_is_shown_with_its_neighbours() {
        let text = format!("{}{}X{}\nlast\n", "1\n".repeat(500), "é".repeat(9000), "b".repeat(9000));
        let at = text.find('X').unwrap();
        let excerpt = Excerpt::of_output(&text, at..at + 1);
        assert_eq!((marked(&excerpt), excerpt.first_line), ("X", 498));
        assert!(excerpt.text.len() < 200 && excerpt.text.ends_with("b…\nlast\n"), "{}", excerpt.text);
    }

    #[test]
    fn white_space_that_differs_is_drawn() {
        assert_eq!(Excerpt::of_output("1\t2\u{a0}3\r  \n", 1..2).text, "1→2<U+00A0>3␍··\n");
        assert_eq!(marked(&Excerpt::of_output("1  2", 2..3)), "·");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn any_range_of_any_text_gives_a_harmless_excerpt(text in r"[#\[é \n\x1b\u{9b}]{0,200}", start in 0..500usize, end in 0..500usize) {
            let excerpt = Excerpt::of_output(&text, start..end);
            prop_assert!(!marked(&excerpt).contains('\n'));
            prop_assert!(!excerpt.text.contains(['\x1b', '\u{9b}']) && !excerpt.text.contains("##["), "{}", excerpt.text);
        }
    }
}
