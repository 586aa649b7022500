//! The preview: file events wake the pipeline, and a server hands its results to the browser.
//!
//! `files` → `changes` → `rebuild` → `preview` → `server` → `client.js`

mod changes;
mod files;
mod messages;
mod preview;
mod rebuild;
mod server;

pub use rebuild::{Options, follow};
pub use server::listen;
