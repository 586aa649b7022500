//! Adds a sample to a note, for `stress --save`.

use super::cannot_bless;
use super::revision::{Edit, Revision};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Span};
use crate::markdown::{self, Node};
use crate::note::Note;
use crate::note::problem::{Problem, Subject};
use crate::source::Sources;

/// How many places are tried below a block.
const MAX_PLACES: usize = 50;

/// The edit that puts the sample at the first place, below the problem's last sample or else its
/// generator, where it changes the meaning of nothing else.
pub fn add_sample<'a>(
    config: &Config,
    sources: &'a Sources,
    note: &Note,
    problem: &Problem,
    (input, output): &(String, String),
) -> Result<Revision<'a>, Diagnostic> {
    let text = sources.text(&note.path)?;
    let lines: Vec<&str> = text.lines().collect();
    let fences = format!("{}\n{}", fence("input", input), fence("output", output));
    let starts_block =
        |&at: &usize| lines[at - 1].trim().is_empty() && lines[at].starts_with(|c: char| !c.is_whitespace());
    let below = |line: usize| (line + 1..lines.len()).filter(starts_block).take(MAX_PLACES);
    let places = anchors(note, problem).into_iter().flat_map(below).map(|at| (at + 1, format!("{fences}\n")));
    let at_end = (lines.len() + 1, format!("{}\n{fences}", if text.ends_with('\n') { "" } else { "\n" }));
    for (line, text) in places.chain([at_end]) {
        let mut revision = Revision::new(sources);
        revision.add(&note.path, [Edit::of_lines(line as u32..line as u32, text)]);
        if gains_only(note, &revision.preview(config, &note.path)?, problem, input, output) {
            return Ok(revision);
        }
    }
    let span =
        problem.generator.as_ref().map_or_else(|| Span::file(&note.path), |it| it.program.span.clone());
    Err(cannot_bless(&span, "the note has no place where a new sample would read rightly", "add it yourself"))
}

fn fence(language: &str, text: &str) -> String {
    let marks = markdown::backticks(text, 3);
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    format!("{marks}{language}\n{text}{end}{marks}\n")
}

/// The last lines of the problem's last sample and of its generator, where those are in the note's own file.
fn anchors(note: &Note, problem: &Problem) -> Vec<usize> {
    let sample = problem
        .samples
        .iter()
        .flat_map(|sample| &sample.subjects)
        .filter(|it| matches!(it, Subject::Block(_)))
        .max();
    let blocks = [sample.copied(), problem.generator.as_ref().map(|it| Subject::Block(it.program.block))];
    let mut lines = [None; 2];
    markdown::walk(&note.document.nodes, &mut |node| {
        if let Node::CodeBlock(block) = node
            && block.span.file == note.path
            && let Some(index) = blocks.iter().position(|it| *it == Some(Subject::Block(block.id)))
        {
            lines[index] = block.closing_line;
        }
    });
    lines.into_iter().flatten().map(|line| line as usize).collect()
}

fn gains_only(old: &Note, new: &Note, problem: &Problem, input: &str, output: &str) -> bool {
    let samples = |note: &'_ Note| -> Vec<_> {
        let problems = note.checks.problems.iter();
        let all = problems.flat_map(|problem| problem.samples.iter().map(move |sample| (problem, sample)));
        all.map(|(problem, it)| (problem.section.clone(), it.input.text.clone(), it.output.text.clone()))
            .collect()
    };
    let mut kept = samples(new);
    let added = kept.iter().rposition(|(section, text, _)| *section == problem.section && text == input);
    added.is_some_and(|index| kept.remove(index).2.trim_end() == output.trim_end())
        && kept == samples(old)
        // A group of tabs or a list that was cut in two would add a third.
        && new.document.nodes.len() == old.document.nodes.len() + 2
        && new.diagnostics.len() <= old.diagnostics.len()
}
