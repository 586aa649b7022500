//! Code to HTML with one short class a token.

/// Appends `code`, escaped, with `<span class="…">` around its tokens. Spans never nest or hold a line break.
///
/// The classes: `k` keyword, `t` type, `f` function, `s` string, `n` number, `l` other literal or constant,
/// `c` comment, `p` preprocessor line or annotation, `v` variable or key, `a` added line, `d` deleted line.
///
/// If the highlighter fails, the code is appended plain and the error says why.
pub fn write(_language: &str, code: &str, out: &mut String) -> Result<(), String> {
    super::html::push_text(out, code); // PENDING
    Ok(())
}
