//! Which start tags have an end tag, found in one pass so that no one searches ahead for each.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::code::Code;
use super::{Kind, Tag, known};

pub struct Pairs {
    /// Each paired tag's position, in order, and its partner's place.
    partners: Vec<(usize, Range<usize>)>,
    last_comment_end: Option<usize>,
}

impl Pairs {
    pub fn find(text: &str) -> Self {
        let mut tags: Vec<(usize, Range<usize>)> = Vec::new();
        let mut open = FxHashMap::<&str, Vec<(usize, Range<usize>)>>::default();
        let mut code: Option<Code> = None;
        for at in memchr::memchr_iter(b'<', text.as_bytes()) {
            let Some(tag) = Tag::read(&text[at..]) else { continue };
            let place = at..at + tag.length;
            let is_code = text[..at].ends_with('`') && text[place.end..].starts_with('`');
            // `<name>` or `set<a>` in prose must not become an element for the sake of an end tag in code.
            let may_be_text =
                known(tag.name).is_none_or(|(name, kind)| name.len() == 1 || kind == Kind::Foreign);
            if is_code
                || tag.self_closing
                || may_be_text && code.get_or_insert_with(|| Code::find(text)).holds(at)
            {
                continue;
            }
            if !tag.is_end {
                open.entry(tag.name).or_default().push((tags.len(), place));
                tags.push((at, 0..0));
            } else if let Some((index, start)) = open.get_mut(tag.name).and_then(Vec::pop) {
                tags[index].1 = place;
                tags.push((at, start));
            }
        }
        tags.retain(|(_, partner)| !partner.is_empty());
        Self { partners: tags, last_comment_end: memchr::memmem::rfind(text.as_bytes(), b"-->") }
    }

    /// The other tag of the pair, for the tag at `position`.
    pub fn partner(&self, position: usize) -> Option<Range<usize>> {
        let index = self.partners.binary_search_by_key(&position, |(at, _)| *at).ok()?;
        Some(self.partners[index].1.clone())
    }

    pub fn comment_ends_after(&self, position: usize) -> bool {
        self.last_comment_end.is_some_and(|end| end > position)
    }
}
