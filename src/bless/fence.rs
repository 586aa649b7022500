//! New text for an `output` fence, wherever its lines are kept.

use super::cannot_bless;
use super::editor::Editor;
use super::revision::Edit;
use crate::diagnostic::{Diagnostic, Span};
use crate::markdown::CodeBlock;

impl Editor<'_> {
    /// `text` is empty, or ends with a line break.
    pub fn fill_fence(&mut self, block: &CodeBlock, text: &str) -> Result<(), Diagnostic> {
        let Span { file, line: opening, .. } = &block.span;
        let Some(closing) = block.closing_line else {
            return Err(cannot_bless(&block.span, "this fence is never closed", "close it"));
        };
        let count = block.code.text.lines().count() as u32;
        let is_own = block.code.origins.iter().all(|origin| origin.span.file == *file);
        if is_own && opening + 1 + count == closing {
            return self.fill_own_lines(block, closing, text);
        }
        let start = match &block.code.origins[..] {
            [only] if !is_own => Some(only.span.clone()),
            [] => self.empty_include(&Span::line(file, opening + 1))?,
            _ => None,
        };
        let start = start.ok_or_else(|| {
            let help = "keep all of its lines in the fence, or all in one included file";
            cannot_bless(&block.span, "this output is put together from several places", help)
        })?;
        self.edit(&start, Edit::of_lines(start.line..start.line + count, text.to_owned()))
    }

    fn fill_own_lines(&mut self, block: &CodeBlock, closing: u32, text: &str) -> Result<(), Diagnostic> {
        let closing = Span::line(&block.span.file, closing);
        let lines = [(self.line(&block.span)?, &block.span), (self.line(&closing)?, &closing)];
        let mark = if lines[1].0.contains('~') { '~' } else { '`' };
        let run = |text: &str| text.len() - text.trim_start_matches(mark).len();
        let longest_run = text.lines().map(|line| run(line.trim_start())).max().unwrap_or(0);
        let mut margins = Vec::new();
        for (line, span) in &lines {
            let at = line.find(&mark.to_string().repeat(3)).unwrap_or(0);
            let lacking = (longest_run + 1).saturating_sub(run(&line[at..]));
            let inside = at + 1..at + 1;
            self.edit(span, Edit::within_line(span.line, inside, mark.to_string().repeat(lacking)))?;
            margins.push(&line[..at]);
        }
        // A list item's mark stands on its first line only.
        let opens_item = margins[0].contains(|c: char| c != '>' && !c.is_whitespace());
        let margin = margins[usize::from(opens_item)];
        let text = text.lines().map(|line| indented(margin, line)).collect();
        self.edit(&block.span, Edit::of_lines(block.span.line + 1..closing.line, text))
    }

    /// The start of the file that this line includes, if that is empty and so gave the fence no lines.
    fn empty_include(&mut self, span: &Span) -> Result<Option<Span>, Diagnostic> {
        let line = self.line(span)?;
        let file = line.split(['"', '\'']).nth(1).and_then(|name| self.sources.find(&span.file, name).ok());
        let is_empty = |file: &_| self.sources.text(file).is_ok_and(|text| text.is_empty());
        Ok(file.filter(is_empty).map(|file| Span::file(&file)))
    }
}

fn indented(margin: &str, line: &str) -> String {
    match line {
        "" => format!("{}\n", margin.trim_end()),
        // A quote's mark takes one space after it as its own.
        _ if margin.ends_with('>') && line.starts_with([' ', '\t']) => format!("{margin} {line}\n"),
        _ => format!("{margin}{line}\n"),
    }
}
