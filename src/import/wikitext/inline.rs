//! Links, emphasis and atoms within one line.

use html_escape::decode_html_entities;
use rustc_hash::FxHashMap;

use super::emphasis::{self, Token};
use super::tree::{self, Inline, Piece};
use super::{ATOM, FILLER, Reader, Target, find_sign};

const SCHEMES: &[&str] = &["http://", "https://", "ftp://", "mailto:"];

const IMAGE_OPTIONS: &[&str] = &[
    "thumb",
    "thumbnail",
    "frame",
    "framed",
    "frameless",
    "border",
    "left",
    "right",
    "center",
    "none",
    "upright",
    "baseline",
    "middle",
    "top",
    "bottom",
    "sub",
    "super",
];

/// What may still be nested, which bounds the recursion.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Line,
    Caption,
    Label,
}

/// Pieces, with the number of bytes that they were read from.
type Found = Option<(Vec<Piece>, usize)>;

impl Reader<'_, '_> {
    pub(super) fn inline(&mut self, text: &str) -> Vec<Piece> {
        self.pieces(text, Within::Line)
    }

    fn pieces(&mut self, text: &str, within: Within) -> Vec<Piece> {
        let link_ends = link_ends(text);
        let mut tokens = Vec::new();
        let (mut plain_from, mut at) = (0, 0);
        // The letters start the schemes of URLs.
        let next_sign = find_sign(['\'', '[', 'h', 'f', 'm', ATOM]);
        while let Some(skipped) = next_sign(&text[at..]) {
            at += skipped;
            let rest = &text[at..];
            let mut quotes = None;
            let found = match rest.as_bytes()[0] {
                b'\'' if rest.starts_with("''") => {
                    let run = rest.len() - rest.trim_start_matches('\'').len();
                    let marks = *quotes.insert(if run == 4 { 3 } else { run.min(5) });
                    Some(((run > marks).then(|| Piece::text(&rest[marks..run])).into_iter().collect(), run))
                }
                _ if rest.starts_with(ATOM) => {
                    Some((self.page.atoms.remove(&self.range(rest).start).into_iter().collect(), 1))
                }
                _ if within == Within::Label => None,
                b'[' => link_ends
                    .get(&at)
                    .and_then(|end| self.wiki_link(rest, end - at, within))
                    .or_else(|| self.external_link(rest)),
                _ if text[..at].ends_with(char::is_alphanumeric) => None,
                _ => bare_url(rest),
            };
            let Some((pieces, length)) = found else {
                at += 1;
                continue;
            };
            tokens.extend(plain(&text[plain_from..at]).into_iter().chain(pieces).map(Token::Piece));
            tokens.extend(quotes.map(Token::Quotes));
            at += length;
            plain_from = at;
        }
        tokens.extend(plain(&text[plain_from..]).map(Token::Piece));
        emphasis::apply(tokens)
    }

    /// `[[target|label]]`, which takes up `text[..length]`.
    fn wiki_link(&mut self, text: &str, length: usize, within: Within) -> Found {
        let inside = &text[2..length - 2];
        let (name, rest) =
            inside.split_at(inside.find(['|', '[', ']', '{', '}', '<', '>', ATOM]).unwrap_or(inside.len()));
        let label = if rest.is_empty() { rest } else { rest.strip_prefix('|')? };
        let name = decode(name);
        let place = self.range(&text[..length]);
        let url = match (self.page.resolve)(&name) {
            Target::Url(url) => url,
            Target::Text => return None,
            Target::File { .. } if within == Within::Caption => return None,
            Target::Generated => {
                return Some((
                    vec![self.page.keep(place, "this link to a page that only the wiki has")],
                    length,
                ));
            }
            Target::Category(category) => {
                self.page.article.categories.push(category);
                return Some((Vec::new(), length));
            }
            Target::Missing(url) => {
                let message =
                    format!("this links to `{}`, which is not among the imported pages", name.trim());
                self.page.remark(place, message, "import or write that page, or remove the link from");
                url
            }
            Target::File { url, place: file, embedded } => {
                self.page.remark(
                    place,
                    "an export holds no uploaded files".into(),
                    format!("copy this one to {file}, for"),
                );
                if embedded {
                    return Some((self.image(url, label), length));
                }
                url
            }
        };
        // As in `[[queue]]s`.
        let trail = text[length..].split(|c: char| !c.is_ascii_lowercase()).next().unwrap_or_default();
        let mut label = match label.trim() {
            "" => vec![Piece::text(name.trim().trim_start_matches(':'))],
            label => self.pieces(label, Within::Label),
        };
        label.push(Piece::text(trail));
        Some((link(url, label), length + trail.len()))
    }

