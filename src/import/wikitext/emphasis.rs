//! Runs of apostrophes, which switch italics and bold on and off until the end of the line.

use std::collections::VecDeque;

use super::tree::{Inline, Piece, Style};

pub enum Token {
    Piece(Piece),
    /// Two, three or five apostrophes.
    Quotes(usize),
}

/// A piece, with whether it is italic and whether it is bold.
type Styled = (Piece, [bool; 2]);

pub fn apply(mut tokens: Vec<Token>) -> Vec<Piece> {
    balance(&mut tokens);
    let (mut italic, mut bold) = (false, false);
    let mut styled = VecDeque::new();
    for token in tokens {
        match token {
            Token::Quotes(count) => (italic, bold) = (italic ^ (count != 3), bold ^ (count != 2)),
            Token::Piece(block @ Piece::Block(_)) => styled.push_back((block, [false; 2])),
            Token::Piece(inline) => styled.push_back((inline, [italic, bold])),
        }
    }
    nest(styled)
}

/// Where both styles would stay open, as in `''Dijkstra'''s`, one bold mark is an apostrophe and an italic mark.
fn balance(tokens: &mut Vec<Token>) {
    let is_odd = |other| {
        tokens.iter().filter(|token| matches!(token, Token::Quotes(count) if *count != other)).count() % 2
            == 1
    };
    if is_odd(2)
        && is_odd(3)
        && let Some(at) = tokens.iter().position(|token| matches!(token, Token::Quotes(3)))
    {
        tokens.splice(at..=at, [Token::Piece(Piece::text("'")), Token::Quotes(2)]);
    }
}

/// The style that lasts longer goes outside.
fn nest(mut styled: VecDeque<Styled>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while !styled.is_empty() {
        let run = |style: Style| styled.iter().take_while(|(_, styles)| styles[style as usize]).count();
        let style = if run(Style::Italic) > run(Style::Bold) { Style::Italic } else { Style::Bold };
        match run(style) {
            0 => pieces.extend(styled.pop_front().map(|(piece, _)| piece)),
            length => {
                let mut inside: VecDeque<Styled> = styled.drain(..length).collect();
                inside.iter_mut().for_each(|(_, styles)| styles[style as usize] = false);
                pieces.push(Piece::Inline(Inline::Emphasis(style, super::tree::separate(nest(inside)).0)));
            }
        }
    }
    pieces
}
