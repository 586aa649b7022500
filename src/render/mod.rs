//! Trees and verdicts to the bytes of a site.

pub mod body;
pub mod context;
pub mod highlight;
pub mod html;
pub mod math;
pub mod picture;
pub mod plot;
pub mod search;
