//! The meaning of the words after a fence's language.

use std::ops::RangeInclusive;

use super::{BlockUse, View};
use crate::config::data;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned, near_miss, nearest};
use crate::markdown::{CodeBlock, Flag};
use crate::note::problem::Failure;

#[rustfmt::skip]
const OUR_FLAGS: [&str; 15] = [
    "tab", "solution", "ignore", "part", "expect", "checker", "generator", "max_size", "complexity", "name",
    "title", "hl_lines", "linenums", "view", "directed",
];

/// Other tools' flags that are common, or that look like a slip for one of ours.
const OTHER_TOOLS_FLAGS: [&str; 7] = ["file", "id", "class", "tag", "port", "checked", "generated"];

const FAILURES: [(&str, Failure); 5] = [
    ("wrong-answer", Failure::WrongAnswer),
    ("time-limit", Failure::TimeLimit),
    ("memory-limit", Failure::MemoryLimit),
    ("runtime-error", Failure::RuntimeError),
    ("compile-error", Failure::CompileError),
];

const VIEWS: [(&str, View); 3] =
    [("grid", View::Grid), ("graph", View::Graph { directed: false }), ("tree", View::Tree)];

/// What a fence's code is for. A fence has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Solution,
    Part,
    Checker,
    Generator,
}

/// The flags that decide what runs.
#[derive(Debug, Default)]
pub struct Flags<'a> {
    pub tab: bool,
    pub ignore: bool,
    pub job: Option<(Job, &'a Flag)>,
    pub expect: Option<(Failure, &'a Flag)>,
    pub max_size: Option<(u32, &'a Flag)>,
    pub complexity: Option<Spanned<String>>,
    pub name: Option<Spanned<String>>,
    directed: Option<&'a Flag>,
}

pub fn read<'a>(block: &'a CodeBlock, diagnostics: &mut Vec<Diagnostic>) -> (Flags<'a>, BlockUse) {
    let (mut flags, mut display) = (Flags::default(), BlockUse::default());
    let mistakes = block.flags.iter().filter_map(|flag| flags.take(flag, &mut display).err());
    diagnostics.extend(mistakes);
    diagnostics.extend(flag_in_place_of_language(block, &mut display));
    diagnostics.extend(language_in_place_of_flag(block, flags.tab));
    match (flags.directed, &mut display.view) {
        (Some(_), Some(View::Graph { directed })) => *directed = true,
        (Some(flag), None | Some(View::Grid)) => diagnostics.push(unused(flag, "add `view=graph`")),
        _ => {}
    }
    (flags, display)
}

impl<'a> Flags<'a> {
    fn take(&mut self, flag: &'a Flag, display: &mut BlockUse) -> Result<(), Diagnostic> {
        match flag.name.as_str() {
            "tab" => self.tab = true,
            "ignore" => self.ignore = switch(flag, Code::BadFlag)?,
            "solution" => self.take_job(Job::Solution, flag)?,
            "part" => self.take_job(Job::Part, flag)?,
            "checker" => self.take_job(Job::Checker, flag)?,
            "generator" => self.take_job(Job::Generator, flag)?,
            "expect" => self.expect = Some((choice(flag, &FAILURES, Code::BadFlag)?, flag)),
            "max_size" => self.max_size = Some((max_size(flag)?, flag)),
            "complexity" => self.complexity = Some(value(flag, "complexity=\"n log n\"")?),
            "name" => self.name = Some(value(flag, "name=empty")?),
            "hidden" => {
                let hidden = switch(flag, Code::PrivacyTypo);
                display.hidden |= hidden != Ok(false);
                hidden?;
            }
            "title" | "filename" => display.title = flag.value.clone().filter(|title| !title.is_empty()),
            "hl_lines" => display.marked_lines.extend(marked_lines(flag)?),
            "linenums" => display.numbered_from = first_line_number(flag),
            "view" => display.view = Some(choice(flag, &VIEWS, Code::BadValue)?),
            "directed" => self.directed = switch(flag, Code::BadValue)?.then_some(flag),
            name if OTHER_TOOLS_FLAGS.contains(&name) => {}
            name => match line_ranges(name) {
                Some(ranges) => display.marked_lines.extend(ranges),
                None => return stranger(name, flag, display),
            },
        }
        Ok(())
    }

    fn take_job(&mut self, job: Job, flag: &'a Flag) -> Result<(), Diagnostic> {
        if !switch(flag, Code::BadFlag)? {
            return Ok(());
        }
        match *self.job.get_or_insert((job, flag)) {
            (first, _) if first == job => Ok(()),
            (_, first) => {
                let message = format!("a block cannot be both `{}` and `{}`", first.name, flag.name);
                Err(Diagnostic::new(Code::BadFlag, flag.span.clone(), message).help("keep one of the two"))
            }
        }
    }
}

pub fn unused(flag: &Flag, help: &str) -> Diagnostic {
    Diagnostic::new(Code::UnusedFlag, flag.span.clone(), format!("`{}` has no effect here", flag.name))
        .help(help)
}

/// A flag that is not ours passes, unless it looks like a slip for one that is.
fn stranger(name: &str, flag: &Flag, display: &mut BlockUse) -> Result<(), Diagnostic> {
    let means_hidden = |word| {
        ["hide", "secret", "invisible"].contains(&word)
            || near_miss(word, ["hidden", "private", "draft"]).is_some()
    };
    if words(name).any(means_hidden) {
        display.hidden = true;
        return Err(privacy_typo(name, &flag.span, "write `hidden` to keep it off the page"));
    }
    let meant =
        if name == "except" { Some("expect") } else { words(name).find_map(|w| near_miss(w, OUR_FLAGS)) };
    let Some(meant) = meant else { return Ok(()) };
    let message = format!("`{name}` is not a fence flag");
    Err(Diagnostic::new(Code::UnknownFlag, flag.span.clone(), message).suggest(Some(meant)))
}

fn flag_in_place_of_language(block: &CodeBlock, display: &mut BlockUse) -> Option<Diagnostic> {
    let language = block.language.as_deref()?;
    let means_hidden =
        |word: &str| word == "private" || word.starts_with("hi") && near_miss(word, ["hidden"]).is_some();
    if words(language).any(means_hidden) {
        display.hidden = true;
        return Some(privacy_typo(language, &block.span, "put a language first, as in `text hidden`"));
    }
    ["tab", "solution", "part", "checker", "generator"].contains(&language).then(|| {
        Diagnostic::new(
            Code::UnknownFlag,
            block.span.clone(),
            format!("`{language}` is read as a language here"),
        )
        .help(format!("put the language first, as in `cpp {language}`"))
    })
}

/// `text input` makes no sample, and the tab in `tab="A" cpp` is plain text, so neither would be checked.
fn language_in_place_of_flag(block: &CodeBlock, is_tab: bool) -> Option<Diagnostic> {
    let is_misplaced = |name: &str| match block.language.as_deref() {
        Some("text") => matches!(name.trim_end_matches(|c: char| c.is_ascii_digit()), "input" | "output"),
        None => is_tab && name != "hidden" && !OUR_FLAGS.contains(&name),
        Some(_) => false,
    };
    let flag = block.flags.iter().find(|flag| flag.value.is_none() && is_misplaced(&flag.name))?;
    Some(unused(flag, "make it the fence's first word"))
}

/// What stray punctuation holds together: `hidden:true`, `cpp,hidden`, `"hidden"`.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_');
    words.map(|word| word.trim_matches(['-', '_'])).filter(|word| word.len() > 2)
}

