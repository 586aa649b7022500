//! Text to the words that find it.
//!
//! The browser folds a query as [`fold`] does. It need not know how identifiers come apart,
//! since the index holds both the whole and the parts.

use std::ops::RangeInclusive;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Longer runs of letters are data, not words.
const MAX_WORD_BYTES: usize = 80;

const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// Scripts with no spaces between words: Thai and Lao, Burmese, Khmer, kana and Han.
/// They are indexed by each character and each pair. The browser reads this list from the index.
pub const UNSPACED: [RangeInclusive<char>; 8] = [
    '\u{e00}'..='\u{eff}',
    '\u{1000}'..='\u{109f}',
    '\u{1780}'..='\u{17ff}',
    '\u{3005}'..='\u{3007}',
    '\u{3040}'..='\u{30ff}',
    '\u{3400}'..='\u{9fff}',
    '\u{f900}'..='\u{faff}',
    '\u{20000}'..='\u{3ffff}',
];

const LOWER_CASE: u8 = 1;
const OTHER_ASCII: u8 = 2;
const NOT_ASCII: u8 = 4;

/// What each byte makes of the word that holds it. A byte that ends a word has 0.
static BYTE_CLASSES: [u8; 256] = {
    let mut classes = [NOT_ASCII; 256];
    let mut byte: u8 = 0;
    while byte.is_ascii() {
        classes[byte as usize] = match byte {
            b'a'..=b'z' => LOWER_CASE,
            b'A'..=b'Z' | b'0'..=b'9' | b'_' => OTHER_ASCII,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Gap,
    Spaced,
    Unspaced,
}

fn kind(character: char) -> Kind {
    match character {
        '_' => Kind::Spaced,
        _ if !(character.is_alphanumeric() || is_combining_mark(character)) => Kind::Gap,
        _ if UNSPACED.iter().any(|script| script.contains(&character)) => Kind::Unspaced,
        _ => Kind::Spaced,
    }
}

/// Gives each word of `text`, folded, as often as it occurs.
pub fn split(text: &str, visit: &mut impl FnMut(&str)) {
    // Nearly all text is ASCII, which a table cuts several times faster than Unicode's rules do.
    let bytes = text.as_bytes();
    let class_at = |index: usize| bytes.get(index).map_or(0, |byte| BYTE_CLASSES[usize::from(*byte)]);
    let mut end = 0;
    while end < bytes.len() {
        let (start, mut classes) = (end, 0);
        while let class @ 1.. = class_at(end) {
            classes |= class;
            end += 1;
        }
        match classes {
            0 => {}
            LOWER_CASE if end - start <= MAX_WORD_BYTES => visit(&text[start..end]),
            _ if classes & NOT_ASCII == 0 => split_identifier(&text[start..end], visit),
            _ => split_unicode(&text[start..end], visit),
        }
        end += 1;
    }
}

fn split_unicode(text: &str, visit: &mut impl FnMut(&str)) {
    let text = without_accents(text);
    let (mut start, mut current) = (0, Kind::Gap);
    for (index, character) in text.char_indices().chain([(text.len(), ' ')]) {
        let next = kind(character);
        if next != current {
            match current {
                Kind::Gap => {}
                Kind::Spaced => split_identifier(&text[start..index], visit),
                Kind::Unspaced => split_unspaced(&text[start..index], visit),
            }
            (start, current) = (index, next);
        }
    }
}

/// Also turns ligatures, full-width letters and the like into plain ones.
fn without_accents(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        decompose_compatible(character, |part| plain.extend((!ACCENTS.contains(&part)).then_some(part)));
    }
    plain
}

/// Gives `lower_bound` or `lowerBound` as `lowerbound`, `lower` and `bound`.
fn split_identifier(word: &str, visit: &mut impl FnMut(&str)) {
    let bytes = word.as_bytes();
    if bytes.len() > MAX_WORD_BYTES {
        return;
    }
    let mut folded = String::with_capacity(word.len());
    let mut give = |part: &str| {
        fold(part, &mut folded);
        if !folded.is_empty() {
            visit(&folded);
        }
    };
    give(word);
    let mut start = 0;
    for index in (1..bytes.len()).filter(|&index| starts_part(bytes, index)) {
        give(&word[start..index]);
        start = index;
    }
    if start > 0 {
        give(&word[start..]);
    }
}

fn starts_part(word: &[u8], index: usize) -> bool {
    let (before, here) = (word[index - 1], word[index]);
    let ends_acronym = || word.get(index + 1).is_some_and(u8::is_ascii_lowercase);
    here == b'_'
        || here.is_ascii_uppercase() && (!before.is_ascii_uppercase() || ends_acronym())
        || here.is_ascii_digit() && before.is_ascii_alphabetic()
}

/// Lower case, with no underscores, and one letter for both of Greek's sigmas.
fn fold(word: &str, folded: &mut String) {
    folded.clear();
    for character in word.chars() {
        match character {
            '_' => {}
            'ς' => folded.push('σ'),
            _ if character.is_ascii() => folded.push(character.to_ascii_lowercase()),
            _ => folded.extend(character.to_lowercase()),
        }
    }
}

fn split_unspaced(run: &str, visit: &mut impl FnMut(&str)) {
    let mut previous = None;
    for (start, character) in run.char_indices() {
        let end = start + character.len_utf8();
        visit(&run[start..end]);
        if let Some(previous) = previous.replace(start) {
            visit(&run[previous..end]);
        }
    }
}

#[cfg(test)]
mod tests {
    fn words(text: &str) -> String {
        let mut words = Vec::new();
        super::split(text, &mut |word| words.push(word.to_owned()));
        words.join(" ")
    }

    #[test]
    fn identifiers_are_found_whole_and_in_parts() {
        assert_eq!(words("std::lower_bound(a)"), "std lowerbound lower bound a");
        assert_eq!(words("parseHTTPHeader"), "parsehttpheader parse http header");
        assert_eq!(words("MAX_N dfs2 _"), "maxn max n dfs2 dfs 2");
    }

    #[test]
    fn case_accents_and_width_make_no_difference() {
        assert_eq!(words("Erdős ＢＦＳ ﬁnd Mo\u{308}bius"), "erdos bfs find mobius");
        assert_eq!(words("ΓΡΆΦΟΣ"), words("γράφος"));
    }

    #[test]
    fn unspaced_scripts_give_characters_and_pairs() {
        assert_eq!(words("dp线段树。好"), "dp 线 段 线段 树 段树 好");
    }

    #[test]
    fn a_long_run_of_letters_is_no_word() {
        assert_eq!(words(&format!("seed {}", "ab".repeat(41))), "seed");
    }
}
