//! A problem's samples and the files of its `tests` folder, as one list.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::execution::with_last_line_break;
use super::trial::Question;
use crate::cache::Key;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::note::problem::{Problem, Sample};
use crate::paths::{SourcePath, without_extension};
use crate::source::Sources;
use crate::text::{MAX_TEXT_BYTES, read_text};

pub struct Case<'a> {
    /// A [`Question::key`].
    pub key: Key,
    pub origin: Origin<'a>,
}

pub enum Origin<'a> {
    Sample(&'a Sample),
    /// Read again when needed: a site's tests together may not fit in memory.
    Files {
        input: SourcePath,
        answer: SourcePath,
    },
}

impl Origin<'_> {
    pub fn ask<T>(&self, sources: &Sources, work: impl FnOnce(&Question) -> T) -> Result<T, Diagnostic> {
        match self {
            Self::Sample(sample) => Ok(work(&Question::new(&sample.input.text, Some(&sample.output.text)))),
            Self::Files { input, answer } => {
                let read = |path| read_text(&sources.on_disk(path), path, MAX_TEXT_BYTES);
                Ok(work(&Question::new(
                    &with_last_line_break(read(input)?.to_string()),
                    Some(&read(answer)?),
                )))
            }
        }
    }

    /// Where line `index` (from 0) of the answer stands, or else where the answer does.
    pub fn answer_span(&self, index: Option<u32>) -> Span {
        match self {
            Self::Sample(sample) => {
                index.and_then(|at| sample.output.span_of_line(at)).unwrap_or(sample.span.clone())
            }
            Self::Files { answer, .. } => Span::line(answer, index.unwrap_or(0) + 1),
        }
    }
}

pub fn of_problem<'a>(
    sources: &Sources,
    note: &SourcePath,
    problem: &'a Problem,
    mistakes: &mut Vec<Diagnostic>,
) -> Vec<Case<'a>> {
    let files = problem.tests.iter().flat_map(|name| pairs(sources, note, name, mistakes));
    let origins: Vec<Origin> = problem.samples.iter().map(Origin::Sample).chain(files).collect();
    let case = |origin: Origin<'a>| match origin.ask(sources, |question| question.key) {
        Ok(key) => Some(Case { key, origin }),
        Err(mistake) => {
            mistakes.push(mistake);
            None
        }
    };
    origins.into_iter().filter_map(case).collect()
}

fn pairs(
    sources: &Sources,
    note: &SourcePath,
    name: &Spanned<String>,
    mistakes: &mut Vec<Diagnostic>,
) -> Vec<Origin<'static>> {
    let missing = |message: String| Diagnostic::new(Code::MissingTests, name.span.clone(), message);
    let folder = sources.find(note, &name.value).map_err(|refusal| refusal.reason().to_owned());
    let files = folder.and_then(|folder| {
        files_in(sources, note, &folder).map_err(|error| format!("cannot be listed: {error}"))
    });
    let with = |extension: &'static str| {
        let has_it =
            move |file: &&SourcePath| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        files.iter().flatten().filter(has_it).map(|file| (without_extension(file.as_str()), file))
    };
    let stems: BTreeSet<&str> = with("in").map(|(stem, _)| stem).collect();
    if stems.is_empty() {
        let reason = files.as_ref().err().map_or("holds no `.in` file", String::as_str);
        let help = "name a folder that holds NAME.in files, each with its NAME.ans or NAME.out";
        mistakes.push(missing(format!("the tests folder `{}` {reason}", name.value)).help(help));
        return Vec::new();
    }
    // Where there are both, the `.out` is likely some program's.
    let answers: BTreeMap<&str, &SourcePath> = with("out").chain(with("ans")).collect();
    let mut origins = Vec::new();
    for (stem, input) in with("in") {
        match answers.get(stem) {
            Some(&answer) => origins.push(Origin::Files { input: input.clone(), answer: answer.clone() }),
            None => mistakes.push(
                missing(format!("`{input}` has no answer")).help(format!("add `{stem}.ans` or `{stem}.out`")),
            ),
        }
    }
    let unused = answers.iter().filter(|(stem, _)| !stems.contains(*stem));
    mistakes.extend(
        unused.map(|(stem, answer)| {
            missing(format!("`{answer}` has no input")).help(format!("add `{stem}.in`"))
        }),
    );
    origins
}

/// With those of its subfolders, unless the note lies in it too: they may then be other notes' tests.
fn files_in(sources: &Sources, note: &SourcePath, folder: &SourcePath) -> io::Result<Vec<SourcePath>> {
    let mut files = sources.list(folder)?;
    if note.within(folder).is_some() {
        return Ok(files);
    }
    let mut subfolders = Vec::new();
    for entry in std::fs::read_dir(sources.on_disk(folder))? {
        let entry = entry?;
        subfolders
            .extend(entry.file_type()?.is_dir().then(|| entry.file_name().to_string_lossy().into_owned()));
    }
    subfolders.sort_by(|a, b| natord::compare(a, b).then_with(|| a.cmp(b)));
    for name in subfolders.iter().filter(|name| !name.starts_with('.')) {
        files.extend(files_in(sources, note, &folder.join(name))?);
    }
    Ok(files)
}
