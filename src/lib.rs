//! A static-site generator for algorithm notes that runs their samples at build time.
//!
//! `docs/architecture.md` maps the modules. Data flows one way:
//! disk → sources → note → site → verdicts → artifacts → output folder or preview server.
//!
//! The library is no public interface. The modules that are `pub` are so for the binary and the fuzz tests.

mod bless;
mod cache;
pub mod cli;
mod config;
pub mod diagnostic;
mod git;
mod import;
pub mod markdown;
mod measure;
pub mod note;
mod output;
pub mod paths;
mod pipeline;
mod process;
pub mod render;
mod report;
mod scaffold;
mod site;
mod solvers;
mod source;
mod tex;
mod text;
mod verify;
mod watch;
mod wording;

#[cfg(test)]
#[path = "../tests/cli/fuzz.rs"]
mod fuzz;