    /// `options` hold layout, which Markdown leaves to the theme, and at last the caption.
    fn image(&mut self, url: String, mut options: &str) -> Vec<Piece> {
        let mut alt = String::new();
        let mut caption = Vec::new();
        while !options.is_empty() {
            let option;
            (option, options) = split_option(options);
            let is_size = option
                .strip_suffix("px")
                .is_some_and(|size| size.chars().all(|c| c.is_ascii_digit() || c == 'x'));
            match option.split_once('=').filter(|_| !option.contains(ATOM)) {
                Some(("alt", text)) => alt = decode(text),
                Some(("upright" | "class" | "page" | "lang", _)) => {}
                _ if option.is_empty() || is_size || IMAGE_OPTIONS.contains(&option) => {}
                _ => {
                    caption.push(Piece::Inline(Inline::Html("<br>".into())));
                    caption.extend(self.pieces(option, Within::Caption));
                }
            }
        }
        caption.insert(0, Piece::Inline(Inline::Image { url, alt }));
        caption
    }

    /// `[https://example.org label]`
    fn external_link(&mut self, text: &str) -> Found {
        SCHEMES.iter().chain(&["//"]).find(|scheme| text[1..].starts_with(**scheme))?;
        let end = 1 + text[1..].find(['[', ']']).filter(|end| text[1 + end..].starts_with(']'))?;
        let (url, label) = text[1..end].split_at(url_length(&text[1..end]));
        let url = format!("{}{}", if url.starts_with("//") { "https:" } else { "" }, decode_url(url));
        Some((link(url, self.pieces(label.trim(), Within::Label)), end + 1))
    }
}

fn link(url: String, label: Vec<Piece>) -> Vec<Piece> {
    let (label, blocks) = tree::separate(label);
    // A footnote's mark is a link itself.
    let (footnotes, label): (Vec<_>, _) =
        label.into_iter().partition(|inline| matches!(inline, Inline::Footnote(_)));
    let inlines = [Inline::Link { url, label }].into_iter().chain(footnotes);
    inlines.map(Piece::Inline).chain(blocks.into_iter().map(Piece::Block)).collect()
}

fn bare_url(text: &str) -> Found {
    let scheme = SCHEMES.iter().find(|scheme| text.starts_with(**scheme))?;
    let url = &text[..url_length(text)];
    let closer = if url.contains('(') { '.' } else { ')' };
    let url = url.trim_end_matches([',', ';', '.', ':', '!', '?', closer]);
    (url.len() > scheme.len()).then(|| (link(decode_url(url), Vec::new()), url.len()))
}

fn url_length(text: &str) -> usize {
    let ends = |(at, c): &(usize, char)| {
        c.is_whitespace() || c.is_control() || "[]<>\"".contains(*c) || text[*at..].starts_with("''")
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// Other entities stay, since `&copy=1` is likelier to be a parameter.
fn decode_url(url: &str) -> String {
    url.replace("&amp;", "&")
}

/// From the start of each `[[` to the end of its `]]`.
fn link_ends(text: &str) -> FxHashMap<usize, usize> {
    let (mut ends, mut open, mut at) = (FxHashMap::default(), Vec::new(), 0);
    while let Some(skipped) = memchr::memchr2(b'[', b']', &text.as_bytes()[at..]) {
        at += skipped;
        let rest = &text[at..];
        if rest.starts_with("[[") && !rest.starts_with("[[[") {
            open.push(at);
        } else if rest.starts_with("]]")
            && let Some(start) = open.pop()
        {
            // In `[[Array|a[i]]]`, the first `]` belongs to the label.
            let is_early = rest.starts_with("]]]") && !rest.starts_with("]]]]") && {
                let inside = &text[start + 2..at];
                inside.rfind(['[', ']']).is_some_and(|last| inside[last..].starts_with('['))
            };
            at += 1 + usize::from(is_early);
            ends.insert(start, at + 1);
        }
        at += 1;
    }
    ends
}

/// Splits at the first `|` that is outside any link.
fn split_option(options: &str) -> (&str, &str) {
    let mut open = 0;
    let is_bar = |c| {
        open += i32::from(c == '[') - i32::from(c == ']');
        c == '|' && open <= 0
    };
    let (option, rest) = options.split_once(is_bar).unwrap_or((options, ""));
    (option.trim(), rest)
}

fn plain(masked: &str) -> Option<Piece> {
    Some(decode(masked)).filter(|text| !text.is_empty()).map(Piece::text)
}

fn decode(masked: &str) -> String {
    decode_html_entities(&masked.replace(FILLER, "")).into_owned()
}
