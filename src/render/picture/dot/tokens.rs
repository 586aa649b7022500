//! The words of the DOT language.

use crate::render::picture::Misfit;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A name, a number or a keyword.
    Word(String),
    /// With its escapes still in it, apart from `\"`.
    Quoted(String),
    /// `->` or `--`
    Link,
    Mark(char),
}

/// Each token with its line, counted from 0.
pub fn tokens(text: &str) -> Result<Vec<(Token, usize)>, Misfit> {
    let (mut tokens, mut line, mut rest) = (Vec::new(), 0, text);
    while let Some(first) = rest.chars().next() {
        let unclosed = |what: &str| Misfit::at(line, format!("this {what} is never closed"));
        let is_in_word =
            |c: char| c.is_alphanumeric() || "_.".contains(c) || !c.is_ascii() && !c.is_whitespace();
        let (token, length) = match first {
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first == '#' || rest.starts_with("//") => (None, rest.find('\n').unwrap_or(rest.len())),
            _ if rest.starts_with("/*") => {
                (None, rest[2..].find("*/").ok_or_else(|| unclosed("comment"))? + 4)
            }
            _ if rest.starts_with("->") || rest.starts_with("--") => (Some(Token::Link), 2),
            '"' => {
                let end = closing_quote(rest).ok_or_else(|| unclosed("quote"))?;
                (Some(Token::Quoted(rest[1..end].replace("\\\"", "\"").replace("\\\n", ""))), end + 1)
            }
            '<' => {
                let end = closing_angle(rest).ok_or_else(|| unclosed("`<`"))?;
                let label = html_label(&rest[1..end])
                    .ok_or_else(|| Misfit::at(line, "HTML tables are not supported"))?;
                (Some(Token::Quoted(label)), end + 1)
            }
            _ if first == '-' || is_in_word(first) => {
                let start = first.len_utf8();
                let end = rest[start..].find(|c| !is_in_word(c)).map_or(rest.len(), |end| start + end);
                (Some(Token::Word(rest[..end].to_owned())), end)
            }
            _ => (Some(Token::Mark(first)), first.len_utf8()),
        };
        tokens.extend(token.map(|token| (token, line)));
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    Ok(tokens)
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut escaped = true;
    text.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })
}

fn closing_angle(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>');
        depth == 0
    })
}

/// The text of a label such as `x<sub>1</sub>`, which reads `x_1`.
fn html_label(html: &str) -> Option<String> {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (tag, after) = piece.split_once('>').unwrap_or((piece, ""));
        match tag.split([' ', '/']).next().unwrap_or_default().to_lowercase().as_str() {
            "table" => return None,
            "br" => text.push('\n'),
            "sub" => text.push('_'),
            "sup" => text.push('^'),
            _ => {}
        }
        text.push_str(after);
    }
    Some(text.trim().replace('\\', "\\\\"))
}
