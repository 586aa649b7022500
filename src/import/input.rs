//! A file that is to be imported.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::paths::SourcePath;

const MAX_FILE_BYTES: u64 = 256 << 20;

pub struct Input {
    pub path: SourcePath,
    pub text: Arc<str>,
    line_starts: Vec<usize>,
}

pub enum Format {
    Wikitext,
    Export,
    Companion,
}

impl Input {
    /// `file` starts at the site root, else at the current folder. A name that leads to no file is a usage error.
    pub fn read(root: &Path, file: &Path) -> Result<Result<Self, Diagnostic>> {
        let Some(on_disk) =
            [root.join(file), std::path::absolute(file)?].into_iter().find(|path| path.is_file())
        else {
            bail!("there is no file at {}\nName wikitext, XML or JSON files, and no folder.", file.display());
        };
        let shown = on_disk.strip_prefix(root).unwrap_or(&on_disk).to_string_lossy();
        let path = SourcePath::new(&shown.replace(std::path::MAIN_SEPARATOR, "/"));
        Ok(crate::text::read_text(&on_disk, &path, MAX_FILE_BYTES).and_then(|text| Self::new(path, text)))
    }

    fn new(path: SourcePath, text: Arc<str>) -> Result<Self, Diagnostic> {
        let ends = memchr::memchr_iter(b'\n', text.as_bytes());
        let input =
            Self { path, line_starts: [0].into_iter().chain(ends.map(|end| end + 1)).collect(), text };
        match memchr::memchr(0, input.text.as_bytes()) {
            Some(at) => {
                Err(input.fault(at..at + 1, "this file is not text").help("unpack it, or save it as UTF-8"))
            }
            None if input.path.is_note() => Err(input
                .fault(0..0, "this file is Markdown already")
                .help("copy it into the content folder")),
            None => Ok(input),
        }
    }

    /// By its first characters, else by its extension.
    pub fn format(&self) -> Format {
        let has_extension =
            |wanted| self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
        let start = self.text.trim_start();
        let object = start.strip_prefix('[').unwrap_or(start).trim_start().strip_prefix('{');
        if start.starts_with("<?xml") || start.starts_with("<mediawiki") {
            Format::Export
        } else if object.is_some_and(|inside| inside.trim_start().starts_with('"')) || has_extension("json") {
            Format::Companion
        } else if has_extension("xml") {
            Format::Export
        } else {
            Format::Wikitext
        }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let line = self.line_starts.partition_point(|start| *start <= range.start);
        let offset = (range.start - self.line_starts[line - 1]) as u32;
        Span { file: self.path.clone(), line: line as u32, offset, width: range.len() as u32 }
    }

    pub fn fault(&self, range: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::BadImport, self.span(range), message)
    }
}