fn privacy_typo(written: &str, span: &Span, help: &str) -> Diagnostic {
    let message = format!("`{written}` does not hide a block, so this one would be published");
    Diagnostic::new(Code::PrivacyTypo, span.clone(), message).help(help)
}

fn switch(flag: &Flag, code: Code) -> Result<bool, Diagnostic> {
    let Some(value) = &flag.value else { return Ok(true) };
    data::switch(value).ok_or_else(|| {
        let message = format!("`{}` is a switch, and `{value}` is neither on nor off", flag.name);
        Diagnostic::new(code, flag.span.clone(), message).help(format!("write `{}` alone", flag.name))
    })
}

fn value(flag: &Flag, example: &str) -> Result<Spanned<String>, Diagnostic> {
    match flag.value.as_deref().map(str::trim) {
        Some(value) if !value.is_empty() => Ok(Spanned { value: value.to_owned(), span: flag.span.clone() }),
        _ => {
            Err(Diagnostic::new(Code::BadValue, flag.span.clone(), format!("`{}` needs a value", flag.name))
                .help(format!("write it as in `{example}`, with no space around `=`")))
        }
    }
}

fn choice<T: Copy>(flag: &Flag, choices: &[(&str, T)], code: Code) -> Result<T, Diagnostic> {
    let written = flag.value.as_deref().unwrap_or_default().to_lowercase().replace(['_', ' '], "-");
    let names = || choices.iter().map(|(name, _)| *name);
    choices.iter().find(|(name, _)| *name == written).map(|(_, choice)| *choice).ok_or_else(|| {
        let message = format!("`{}` takes one of: {}", flag.name, names().collect::<Vec<_>>().join(", "));
        let example = format!("{}={}", flag.name, nearest(&written, names()).unwrap_or_default());
        Diagnostic::new(code, flag.span.clone(), message).suggest(Some(&example))
    })
}

fn max_size(flag: &Flag) -> Result<u32, Diagnostic> {
    let size = flag.value.as_deref().and_then(|value| value.replace(['_', ','], "").parse::<f64>().ok());
    match size {
        Some(size) if size.fract() == 0.0 && (1.0..=f64::from(u32::MAX)).contains(&size) => Ok(size as u32),
        _ => Err(Diagnostic::new(Code::BadFlag, flag.span.clone(), "`max_size` takes a whole number from 1")
            .help("write it as in `max_size=8`")),
    }
}

/// Other tools put a style or a step here too; only a start and "off" mean something to us.
fn first_line_number(flag: &Flag) -> Option<u32> {
    let start = flag.value.as_deref().and_then(|value| value.split_whitespace().next()?.parse().ok());
    match start {
        // MkDocs turns numbers off with `linenums="0"`.
        Some(start) => (start > 0).then_some(start),
        None => (switch(flag, Code::BadValue) != Ok(false)).then_some(1),
    }
}

fn marked_lines(flag: &Flag) -> Result<Vec<RangeInclusive<u32>>, Diagnostic> {
    flag.value.as_deref().and_then(line_ranges).ok_or_else(|| {
        Diagnostic::new(Code::BadValue, flag.span.clone(), "`hl_lines` takes line numbers, counted from 1")
            .help("write it as in `hl_lines=\"2 4-6\"`")
    })
}

/// `2 4-6`, `{2,4-6}` or `[2,"4-6"]`
fn line_ranges(text: &str) -> Option<Vec<RangeInclusive<u32>>> {
    let items = text.split([' ', ',', '{', '}', '[', ']', '"']).filter(|item| !item.is_empty());
    let range = |item: &str| {
        let (first, last) = item.split_once(['-', '–']).unwrap_or((item, item));
        let (first, last) = (first.parse().ok()?, last.parse().ok()?);
        (1 <= first && first <= last).then_some(first..=last)
    };
    items.map(range).collect()
}
