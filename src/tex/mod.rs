//! TeX as text.

mod percent;
mod plain;
mod tokens;

pub use percent::with_percent_signs;
pub use plain::plain_text;
pub use tokens::Tokens;
