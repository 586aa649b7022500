//! `check --format json`

use serde_json::{Value, json};

use super::places::Places;
use super::{Findings, NoteFindings, human, is_allowed};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Sources;
use crate::verify::Run;

pub fn json(findings: &Findings, sources: &Sources, allow: &[Code]) -> String {
    let places = Places::new(findings.all_diagnostics(), sources);
    let runs = findings.notes.iter().flat_map(|note| note.runs.iter().map(move |each| run(note, each)));
    let diagnostics = findings.all_diagnostics().map(|each| diagnostic(each, &places, allow));
    let report = json!({
        "version": 1,
        "passed": !findings.fails_check(allow),
        "notes": findings.notes.iter().map(|note| &note.path).collect::<Vec<_>>(),
        "totals": findings.tally(),
        "runs": runs.collect::<Value>(),
        "diagnostics": diagnostics.collect::<Value>(),
    });
    format!("{report}\n")
}

fn run(note: &NoteFindings, run: &Run) -> Value {
    json!({
        "note": note.path,
        "file": run.span.file,
        "line": run.span.line,
        "problem": run.section,
        "program": run.program,
        "sample": run.sample,
        "verdict": run.verdict,
        "expects_failure": run.expects_failure,
        "cached": run.cached,
    })
}

fn diagnostic(diagnostic: &Diagnostic, places: &Places, allow: &[Code]) -> Value {
    json!({
        "severity": diagnostic.code.severity(),
        "code": diagnostic.code.name(),
        "file": diagnostic.span.file,
        "line": diagnostic.span.line,
        "column": places.column(&diagnostic.span),
        "message": diagnostic.message,
        "help": diagnostic.help,
        "allowed": is_allowed(diagnostic, allow),
        "rendered": human::plain(diagnostic, places),
    })
}
