//! What a `<` starts: a tag, a comment, an autolink or nothing.

use super::{Mode, Piece, Scanner, follows_word, math, url};
use crate::markdown::html::Tag;

impl Scanner<'_> {
    pub(super) fn angle(&mut self, at: usize) -> Option<usize> {
        if self.mode != Mode::Label {
            if let Some(end) = self.comment(at).or_else(|| self.tag(at)) {
                return Some(end);
            }
            if self.mode == Mode::Html {
                return None;
            }
            if let Some(length) = url::autolink_length(&self.text[at..]) {
                return Some(at + length);
            }
        }
        Some(self.push(at..at + 1, Piece::Literal("<")))
    }

    fn tag(&mut self, at: usize) -> Option<usize> {
        let tag = Tag::read(&self.text[at..])?;
        let partner = self.source.pairs().partner(self.run.position(at));
        if !tag.is_markup(partner.is_some(), follows_word(self.text, at)) {
            return None;
        }
        let is = |names: &[&str]| !tag.is_end && names.iter().any(|name| name.eq_ignore_ascii_case(tag.name));
        let end_tag =
            partner.as_ref().and_then(|end| Some(self.run.offset(end.start)?..self.run.offset(end.end)?));
        let content_start = at + tag.length;
        match end_tag.filter(|end| end.start >= content_start) {
            Some(end) if is(&["script", "style"]) => {
                let content = &self.text[content_start..end.start];
                return Some(self.push(at..end.end, Piece::Script { tag, content }));
            }
            Some(end) if is(&["code", "pre", "kbd", "samp", "tt", "svg", "math"]) => {
                self.code_end = self.code_end.max(end.start);
            }
            _ => {}
        }
        let is_variable = is(&["var"]);
        self.push(at..content_start, Piece::Tag { tag, is_paired: partner.is_some() });
        is_variable.then(|| self.variable(content_start)).flatten().or(Some(content_start))
    }

    /// AtCoder writes TeX in `<var>`, with no dollars around it.
    fn variable(&mut self, start: usize) -> Option<usize> {
        let (tex, rest) = self.text[start..].split_at(self.text[start..].find('<')?);
        let is_bare = rest.starts_with("</var>") && !tex.contains('$') && !tex.contains(r"\(");
        // `A_i`, but not `file_name`.
        let has_index =
            tex.split('_').skip(1).any(|index| index.bytes().take_while(u8::is_ascii_alphabetic).count() < 2);
        (is_bare && (math::looks_like_tex(tex) || has_index))
            .then(|| self.push(start..start + tex.len(), Piece::Math { tex: tex.trim(), display: false }))
    }
}
