//! Writes the reference program's output into notes: their `output` fences, table cells and numbers.
//!
//! ```text
//! answers    runs the programs, and finds what they agree on
//! plan       turns that into edits, through fence and cells, and reads the edited note back
//! revision   applies edits to a file's own bytes, and saves it
//! ```

mod answers;
mod cells;
mod editor;
mod fence;
mod plan;
pub mod revision;
mod sample;
mod spelling;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;

use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::note::Note;
use crate::paths::SourcePath;
use crate::source::Sources;
use crate::verify::{Bench, spoils_runs};
use editor::Editor;
use plan::{Answers, Statement};
use revision::{Revision, unchanged_text};
pub use sample::add_sample;

#[derive(Default)]
pub struct Blessed {
    /// How many outputs and numbers were rewritten, and how many outputs were right already.
    pub outputs: usize,
    pub numbers: usize,
    pub unchanged: usize,
    pub files: Vec<SourcePath>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A note that is ready to be written.
struct Plan<'a> {
    note: &'a Note,
    statements: Vec<Statement>,
    revision: Revision<'a>,
}

/// A note with an error is left as it is, and the others are still written.
pub fn bless(bench: &Bench, config: &Config, sources: &Sources, notes: &[Note]) -> Result<Blessed> {
    let planned = notes.par_iter().map(|note| {
        let mut diagnostics = Vec::new();
        Ok((plan(bench, config, sources, note, &mut diagnostics)?, diagnostics))
    });
    let (plans, diagnostics): (Vec<_>, Vec<_>) = planned.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    let plans: Vec<Plan> = plans.into_iter().flatten().collect();
    let mut blessed = Blessed { diagnostics: diagnostics.concat(), ..Blessed::default() };

    let disputed = disputed_places(&plans);
    let mut revision = Revision::new(sources);
    for plan in plans {
        if let Some(refusal) = plan.refusal(sources, &disputed) {
            blessed.diagnostics.push(refusal);
            continue;
        }
        let count = |kind| plan.statements.iter().filter(|it| (it.is_new, it.is_number) == kind).count();
        blessed.outputs += count((true, false));
        blessed.numbers += count((true, true));
        blessed.unchanged += count((false, false));
        revision.merge(plan.revision);
    }
    match revision.save()? {
        None => blessed.files.extend(revision.files().cloned()),
        Some(changed) => blessed.diagnostics.push(changed),
    }
    blessed.diagnostics.sort();
    blessed.diagnostics.dedup();
    Ok(blessed)
}

fn plan<'a>(
    bench: &Bench,
    config: &'a Config,
    sources: &'a Sources,
    note: &'a Note,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Option<Plan<'a>>> {
    let has_samples = note.checks.problems.iter().any(|problem| !problem.samples.is_empty());
    let stops = |it: &Diagnostic| spoils_runs(it) && (has_samples || it.is_error());
    let hides_output = |it: &Diagnostic| {
        [Code::UnpairedSample, Code::UncheckedNumber].contains(&it.code)
            || it.code == Code::BadTable && !note.checks.problems.is_empty()
    };
    diagnostics.extend(note.diagnostics.iter().filter(|it| stops(it) || hides_output(it)).cloned());
    if !has_samples || diagnostics.iter().any(stops) {
        return Ok(None);
    }
    let mut answers = Vec::new();
    for problem in &note.checks.problems {
        answers.push(match problem.samples.is_empty() {
            true => None,
            false => answers::find(bench, &bench.lineup(&note.path, problem), problem, diagnostics)?,
        });
    }
    if diagnostics.iter().any(stops) {
        return Ok(None);
    }
    Ok(Plan::new(config, sources, note, &answers).map_err(|refusal| diagnostics.push(refusal)).ok())
}

impl<'a> Plan<'a> {
    fn new(
        config: &'a Config,
        sources: &'a Sources,
        note: &'a Note,
        answers: &Answers,
    ) -> Result<Self, Diagnostic> {
        let mut editor = Editor::new(config, sources);
        let mut statements = plan::write(note, answers, &mut editor)?;
        let revised = plan::read_back(config, note, answers, &editor)?;
        statements.extend(plan::write_numbers(note, &revised, answers, &mut editor)?);
        if statements.iter().any(|it| it.is_new && it.is_number) {
            let revised = plan::read_back(config, note, answers, &editor)?;
            let quotes = plan::write_numbers(note, &revised, answers, &mut Editor::new(config, sources))?;
            if let Some(wrong) = quotes.iter().find(|it| it.is_new) {
                let message = format!("`{}` cannot be written between these brackets", wrong.text);
                return Err(cannot_bless(&wrong.place, message, "type it yourself, on one line"));
            }
        }
        Ok(Self { note, statements, revision: editor.revision })
    }

    fn refusal(&self, sources: &Sources, disputed: &BTreeSet<Span>) -> Option<Diagnostic> {
        if let Some(shared) = self.statements.iter().find(|it| disputed.contains(&it.place)) {
            let message = "this is included more than once, and would have to say different things";
            return Some(cannot_bless(&shared.place, message, "give each sample an output of its own"));
        }
        self.revision.files().next()?;
        self.revision.files().chain([&self.note.path]).find_map(|file| unchanged_text(sources, file).err())
    }
}

fn disputed_places(plans: &[Plan]) -> BTreeSet<Span> {
    let mut texts = BTreeMap::new();
    let statements = plans.iter().flat_map(|plan| &plan.statements);
    let disputed =
        statements.filter(|it| *texts.entry((&it.place, it.is_number)).or_insert(&it.text) != &it.text);
    disputed.map(|statement| statement.place.clone()).collect()
}

fn cannot_bless(span: &Span, message: impl Into<String>, help: &str) -> Diagnostic {
    Diagnostic::new(Code::CannotBless, span.clone(), message).help(help)
}
