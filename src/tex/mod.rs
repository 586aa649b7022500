//! TeX as text.

/// A formula as readable plain text: `O(n log n)` for `O(n \log n)`.
pub fn plain_text(tex: &str) -> String {
    tex.to_owned() // PENDING
}
