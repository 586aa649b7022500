//! Where a note's code probably is, before its blocks are known.

use std::ops::Range;

/// Closed fences, and code spans of one line, in order.
pub struct Code(Vec<Range<usize>>);

impl Code {
    pub fn find(text: &str) -> Self {
        let mut ranges = Vec::new();
        let mut fence: Option<(usize, &str)> = None;
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let content = line.trim_start_matches(|c: char| c.is_ascii_digit() || " \t>-+*.)".contains(c));
            let info = content.trim_start_matches(['`', '~']);
            let marks = &content[..content.len() - info.len()];
            match fence {
                Some((opened, opener)) if marks.starts_with(opener) && info.trim().is_empty() => {
                    ranges.push(opened..start);
                    fence = None;
                }
                Some(_) => {}
                None if marks.len() >= 3 && !info.contains('`') && !info.contains("mdx-code-block") => {
                    fence = Some((start, marks));
                }
                None if line.trim_ascii_start().starts_with('<') => {}
                None => {
                    let mut ticks = memchr::memchr_iter(b'`', line.as_bytes()).map(|at| start + at);
                    ranges.extend(std::iter::from_fn(|| Some(ticks.next()?..ticks.next()?)));
                }
            }
            start += line.len();
        }
        Self(ranges)
    }

    pub fn holds(&self, position: usize) -> bool {
        let next = self.0.partition_point(|range| range.end <= position);
        self.0.get(next).is_some_and(|range| range.contains(&position))
    }
}
