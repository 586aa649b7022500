//! A static-site generator for algorithm notes that runs their samples at build time.
//!
//! `docs/architecture.md` maps the modules. Data flows one way:
//! disk → sources → note → site → verdicts → artifacts → output folder or preview server.

pub mod bless;
pub mod cache;
pub mod cli;
pub mod config;
pub mod diagnostic;
pub mod git;
pub mod import;
pub mod markdown;
pub mod measure;
pub mod note;
pub mod output;
pub mod paths;
pub mod pipeline;
pub mod process;
pub mod render;
pub mod report;
pub mod scaffold;
pub mod site;
pub mod solvers;
pub mod source;
pub mod tex;
pub mod text;
pub mod verify;
pub mod watch;
pub mod wording;

#[cfg(test)]
#[path = "../tests/cli/fuzz.rs"]
mod fuzz;
