//! `--8<-- "file"`: replaces each such line with the file's lines, indented as it was.

use super::{Stretch, selection, too_large};
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::markdown::Includes;
use crate::markdown::limits::{
    MAX_INCLUDE_DEPTH, MAX_INCLUDE_READ_BYTES, MAX_INCLUDES, MAX_NOTE_BYTES, over_limit,
};
use crate::paths::SourcePath;

const SCISSORS: &str = "-8<-";

pub fn may_include(text: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), SCISSORS.as_bytes()).is_some()
}

/// `Err` is a limit that the note is past.
pub fn splice(
    file: &SourcePath,
    text: &str,
    first_line: u32,
    includes: &mut dyn Includes,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(String, Vec<Stretch>), Diagnostic> {
    let mut splicer = Splicer {
        includes,
        diagnostics,
        text: String::new(),
        stretches: vec![Stretch { index: 0, file: file.clone(), line: first_line, margin: 0 }],
        lines: 0,
        chain: vec![(file.clone(), String::new())],
        count: 0,
        bytes_read: 0,
    };
    splicer.copy(file, &(first_line..).zip(text.lines()).collect::<Vec<_>>(), &mut String::new())?;
    Ok((splicer.text, splicer.stretches))
}

struct Directive<'a> {
    /// Indentation, and the marks of quotes and list items.
    margin: &'a str,
    escaped: bool,
    /// `None` on the lines that open and close the block form.
    name: Option<&'a str>,
}

fn directive(line: &str) -> Option<Directive<'_>> {
    let (before, after) = line.split_once(SCISSORS)?;
    let before = before.trim_end_matches('-');
    let margin = before.trim_end_matches(';');
    let is_mark = |c: char| c.is_ascii_digit() || " \t>-+*.)".contains(c);
    if !margin.chars().all(is_mark) || !(margin.is_empty() || margin.ends_with([' ', '\t', '>'])) {
        return None;
    }
    let name = match after.trim_start_matches('-').trim() {
        "" => None,
        name => Some(['"', '\''].iter().find_map(|quote| name.strip_prefix(*quote)?.strip_suffix(*quote))?),
    };
    Some(Directive { margin, escaped: margin.len() < before.len(), name })
}

struct Splicer<'a> {
    includes: &'a mut dyn Includes,
    diagnostics: &'a mut Vec<Diagnostic>,
    text: String,
    stretches: Vec<Stretch>,
    lines: usize,
    /// The files being copied, each with its selector.
    chain: Vec<(SourcePath, String)>,
    count: usize,
    bytes_read: usize,
}

impl Splicer<'_> {
    fn copy(
        &mut self,
        file: &SourcePath,
        lines: &[(u32, &str)],
        margin: &mut String,
    ) -> Result<(), Diagnostic> {
        let mut rest = lines;
        while let Some((&(number, line), below)) = rest.split_first() {
            rest = below;
            let Some(found) = directive(line) else {
                self.push(file, number, margin, line)?;
                continue;
            };
            if found.escaped {
                self.push(file, number, margin, &line.replacen(';', "", 1))?;
                continue;
            }
            let mut inner_margin = format!("{margin}{}", found.margin);
            if let Some(name) = found.name {
                self.include(named(file, number, line, name), &mut inner_margin)?;
            } else if let Some(end) = below.iter().position(|(_, line)| is_block_edge(line)) {
                self.include_each(file, &below[..end], &mut inner_margin)?;
                rest = &below[end + 1..];
            } else {
                let unclosed = Diagnostic::new(
                    Code::BrokenInclude,
                    Span::line(file, number),
                    "this list of includes is never closed",
                );
                self.diagnostics.push(
                    unclosed.help("end it with another `--8<--` line, or write `;--8<--` to show this one"),
                );
                self.push(file, number, margin, line)?;
            }
            continue_margin(margin);
        }
        Ok(())
    }

    fn include_each(
        &mut self,
        file: &SourcePath,
        lines: &[(u32, &str)],
        margin: &mut String,
    ) -> Result<(), Diagnostic> {
        for &(number, line) in lines {
            match line.trim_start_matches([' ', '\t', '>']).trim_end() {
                "" => self.push(file, number, margin, "")?,
                name if name.starts_with(';') => {}
                name => self.include(named(file, number, line, name.trim_matches('"')), margin)?,
            }
        }
        Ok(())
    }

    fn include(&mut self, name: Spanned<String>, margin: &mut String) -> Result<(), Diagnostic> {
        if name.value.starts_with(';') {
            return Ok(());
        }
        self.count += 1;
        self.check_limits(&name.span)?;
        let (path, selector) = selection::split(&name.value);
        let (file, text) =
            match self.includes.read(&Spanned { value: path.to_owned(), span: name.span.clone() }) {
                Ok(found) => found,
                Err(diagnostic) => {
                    self.diagnostics.push(diagnostic);
                    return Ok(());
                }
            };
        self.bytes_read += text.len();
        let link = (file.clone(), selector.to_owned());
        let lines = if self.chain.contains(&link) {
            Err(("includes itself".to_owned(), "remove one include from the circle"))
        } else {
            selection::select(&text, selector).map_err(|fault| (fault, "mend what follows the file's name"))
        };
        match lines {
            Ok(lines) => {
                self.chain.push(link);
                self.copy(&file, &lines, margin)?;
                self.chain.pop();
            }
            Err((fault, help)) => {
                let message = format!("`{path}` {fault}");
                self.diagnostics.push(Diagnostic::new(Code::BrokenInclude, name.span, message).help(help));
            }
        }
        Ok(())
    }

    fn check_limits(&self, span: &Span) -> Result<(), Diagnostic> {
        let message = if self.chain.len() > MAX_INCLUDE_DEPTH {
            format!("includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH}")
        } else if self.count > MAX_INCLUDES {
            format!("this note has more includes than the limit of {MAX_INCLUDES}")
        } else if self.bytes_read > MAX_INCLUDE_READ_BYTES {
            format!("this note's includes read more than the limit of {} MB", MAX_INCLUDE_READ_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(over_limit(span.clone(), message, "include fewer files, or split the note"))
    }

    fn push(
        &mut self,
        file: &SourcePath,
        number: u32,
        margin: &mut String,
        line: &str,
    ) -> Result<(), Diagnostic> {
        if self.text.len() + margin.len() + line.len() > MAX_NOTE_BYTES {
            return Err(too_large(Span::file(&self.chain[0].0)));
        }
        let follows = self.stretches.last().is_some_and(|last| {
            last.file == *file
                && last.margin == margin.len()
                && last.line + (self.lines - last.index) as u32 == number
        });
        if !follows {
            self.stretches.push(Stretch {
                index: self.lines,
                file: file.clone(),
                line: number,
                margin: margin.len(),
            });
        }
        self.text.extend([margin.as_str(), line, "\n"]);
        self.lines += 1;
        continue_margin(margin);
        Ok(())
    }
}

fn is_block_edge(line: &str) -> bool {
    directive(line).is_some_and(|found| found.name.is_none() && !found.escaped)
}

/// A list item's mark stands on its first line only.
fn continue_margin(margin: &mut String) {
    let is_item_mark = |c: char| !" \t>".contains(c);
    if margin.contains(is_item_mark) {
        *margin = margin.replace(is_item_mark, " ");
    }
}

fn named(file: &SourcePath, number: u32, line: &str, name: &str) -> Spanned<String> {
    let offset = line.rfind(name).unwrap_or(0) as u32;
    let span = Span { offset, width: name.len() as u32, ..Span::line(file, number) };
    Spanned { value: name.trim().to_owned(), span }
}
