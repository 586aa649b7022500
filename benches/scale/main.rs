//! `cargo bench`: how time and memory grow, how soon `watch` answers, and what the other commands cost.
//!
//! It makes its own notes. Name sections to run only those, as in `cargo bench -- growth watch`.
//! `ALGONOTES_BIN` names another build to measure. It needs a Unix system.

mod commands;
mod growth;
mod notes;
mod site;
mod watch;

const SECTIONS: [(&str, fn()); 3] =
    [("growth", growth::run), ("watch", watch::run), ("commands", commands::run)];

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for name in &named {
        assert!(SECTIONS.iter().any(|(known, _)| known == name), "no section is named {name}");
    }
    for (name, run) in SECTIONS {
        if named.is_empty() || named.iter().any(|word| word == name) {
            println!("\n# {name}");
            run();
        }
    }
}
