//! One note's answers as edits, proved by reading the edited note.

use std::collections::BTreeMap;

use super::answers::Answer;
use super::cannot_bless;
use super::editor::Editor;
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::markdown::{self, Cell, Claim, CodeBlock, Node};
use crate::note::Note;
use crate::note::checks::{Role, TableUse, last_line, states, table_use};
use crate::note::problem::{Rules, Sample, Subject};
use crate::verify::first_difference;

/// For each of a note's problems, the answers to its samples if they are known.
pub type Answers = [Option<Vec<Answer>>];

/// What a sample or a number will say.
pub struct Statement {
    /// Where its text starts, which for an include is in the included file.
    pub place: Span,
    pub text: String,
    pub is_new: bool,
    pub is_number: bool,
}

/// The parts of a note that may be rewritten.
#[derive(Default)]
struct Parts<'a> {
    /// Both are indexed by id.
    blocks: Vec<&'a CodeBlock>,
    claims: Vec<&'a Claim>,
    /// Each checked table's column of outputs, and whether all of it is one output.
    columns: BTreeMap<usize, (Vec<&'a Cell>, bool)>,
}

impl<'a> Parts<'a> {
    fn of(note: &'a Note) -> Self {
        let mut parts = Self::default();
        markdown::walk(&note.document.nodes, &mut |node| match node {
            Node::CodeBlock(block) => parts.blocks.push(block),
            Node::Claim(claim) => parts.claims.push(claim),
            Node::Table(table) => {
                let (column, is_one_output) = match table_use(table) {
                    Ok(Some(TableUse::Output { column })) => (column, true),
                    Ok(Some(TableUse::Samples)) => (1, false),
                    _ => return,
                };
                let cells = table.rows.iter().filter_map(|row| row.get(column)).collect();
                parts.columns.insert(table.id, (cells, is_one_output));
            }
            _ => {}
        });
        parts
    }
}

/// Makes the edits, and lists all that the note then states, changed or not.
pub fn write(note: &Note, answers: &Answers, editor: &mut Editor) -> Result<Vec<Statement>, Diagnostic> {
    let parts = Parts::of(note);
    let mut statements = Vec::new();
    let mut rows_seen: BTreeMap<usize, usize> = BTreeMap::new();
    for (sample, answer, rules) in answered(note, answers) {
        let text = output_text(sample, answer);
        let is_new = !answer.is_stated;
        match sample.subjects.iter().rfind(|subject| !matches!(subject, Subject::Claim(_))) {
            Some(Subject::Block(id)) if is_new => editor.fill_fence(parts.blocks[*id], &text)?,
            Some(Subject::Table(id)) => {
                let (column, is_one_output) = &parts.columns[id];
                let seen = rows_seen.entry(*id).or_default();
                let rows = if *is_one_output { 0..column.len() } else { *seen..*seen + 1 };
                *seen += 1;
                if is_new {
                    editor.fill_cells(column, rows, &text, rules)?;
                }
            }
            _ => {}
        }
        let place = sample.output.span_of_line(0).unwrap_or_else(|| sample.span.clone());
        statements.push(Statement { place, text, is_new, is_number: false });
    }
    Ok(statements)
}

/// Numbers quote the outputs as the note will state them, so `revised` has those written in.
pub fn write_numbers(
    note: &Note,
    revised: &Note,
    answers: &Answers,
    editor: &mut Editor,
) -> Result<Vec<Statement>, Diagnostic> {
    let (old, new) = (Parts::of(note).claims, Parts::of(revised).claims);
    let mut statements = Vec::new();
    for quote in revised.checks.quotes.iter().filter(|quote| answers[quote.problem].is_some()) {
        let problem = &revised.checks.problems[quote.problem];
        let line = last_line(&problem.samples[quote.sample].output.text);
        let is_new = !states(new[quote.claim], line, problem.rules.ignore_case);
        if is_new {
            editor.fill_claim(old[quote.claim], line)?;
        }
        let place = old[quote.claim].span.clone();
        statements.push(Statement { place, text: line.to_owned(), is_new, is_number: true });
    }
    Ok(statements)
}

/// The note with the edits made so far, if its samples are now right and no other block has changed.
pub fn read_back(
    config: &Config,
    note: &Note,
    answers: &Answers,
    editor: &Editor,
) -> Result<Note, Diagnostic> {
    let revised = editor.revision.preview(config, &note.path)?;
    if let Some(limit) = revised.diagnostics.iter().find(|diagnostic| diagnostic.code == Code::OverLimit) {
        let message = format!("with its outputs written in, {}", limit.message);
        return Err(cannot_bless(&Span::file(&note.path), message, "keep large outputs in a `tests` folder"));
    }
    let mut changed = answered(note, answers).filter(|(_, answer, _)| !answer.is_stated);
    let is_wrong = |((old, answer, rules), (new, ..)): &(Answered, Answered)| match answer.is_stated {
        true => old.output.text != new.output.text,
        false => first_difference(rules, &new.output.text, &answer.output).is_some(),
    };
    let wrong = match skeleton(note) == skeleton(&revised) {
        true => answered(note, answers).zip(answered(&revised, answers)).find(is_wrong).map(|(old, _)| old),
        false => changed.next(),
    };
    let Some((sample, answer, _)) = wrong else { return Ok(revised) };
    let message = "written here, this output would not read as the program printed it";
    let help = "use a plain `output` fence, or keep this sample in a `tests` folder";
    Err(cannot_bless(&sample.span, message, help).text("output", &answer.output))
}

/// All that blessing must leave alone: other blocks' text, the inputs, and how many numbers there are.
fn skeleton(note: &Note) -> (Vec<&str>, Vec<Vec<&str>>, usize, usize) {
    let Parts { blocks, claims, .. } = Parts::of(note);
    let others = blocks.into_iter().filter(|block| note.checks.blocks[block.id].role != Role::Output);
    let problems = note.checks.problems.iter();
    let inputs = problems.map(|problem| problem.samples.iter().map(|sample| &*sample.input.text).collect());
    (
        others.map(|block| &*block.code.text).collect(),
        inputs.collect(),
        claims.len(),
        note.checks.quotes.len(),
    )
}

type Answered<'a> = (&'a Sample, &'a Answer, &'a Rules);

fn answered<'a>(note: &'a Note, answers: &'a Answers) -> impl Iterator<Item = Answered<'a>> {
    note.checks.problems.iter().zip(answers).flat_map(|(problem, answers)| {
        let samples = problem.samples.iter().zip(answers.iter().flatten());
        samples.map(|(sample, answer)| (sample, answer, &problem.rules))
    })
}

fn output_text(sample: &Sample, answer: &Answer) -> String {
    match answer.is_stated {
        true => sample.output.text.clone(),
        false => answer.output.lines().flat_map(|line| [line, "\n"]).collect(),
    }
}
