//! The JSON that the Competitive Companion browser extension sends for a problem.

use serde::Deserialize;

use super::input::Input;
use super::note::{Keys, Names, NewNote};
use super::write::fence;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::scaffold::names::slug;
use crate::scaffold::values::plain_title;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    name: String,
    /// The judge and the contest.
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Stream {
    #[serde(rename = "fileName")]
    file_name: Option<String>,
}

/// The file holds one problem, a list of them, or several one after the other.
pub fn notes(input: &Input, names: &mut Names) -> Result<Vec<NewNote>, Diagnostic> {
    let problems: Result<Vec<Problem>, _> = if input.text.trim_start().starts_with('{') {
        serde_json::Deserializer::from_str(&input.text).into_iter().collect()
    } else {
        serde_json::from_str(&input.text)
    };
    let problems = problems.map_err(|error| {
        let offset = error.column().saturating_sub(1) as u32;
        let span = Span { offset, width: 1, ..Span::line(&input.path, error.line().max(1) as u32) };
        let reason = error.to_string();
        let reason = reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason);
        Diagnostic::new(
            Code::BadImport,
            span,
            format!("this is no problem from Competitive Companion: {reason}"),
        )
        .help("save the whole JSON body that the extension sends, with its `name` and `tests`")
    })?;
    Ok(problems
        .iter()
        .map(|problem| problem.note(names.take(&slug(&problem.name)), Span::file(&input.path)))
        .collect())
}

impl Problem {
    fn note(&self, name: String, origin: Span) -> NewNote {
        // Judges that state no limit send 0.
        let limit =
            |amount: Option<f64>| amount.map(|amount| amount.ceil() as u64).filter(|amount| *amount > 0);
        let time =
            |ms: u64| if ms.is_multiple_of(1000) { format!("{}s", ms / 1000) } else { format!("{ms}ms") };
        let mut keys = Keys::default();
        keys.value("title", Some(plain_title(&self.name)));
        keys.value("description", self.group.as_ref());
        keys.value("source", self.url.as_ref());
        keys.value("time_limit", limit(self.time_limit).map(time));
        keys.value("memory_limit", limit(self.memory_limit).map(|megabytes| format!("{megabytes}MB")));
        let remark = |(message, help): (String, &str)| {
            Diagnostic::new(Code::NotConverted, origin.clone(), message).help(help)
        };
        let remarks = self.caveats().map(remark).collect();
        NewNote { name, text: keys.above(&self.samples()), private: false, origin, remarks }
    }

    fn samples(&self) -> String {
        let block = |role: &str, text: &str| {
            let info =
                if self.interactive == Some(true) { format!("text title=\"{role}\"") } else { role.into() };
            fence(&info, &text.replace("\r\n", "\n").replace('\r', "\n"))
        };
        let blocks =
            self.tests.iter().flat_map(|test| [block("input", &test.input), block("output", &test.output)]);
        blocks.collect::<Vec<_>>().join("\n\n")
    }

    /// Each as a message and its help.
    fn caveats(&self) -> impl Iterator<Item = (String, &str)> {
        let interactive = (self.interactive == Some(true)).then(|| {
            (
                format!("`{}` is interactive, so its samples are kept as text", self.name),
                "test its solution at the judge",
            )
        });
        let files =
            [&self.input, &self.output].into_iter().flatten().filter_map(|stream| stream.file_name.as_ref());
        interactive.into_iter().chain(files.map(|file| {
            (
                format!("the judge of `{}` uses the file `{file}`", self.name),
                "let the note's solutions use stdin and stdout",
            )
        }))
    }
}
