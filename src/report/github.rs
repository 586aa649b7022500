//! `check --format github`: workflow commands that put each message on its line of a pull request.

use std::path::Path;

use super::places::Places;
use super::{Findings, human, is_allowed};
use crate::diagnostic::{Code, Diagnostic};
use crate::git;
use crate::paths::{SourcePath, slashed};
use crate::source::Sources;
use crate::wording::printable;

pub fn github(findings: &Findings, sources: &Sources, allow: &[Code]) -> String {
    let places = Places::new(findings.all_diagnostics(), sources);
    let site = place_in_repository(&sources.on_disk(&SourcePath::default())).unwrap_or_default();
    let annotation = |diagnostic: &Diagnostic| {
        let Diagnostic { span, code, .. } = diagnostic;
        let level = match diagnostic.is_error() {
            true => "error",
            false if is_allowed(diagnostic, allow) => "notice",
            false => "warning",
        };
        let file = escape(&printable(site.join(span.file.as_str()).as_str()))
            .replace(':', "%3A")
            .replace(',', "%2C");
        let (line, column, title) = (span.line, places.column(span), code.name());
        let shown = human::plain(diagnostic, &places);
        let message = escape(shown.split_once("]: ").map_or(&shown, |(_, after_code)| after_code));
        format!("::{level} file={file},line={line},col={column},title={title}::{message}\n")
    };
    findings.all_diagnostics().map(annotation).collect()
}

/// GitHub takes paths from the repository's root. A checkout made without git has no `.git`.
fn place_in_repository(site: &Path) -> Option<SourcePath> {
    let repository = match git::repository(site) {
        Some(folder) => folder.to_owned(),
        None => dunce::canonicalize(std::env::var_os("GITHUB_WORKSPACE")?).ok()?,
    };
    Some(SourcePath::new(&slashed(site.strip_prefix(repository).ok()?)?))
}

fn escape(printable: &str) -> String {
    printable.replace('%', "%25").replace('\n', "%0A")
}
