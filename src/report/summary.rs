//! The closing lines of a run.

use super::Findings;
use crate::verify::Verdict;
use crate::wording::counted;

/// A few lines that count what was verified and what was not, and the errors and warnings.
pub fn summary(findings: &Findings) -> String {
    let tally = findings.tally();
    let runs = || findings.notes.iter().flat_map(|note| &note.runs);
    let made = || runs().filter(|run| run.verdict != Verdict::NotRun);
    let failed = |expected: bool| {
        made().filter(|run| run.verdict != Verdict::Accepted && run.expects_failure == expected).count()
    };
    let errors = findings.all_diagnostics().filter(|diagnostic| diagnostic.is_error()).count();
    let warnings = findings.all_diagnostics().count() - errors;
    let lines = [
        line(
            "Code blocks",
            &[
                (tally.verified, "verified"),
                (tally.compiles, "only compiled"),
                (tally.expected_failure, "failed as expected"),
                (tally.not_verified, "not verified"),
            ],
        ),
        line(
            "Samples",
            &[(tally.samples_verified, "verified"), (tally.samples_not_verified, "not verified")],
        ),
        line(
            "Runs",
            &[
                (runs().filter(|run| run.verdict == Verdict::Accepted).count(), "accepted"),
                (failed(true), "failed as expected"),
                (failed(false), "failed"),
                (runs().count() - made().count(), "not run"),
                (made().filter(|run| run.cached).count(), "from the cache"),
            ],
        ),
    ];
    let notes = counted(findings.notes.len(), "note");
    format!("{}{notes}: {}, {}\n", lines.concat(), counted(errors, "error"), counted(warnings, "warning"))
}

/// Gives the first count always and the others unless they are zero. Empty if all are zero.
fn line(title: &str, counts: &[(usize, &str)]) -> String {
    if counts.iter().all(|(count, _)| *count == 0) {
        return String::new();
    }
    let shown = counts.iter().enumerate().filter(|(index, (count, _))| *index == 0 || *count > 0);
    let parts: Vec<_> = shown.map(|(_, (count, words))| format!("{count} {words}")).collect();
    format!("{title}: {}\n", parts.join(", "))
}
