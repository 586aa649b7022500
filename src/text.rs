//! A file as clean text, however an editor saved it.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::paths::SourcePath;

/// The largest file that is read as text, such as a test's input.
pub const MAX_TEXT_BYTES: u64 = 64 << 20;

/// Reads the file at `on_disk` as clean text. Messages call it `name`.
pub fn read_text(on_disk: &Path, name: &SourcePath, max_bytes: u64) -> Result<Arc<str>, Diagnostic> {
    let unreadable = |error: io::Error| {
        Diagnostic::new(Code::UnreadableFile, Span::file(name), format!("cannot read this file: {error}"))
            .help("check that it exists and that you may read it")
    };
    let metadata = fs::metadata(on_disk).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(unreadable(io::Error::other("it is not a regular file")));
    }
    if metadata.len() > max_bytes {
        let message = format!("this file is larger than the limit of {} MB", max_bytes >> 20);
        return Err(
            Diagnostic::new(Code::OverLimit, Span::file(name), message).help("split it into smaller files")
        );
    }
    clean_text(&fs::read(on_disk).map_err(unreadable)?, name)
}

/// Decodes the file `name`, with no byte-order mark and `\n` for every line end.
pub fn clean_text(bytes: &[u8], name: &SourcePath) -> Result<Arc<str>, Diagnostic> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        let span = Span::of_range(name, &valid, 1, valid.len()..valid.len() + 1);
        Diagnostic::new(Code::NotUtf8, span, "this file is not UTF-8").help("save it with the UTF-8 encoding")
    })?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() })
}
