//! What is known about a note's own HTML: its tags, which of them pair up, and what each element is.

mod code;
mod elements;
mod entities;
mod pairs;
mod tag;

pub use elements::{Kind, is_known_attribute, is_theme_class, is_theme_id, is_void, known};
pub use entities::decode;
pub use pairs::Pairs;
pub use tag::Tag;
