//! TeX as text.

mod plain;
mod tokens;

pub use plain::plain_text;
pub use tokens::Tokens;
