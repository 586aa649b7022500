//! Text with a delimiter of the author's choice, such as `R"x(…)x"`. No automaton can match it.

use std::sync::OnceLock;

use regex::Regex;

pub struct Quote {
    /// Its first group is the delimiter.
    opening: &'static str,
    compiled: OnceLock<Regex>,
    closing: Closing,
}

pub enum Closing {
    /// The delimiter with these before and after it.
    Between(&'static str, &'static str),
    /// The delimiter as the first word of a line.
    Line,
}

impl Quote {
    pub const fn new(opening: &'static str, closing: Closing) -> Self {
        Self { opening, compiled: OnceLock::new(), closing }
    }

    /// How much of `rest` belongs to the quote that `opened_by` starts: all of it, if nothing closes it.
    pub fn length(&self, opened_by: &str, rest: &str) -> usize {
        let opening = self.compiled.get_or_init(|| Regex::new(self.opening).expect("the build compiled it"));
        let delimiter =
            opening.captures(opened_by).and_then(|groups| groups.get(1)).map_or("", |it| it.as_str());
        let after_closing = match self.closing {
            Closing::Between(before, after) => {
                rest.split_once(&[before, delimiter, after].concat()).map(|(_, after)| after)
            }
            Closing::Line => rest.match_indices('\n').find_map(|(at, _)| {
                let after = rest[at + 1..].trim_start_matches([' ', '\t']).strip_prefix(delimiter)?;
                (!after.starts_with(|c: char| c.is_alphanumeric() || c == '_')).then_some(after)
            }),
        };
        rest.len() - after_closing.map_or(0, str::len)
    }
}
