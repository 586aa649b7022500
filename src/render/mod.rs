//! Trees and verdicts to the bytes of a site.

pub mod body;
pub mod context;
pub mod feed;
pub mod highlight;
pub mod html;
pub mod math;
pub mod note_page;
pub mod pages;
pub mod picture;
pub mod plot;
pub mod search;
pub mod templates;
pub mod theme;
pub mod wiki;
