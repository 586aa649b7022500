//! Inline nodes as one line of Markdown.

use super::escape::{self, Place};
use crate::import::wikitext::tree::{Inline, Style};
use crate::markdown::backticks;

/// A node whose spelling may still depend on its neighbours.
enum Part {
    Text(String),
    Markup(String),
    Math(String),
    Emphasis(Style, String),
}

pub fn line(inlines: &[Inline], place: Place) -> String {
    padded(inlines, place).1
}

/// The line without the spaces at its ends, and whether there were any.
fn padded(inlines: &[Inline], place: Place) -> (bool, String, bool) {
    let mut parts = Vec::new();
    inlines.iter().for_each(|inline| push_part(&mut parts, inline, place));
    let trim = |part: Option<&mut Part>, trim: fn(&str) -> &str| match part {
        Some(Part::Text(text)) if trim(text).len() < text.len() => {
            *text = trim(text).to_owned();
            true
        }
        _ => false,
    };
    let (left, right) = (trim(parts.first_mut(), str::trim_start), trim(parts.last_mut(), str::trim_end));
    parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
    (left, join(&parts, place), right)
}

fn push_part(parts: &mut Vec<Part>, inline: &Inline, place: Place) {
    let inner = Place { mid_line: true, ..place };
    let part = match inline {
        Inline::Text(text) => return push_text(parts, text),
        Inline::Code(_) | Inline::Math(_) if inline.is_blank() => return,
        Inline::Html(_) | Inline::Footnote(_) | Inline::Image { .. } if place.in_label => return,
        Inline::Link { label, .. } if place.in_label => {
            return label.iter().for_each(|inline| push_part(parts, inline, place));
        }
        Inline::Footnote(_) if place.in_code => return,
        Inline::Emphasis(style, children) => {
            let in_code = place.in_code || matches!(style, Style::Code);
            let (left, inside, right) = padded(children, Place { in_emphasis: true, in_code, ..inner });
            push_text(parts, if left { " " } else { "" });
            parts.extend((!inside.is_empty()).then_some(Part::Emphasis(*style, inside)));
            if in_code && !place.in_code {
                push_footnotes(parts, children, place);
            }
            return push_text(parts, if right { " " } else { "" });
        }
        Inline::Math(tex) => Part::Math(tex.split_whitespace().collect::<Vec<_>>().join(" ")),
        Inline::Code(code) => {
            // Two spans that touch would read as one.
            let touches = matches!(parts.last(), Some(Part::Markup(last)) if last.ends_with('`'));
            push_text(parts, if touches { " " } else { "" });
            Part::Markup(code_span(code, place))
        }
        Inline::Html(tag) => Part::Markup(tag.clone()),
        Inline::Footnote(index) => Part::Markup(format!("[^{}]", index + 1)),
        Inline::Link { url, label } => Part::Markup(match line(label, Place { in_link: true, ..inner }) {
            label if label.is_empty() => format!("<{}>", escape::url(url)),
            label => format!("[{label}]({})", escape::url(url)),
        }),
        Inline::Image { url, alt } => {
            let alt = line(&[Inline::Text(alt.clone())], Place { in_link: true, ..inner });
            Part::Markup(format!("![{alt}]({})", escape::url(url)))
        }
    };
    parts.push(part);
}

/// Within `<code>` a footnote's mark would be text, so the marks follow it.
fn push_footnotes(parts: &mut Vec<Part>, inlines: &[Inline], place: Place) {
    for inline in inlines {
        match inline {
            Inline::Footnote(_) => push_part(parts, inline, place),
            Inline::Emphasis(_, inside) | Inline::Link { label: inside, .. } => {
                push_footnotes(parts, inside, place)
            }
            _ => {}
        }
    }
}

/// Joins text to the text before it, with each run of white space as one space.
fn push_text(parts: &mut Vec<Part>, text: &str) {
    if !text.is_empty() && !matches!(parts.last(), Some(Part::Text(_))) {
        parts.push(Part::Text(String::new()));
    }
    let Some(Part::Text(joined)) = parts.last_mut() else { return };
    joined.reserve(text.len());
    for c in text.chars().map(|c| if c.is_control() { ' ' } else { c }) {
        if c != ' ' || !joined.ends_with(' ') {
            joined.push(c);
        }
    }
}

fn code_span(code: &str, place: Place) -> String {
    let ticks = backticks(code, 1);
    let pad = if ticks.len() > 1 { " " } else { "" };
    let code = if place.in_table { &code.replace('|', "\\|") } else { code };
    format!("{ticks}{pad}{code}{pad}{ticks}")
}

fn join(parts: &[Part], place: Place) -> String {
    let mut line = String::new();
    for (index, part) in parts.iter().enumerate() {
        let before = line.chars().next_back();
        let after = parts.get(index + 1).and_then(|next| match next {
            Part::Text(text) | Part::Markup(text) => text.chars().next(),
            Part::Math(_) => Some('$'),
            Part::Emphasis(Style::Code, _) => Some('<'),
            Part::Emphasis(..) => Some('*'),
        });
        match part {
            Part::Text(text) => escape::push_text(&mut line, text, after, place),
            Part::Markup(markup) => line += markup,
            // Next to a digit or another dollar, a dollar could be a price or open display math.
            Part::Math(tex) if [before, after].iter().flatten().any(|c| c.is_ascii_digit() || *c == '$') => {
                line.extend(["\\(", tex, "\\)"]);
            }
            Part::Math(tex) => line.extend(["$", tex, "$"]),
            Part::Emphasis(style, inside) => {
                line.extend(match (style, takes_stars(before, inside, after, place)) {
                    (Style::Italic, true) => ["*", inside, "*"],
                    (Style::Bold, true) => ["**", inside, "**"],
                    _ if place.in_label => ["", inside, ""],
                    (Style::Code, _) => ["<code>", inside, "</code>"],
                    (Style::Italic, false) => ["<em>", inside, "</em>"],
                    (Style::Bold, false) => ["<strong>", inside, "</strong>"],
                })
            }
        }
    }
    line
}

/// Whether stars around `inside` are sure to open and close it under CommonMark's rules.
fn takes_stars(before: Option<char>, inside: &str, after: Option<char>, place: Place) -> bool {
    let is_alone = !place.in_emphasis && !inside.contains('*');
    let fits =
        |outer: Option<char>, inner: Option<char>| match (outer, inner.is_some_and(char::is_alphanumeric)) {
            (None | Some(' '), _) => true,
            (Some('*'), _) => false,
            (Some(outer), is_word) if outer.is_ascii_punctuation() => is_alone || is_word,
            (Some(_), is_word) => is_alone && is_word,
        };
    let core = inside.trim_matches('*');
    fits(before, core.chars().next()) && fits(after, core.chars().next_back())
}
