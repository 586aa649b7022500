//! A cell or a number as people type it, read as a program would print it.

use crate::markdown::Node;

/// Commas, and the narrow and no-break spaces of typeset numbers.
const DIGIT_GROUPERS: [char; 4] = [',', '\u{a0}', '\u{2009}', '\u{202f}'];

/// `<br>` is a line break. A code span keeps its commas and spaces, so that any text can be stated.
pub fn value(nodes: &[Node]) -> String {
    let (mut text, mut prose) = (String::new(), String::new());
    gather(nodes, &mut text, &mut prose);
    push_prose(&mut text, &prose);
    text.replace('−', "-").split('\n').map(str::trim).collect::<Vec<_>>().join("\n")
}

/// `prose` holds what has come since the last code span, since markup may cut a number in two.
fn gather(nodes: &[Node], text: &mut String, prose: &mut String) {
    for node in nodes {
        match node {
            Node::Text(part) => prose.push_str(&part.replace('\n', " ")),
            Node::Math(math) => prose.push_str(&formula(&math.tex)),
            Node::Code(code) => {
                push_prose(text, &std::mem::take(prose));
                text.push_str(code);
            }
            Node::Element(element) => match &*element.tag {
                "br" => prose.push('\n'),
                "sup" if is_footnote_mark(&element.children) => continue,
                // Without its mark, `10<sup>2</sup>` would pass for 102.
                "sup" => prose.push('^'),
                "sub" => prose.push('_'),
                _ => {}
            },
            _ => {}
        }
        node.each_child_list(&mut |children| gather(children, text, prose));
    }
}

fn is_footnote_mark(children: &[Node]) -> bool {
    matches!(children, [Node::Element(link)] if link.tag == "a")
}

fn formula(tex: &str) -> String {
    let tex = tex.trim().replace("{,}", ",").replace("\\,", "\u{2009}").replace("\\!", "");
    let tex = tex.replace("\\ ", " ").replace("\\;", " ").replace('~', " ");
    if tex.contains(['\\', '{']) { crate::tex::plain_text(&tex) } else { tex }
}

fn push_prose(text: &mut String, prose: &str) {
    for piece in prose.split_inclusive([' ', '\t', '\n']) {
        let word = piece.trim_ascii_end();
        match plain_number(word) {
            Some(number) => text.extend([&number, &piece[word.len()..]]),
            None => text.push_str(&piece.replace(&DIGIT_GROUPERS[1..], " ")),
        }
    }
}

/// `-1056.5` for `−1,056.5`. A list such as `1,2,3` is no number.
fn plain_number(word: &str) -> Option<String> {
    let digits = word.strip_prefix(['-', '−', '–']).unwrap_or(word);
    let sign = if digits.len() < word.len() { "-" } else { "" };
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let all_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<&str> = whole.split(DIGIT_GROUPERS).collect();
    let is_grouped =
        groups[0].len() <= 3 && !whole.starts_with('0') && groups[1..].iter().all(|g| g.len() == 3);
    let is_number = groups.iter().all(|group| all_digits(group))
        && (groups.len() == 1 || is_grouped)
        && (fraction.is_empty() || all_digits(&fraction[1..]));
    is_number.then(|| format!("{sign}{}{fraction}", groups.concat()))
}
