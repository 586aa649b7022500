//! Tells the `%` of `n % 2` and `50%` from the one that starts a comment, after which TeX drops the line.

use std::borrow::Cow;

/// How much of what follows a `%` decides what it is.
const LOOKAHEAD_CHARS: usize = 64;

/// The formula with `\%` for each `%` that is meant as a sign.
pub fn with_percent_signs(tex: &str) -> Cow<'_, str> {
    if !tex.contains('%') || tex.contains(r"\verb") {
        return tex.into();
    }
    let is_one_line = !tex.contains('\n');
    let mut out = String::with_capacity(tex.len() + 4);
    for line in tex.split_inclusive('\n') {
        let mut copied = 0;
        for (at, _) in line.match_indices('%').filter(|(at, _)| !is_escaped(&line[..*at])) {
            if !is_sign(&line[..at], &line[at + 1..], is_one_line) {
                break;
            }
            out.extend([&line[copied..at], "\\"]);
            copied = at;
        }
        out.push_str(&line[copied..]);
    }
    out.into()
}

fn is_escaped(before: &str) -> bool {
    (before.len() - before.trim_end_matches('\\').len()) % 2 == 1
}

fn is_sign(before: &str, after: &str, is_one_line: bool) -> bool {
    let after: String = after.trim_start().chars().take(LOOKAHEAD_CHARS).collect();
    let is_word = |word: &&str| word.chars().all(char::is_alphabetic);
    let is_remark = after.split_whitespace().take(2).filter(is_word).count() == 2
        || after.starts_with(|c: char| c == '%' || c.is_alphabetic() && !c.is_ascii());
    let follows_operand = before.trim_end().ends_with(|c: char| c.is_alphanumeric() || ")]}|!".contains(c));
    if is_remark || !follows_operand {
        return false;
    }
    // A formula of several lines may well have a remark of one word, or a term that is commented out.
    let name = after.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    let is_divisor = match name {
        "" => ["(", r"\text", r"\math"].iter().any(|start| after.starts_with(start)),
        _ => name.len() <= 2 || ["mod", "len", "size"].contains(&name) || !name.contains(char::is_lowercase),
    };
    is_one_line || is_divisor || before.ends_with(|c: char| c.is_ascii_digit())
}
