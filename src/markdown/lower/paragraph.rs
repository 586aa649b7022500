//! Paragraphs, and the attributes or the id that may end one.

use super::{Builder, Lowering};
use crate::markdown::scan::Mode;
use crate::markdown::source::Run;
use crate::markdown::{Element, attributes};

/// Of the ids that Obsidian makes up.
const GENERATED_ID_LENGTH: usize = 6;

impl Lowering<'_> {
    pub(super) fn paragraph(&mut self, mut run: Run, out: &mut Builder, is_tight: bool) {
        let mut paragraph = Element::new("p");
        if let Some((list, start)) = paragraph_attributes(&run.text) {
            self.set_attributes(&mut paragraph, list, run.positions(start..run.text.len()));
            run.truncate(start);
            run.trim_end();
        }
        if is_tight && paragraph.attributes.is_empty() || out.takes_only_phrases() {
            return self.inline(&run, Mode::Prose, out);
        }
        let opened = out.open_markdown(paragraph);
        self.inline(&run, Mode::Prose, out);
        out.close_markdown(opened);
    }
}

/// A last line of `{: .class}`, or a block's id. Gives where it starts.
fn paragraph_attributes(text: &str) -> Option<(attributes::Attributes, usize)> {
    if let Some((list, start)) = attributes::trailing_list(text) {
        return text[..start].ends_with('\n').then_some((list, start));
    }
    block_id(text).map(|(id, start)| (vec![("id".to_owned(), id.to_lowercase())], start))
}

/// Obsidian's closing `^block-id`, but not the power or the xor in `2 ^len` or `x ^mask`.
fn block_id(text: &str) -> Option<(&str, usize)> {
    let rest = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let (id, before) = (&text[rest.len()..], rest.strip_suffix('^')?);
    let word = before.strip_suffix([' ', '\n'])?.rsplit([' ', '\n']).next()?;
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let follows_operand = before.ends_with(' ') && (word.len() == 1 || is_number(word));
    let is_id = match (is_number(id), id.contains(|c: char| !c.is_ascii_alphabetic())) {
        (true, _) => id.len() == GENERATED_ID_LENGTH && !follows_operand,
        (false, true) if id.len() >= GENERATED_ID_LENGTH => true,
        _ => id.len() > 2 && !follows_operand,
    };
    is_id.then_some((id, before.len()))
}
