//! A rebuild's messages, for the overlay and for the terminal.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::report;
use crate::source::Sources;

/// The overlay counts the rest.
const MAX_SHOWN: usize = 50;

/// All that is wrong with the site.
#[derive(Default, PartialEq)]
pub struct Troubles {
    pub diagnostics: BTreeSet<Diagnostic>,
    /// What stopped the rebuild, if that has no place in a file.
    pub fault: Option<String>,
}

#[derive(Default, Serialize)]
pub struct Messages {
    errors: usize,
    warnings: usize,
    shown: Vec<Message>,
}

#[derive(Serialize)]
struct Message {
    error: bool,
    text: String,
}

impl Troubles {
    pub fn of_fault(fault: &anyhow::Error) -> Self {
        let lines: Vec<_> = format!("error: {fault:#}").lines().map(crate::wording::printable).collect();
        Self { fault: Some(lines.join("\n")), ..Self::default() }
    }

    /// Errors come first, and then what concerns the files that were `saved` last.
    pub fn for_overlay(&self, saved: &BTreeSet<PathBuf>, sources: &Sources) -> Messages {
        let mut diagnostics: Vec<_> = self.diagnostics.iter().collect();
        diagnostics.sort_by_cached_key(|each| {
            (!each.is_error(), !saved.contains(&sources.on_disk(&each.span.file)))
        });
        let message = |diagnostic: &&Diagnostic| Message {
            error: diagnostic.is_error(),
            text: anstream::adapter::strip_str(report::human(diagnostic, sources).trim_end()).to_string(),
        };
        let fault = self.fault.iter().map(|text| Message { error: true, text: text.clone() });
        let errors = diagnostics.partition_point(|diagnostic| diagnostic.is_error());
        Messages {
            errors: errors + fault.len(),
            warnings: diagnostics.len() - errors,
            shown: fault.chain(diagnostics.iter().take(MAX_SHOWN).map(message)).collect(),
        }
    }

    /// Prints what is not among the `earlier` troubles.
    pub fn print_new(&self, earlier: &Self, sources: &Sources) {
        report::print(self.diagnostics.difference(&earlier.diagnostics), sources);
        if let Some(fault) = self.fault.as_ref().filter(|_| self.fault != earlier.fault) {
            writeln!(anstream::stderr(), "{fault}").ok();
        }
    }
}
