//! `\label`, `\ref` and `\eqref` within a note.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::guard::MAX_BYTES;
use crate::tex::Tokens;

#[derive(Default)]
pub struct Labels {
    /// The TeX of each label's tag.
    tags: FxHashMap<String, String>,
    numbered: usize,
}

impl Labels {
    /// Numbers each labelled row, unless the formula has tags of its own, and puts tags in place of references.
    /// A reference to a label that has not come yet shows the label's name.
    pub fn resolve<'a>(&mut self, tex: &'a str) -> Cow<'a, str> {
        let mentions_labels =
            || Tokens::new(tex).any(|token| matches!(token, r"\label" | r"\ref" | r"\eqref"));
        if !(tex.contains("label") || tex.contains("ref")) || !mentions_labels() {
            return Cow::Borrowed(tex);
        }
        let first_tag = next_tag(Tokens::new(tex), None);
        let mut row_tag = next_tag(Tokens::new(tex), Some(r"\\"));
        let mut out = String::new();
        let mut tokens = Tokens::new(tex);
        // Past the limit the formula is refused whatever follows.
        while out.len() <= MAX_BYTES
            && let Some(token) = tokens.next()
        {
            match token {
                r"\label" => self.label(tokens.argument(), row_tag.or(first_tag), &mut out),
                r"\ref" => out.push_str(&format!(r"\text{{{}}}", self.tag(tokens.argument()))),
                r"\eqref" => out.push_str(&format!(r"\text{{({})}}", self.tag(tokens.argument()))),
                r"\\" => {
                    row_tag = next_tag(tokens, Some(r"\\"));
                    out.push_str(token);
                }
                _ => out.push_str(token),
            }
        }
        Cow::Owned(out)
    }

    fn label(&mut self, name: &str, own_tag: Option<&str>, out: &mut String) {
        let tag = self.tags.entry(name.to_owned()).or_insert_with(|| match own_tag {
            Some(tag) => tag.to_owned(),
            None => {
                self.numbered += 1;
                self.numbered.to_string()
            }
        });
        match own_tag {
            Some(_) => out.push(' '),
            // What `\tag` does, without its refusal of a second one in a row.
            None => out.push_str(&format!(r"\gdef\df@tag{{\text{{({tag})}}}}")),
        }
    }

    fn tag<'a>(&'a self, name: &'a str) -> &'a str {
        self.tags.get(name).map_or(name, String::as_str)
    }
}

/// The argument of the first `\tag` before `end`.
fn next_tag<'a>(mut tokens: Tokens<'a>, end: Option<&str>) -> Option<&'a str> {
    tokens.find(|&token| token == r"\tag" || Some(token) == end).filter(|&token| token == r"\tag")?;
    tokens.eat("*");
    Some(tokens.argument())
}
