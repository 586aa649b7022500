//! Code to HTML with one short class a token.

mod class;
mod compact;
mod quote;
mod runs;
mod stock;
#[cfg(test)]
mod tests;

use crate::diagnostic::contain_panic;
use runs::Runs;

/// Appends `code`, escaped, with `<span class="…">` around its tokens. Spans never nest or hold a line break.
///
/// The classes: `k` keyword, `t` type, `f` function, `s` string, `n` number, `l` other literal or constant,
/// `c` comment, `p` preprocessor line or annotation, `v` variable or key, `a` added line, `d` deleted line.
///
/// If the highlighter fails, the code is appended plain and the error says why.
pub fn write(language: &str, code: &str, out: &mut String) -> Result<(), String> {
    write_classified(code, || classify(language, code), out)
}

fn write_classified(
    code: &str,
    classify: impl FnOnce() -> Result<Runs, String>,
    out: &mut String,
) -> Result<(), String> {
    let runs = contain_panic(classify).flatten();
    match &runs {
        Ok(runs) => runs.write(code, out),
        Err(_) => super::html::push_text(out, code),
    }
    runs.map(drop)
}

fn classify(language: &str, code: &str) -> Result<Runs, String> {
    match compact::Grammar::find(language) {
        Some(grammar) => Ok(grammar.classify(code)),
        None => stock::classify(language, code),
    }
}
