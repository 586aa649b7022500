//! The few MathJax spellings that must change before KaTeX cuts the text into tokens.

use super::engine::is_math_symbol;
use crate::tex::{Tokens, with_percent_signs};

const TEXT_COMMANDS: [&str; 11] = [
    r"\text",
    r"\textrm",
    r"\textit",
    r"\textbf",
    r"\texttt",
    r"\textsf",
    r"\textnormal",
    r"\textsc",
    r"\mbox",
    r"\hbox",
    r"\fbox",
];

pub fn respell(tex: &str) -> String {
    let mut out = String::with_capacity(tex.len());
    let tex = with_percent_signs(tex);
    let mut tokens = Tokens::new(&tex);
    while let Some(token) = tokens.next() {
        match token {
            "%" => {
                tokens.skip_line();
                out.push('%');
            }
            // A formula is trimmed, which cuts a last `\ ` in two.
            "\\" => out.push_str(r"\ "),
            r"\verb" => out.push_str(verbatim(&mut tokens).as_str()),
            r"\begin" if tokens.rest().starts_with('{') => begin(&mut tokens, &mut out),
            r"\cfrac" if tokens.eat("[l]") || tokens.eat("[r]") => out.push_str(r"\cfrac "),
            r"\root" => out.push_str(&format!(r"\sqrt[{{{}}}]", tokens.until(r"\of"))),
            r"\buildrel" => out.push_str(&format!(r"\stackrel{{{}}}", tokens.until(r"\over"))),
            r"\raise" | r"\lower" => shift(token == r"\lower", &mut tokens, &mut out),
            r"\color" | r"\textcolor" | r"\colorbox" => {
                out.push_str(token);
                out.extend(color_by_model(&mut tokens));
            }
            _ if TEXT_COMMANDS.contains(&token) => {
                out.push_str(token);
                text(&mut tokens, &mut out);
            }
            _ => push_visible(token, &mut out),
        }
    }
    out
}

/// Text pasted from web pages holds spaces that TeX does not know.
fn push_visible(token: &str, out: &mut String) {
    match token {
        "\u{200b}" | "\u{2060}" | "\u{feff}" => {}
        _ if token.starts_with(char::is_whitespace) && token != "\n" => out.push(' '),
        _ => out.push_str(token),
    }
}

fn verbatim(tokens: &mut Tokens) -> String {
    let star = if tokens.eat("*") { "*" } else { "" };
    let mark = tokens.next().unwrap_or_default();
    let body: String = tokens.take_while(|token| *token != mark).collect();
    format!(r"\verb{star}{mark}{body}{mark}")
}

/// Drops the vertical position in `\begin{aligned}[t]`, which KaTeX would show.
fn begin(tokens: &mut Tokens, out: &mut String) {
    let mut ahead = *tokens;
    let mut name = ahead.by_ref().take(16).take_while(|token| *token != "}").collect::<String>();
    out.push_str(r"\begin");
    if matches!(&name[1..], "array" | "aligned" | "alignedat" | "gathered")
        && ahead.rest().starts_with('[')
        && ["[t]", "[b]", "[c]"].iter().any(|position| ahead.eat(position))
    {
        name.push('}');
        out.push_str(&name);
        *tokens = ahead;
    }
}

/// `\raise 2pt {x}` and `\lower.5ex\hbox{x}`
fn shift(lowers: bool, tokens: &mut Tokens, out: &mut String) {
    let sign = if lowers != tokens.eat("-") { "-" } else { "" };
    tokens.skip_spaces();
    let digits = tokens.rest().bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b' ')).count();
    let length: String = tokens.take(digits + "pt".len()).collect();
    let command = if tokens.eat(r"\hbox") { r"\raisebox" } else { r"\raise@math" };
    out.push_str(&format!("{command}{{{sign}{length}}}"));
}

/// Takes `[rgb]{1, 0, 0}` or its like, if that comes next, and gives `{#ff0000}`.
fn color_by_model(tokens: &mut Tokens) -> Option<String> {
    let (model, values) = (tokens.option()?, tokens.argument());
    let hex = |scale: f64| -> Option<String> {
        let channel =
            |value: &str| Some(format!("{:02x}", (value.trim().parse::<f64>().ok()? * scale).round() as u8));
        values.split(',').map(channel).collect()
    };
    let digits = match model {
        "HTML" => Some(values.to_owned()),
        "RGB" => hex(1.0),
        "rgb" => hex(255.0),
        "gray" => hex(255.0).map(|channel| channel.repeat(3)),
        _ => None,
    };
    // KaTeX reports a colour that we cannot read.
    Some(digits.map_or_else(|| format!("{{[{model}] {values}}}"), |digits| format!("{{#{digits}}}")))
}

/// Copies the braced text that comes next, with `&` and `%` as plain characters, and symbols as math.
fn text(tokens: &mut Tokens, out: &mut String) {
    if !tokens.eat("{") {
        return;
    }
    out.push('{');
    let (mut depth, mut in_math) = (1, false);
    for token in tokens {
        match token {
            "{" => depth += 1,
            "}" => depth -= 1,
            "$" | r"\(" | r"\)" => in_math = !in_math,
            "&" | "%" if !in_math => out.push('\\'),
            _ if !in_math && token.starts_with('\\') && is_math_symbol(token) => {
                out.extend([r"\ensuremath{", token, "}"]);
                continue;
            }
            _ => {}
        }
        push_visible(token, out);
        if depth == 0 {
            break;
        }
    }
}
