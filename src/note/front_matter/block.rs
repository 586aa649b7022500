//! Front matter between `---` or `+++` lines, told apart from text below a rule.

use std::borrow::Cow;

use super::{Body, keys, loose_entry, privacy};
use crate::config::data::{Document, Value};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::paths::SourcePath;

/// `None` if the note does not start with a block.
pub fn read<'a>(path: &SourcePath, note: &Body<'a>) -> Option<(Result<Value, Diagnostic>, Body<'a>)> {
    let opening = note.after(note.text.len() - note.text.trim_start().len());
    let first_line = opening.text.split_inclusive('\n').next()?;
    let fence = Some(first_line.trim_end()).filter(|fence| matches!(*fence, "---" | "+++"))?;
    let inside = opening.after(first_line.len());
    let closing = closing_line(inside.text, fence);
    let block = &inside.text[..closing.as_ref().map_or(inside.text.len(), |line| line.start)];
    let refuse = |message: &str, help: String| {
        Err(Diagnostic::new(Code::BadFrontMatter, Span::line(path, opening.first_line), message).help(help))
    };

    let Some(closing) = closing else {
        let help = format!("add a `{fence}` line below its last key");
        return starts_with_keys(block).then(|| (refuse("this front matter is never closed", help), inside));
    };
    let body = inside.after(closing.end);
    if opening.text.len() < note.text.len() {
        let help = format!("remove the blank space before this `{fence}`");
        return starts_with_keys(block).then(|| (refuse("front matter must start the file", help), body));
    }
    let keys = match fence {
        "+++" => Document::new(path, block, inside.first_line, Code::BadFrontMatter).toml(),
        _ => yaml(path, block, inside.first_line),
    };
    match keys {
        Ok(keys) if block.trim().is_empty() || is_front_matter(&keys, block) => Some((Ok(keys), body)),
        _ if fence == "---" && !starts_with_keys(block) => None,
        Ok(_) => {
            let help = "write each line as `key: value`, with a space after the colon".into();
            Some((refuse("this front matter has no keys", help), body))
        }
        Err(unreadable) => Some((Err(unreadable), body)),
    }
}

fn closing_line(text: &str, fence: &str) -> Option<std::ops::Range<usize>> {
    let mut end = 0;
    text.split_inclusive('\n').find_map(|line| {
        end += line.len();
        let mark = line.trim_end();
        (mark == fence || (mark == "..." && fence == "---")).then(|| end - line.len()..end)
    })
}

/// A paragraph such as "Problem: find x" is a map too, but one that is set off from the rule above it.
fn is_front_matter(keys: &Value, block: &str) -> bool {
    keys.is_map()
        && (!block.starts_with('\n')
            || starts_with_keys(block)
            || keys.entries().iter().any(|entry| is_ours(&entry.key.value)))
}

fn is_ours(key: &str) -> bool {
    keys::is_known(key) || privacy::resembled(key).is_some()
}

/// Whether the first paragraph was meant as keys, however badly it is written.
fn starts_with_keys(block: &str) -> bool {
    let lines = block.lines().skip_while(|line| line.trim().is_empty() || line.starts_with('#'));
    let paragraph = lines.take_while(|line| !line.trim().is_empty() && !line.starts_with(['`', '~']));
    paragraph.enumerate().any(|(index, line)| {
        loose_entry(line).is_some_and(|(key, _)| {
            let opens_in_lower_case = index == 0 && block.starts_with(|c: char| c.is_ascii_lowercase());
            is_ours(key) || (opens_in_lower_case && line.contains(':'))
        })
    })
}

/// Reads YAML as people type it.
pub fn yaml(path: &SourcePath, block: &str, first_line: u32) -> Result<Value, Diagnostic> {
    Document::new(path, &as_meant(block), first_line, Code::BadFrontMatter).yaml()
}

/// Turns indenting tabs into spaces, and quotes the values in which YAML would take `#dp` or `Round #12`
/// for a comment. Each value still starts at the same place.
fn as_meant(block: &str) -> Cow<'_, str> {
    if !block.contains(['#', '\t']) {
        return block.into();
    }
    let mut mended = String::with_capacity(block.len() + 16);
    let mut key = String::new();
    for line in block.lines() {
        let content = line.trim_start_matches([' ', '\t']);
        let indent = line.len() - content.len();
        let value = match (content.strip_prefix("- "), content.split_once(':')) {
            (Some(item), _) if key == "tags" => item.trim_start(),
            (None, Some((name, value))) if indent == 0 && !name.starts_with('#') => {
                key = name.trim().to_lowercase();
                value.trim_start()
            }
            _ => "",
        };
        mended.extend(std::iter::repeat_n(' ', indent));
        mended.push_str(&content[..content.len() - value.len()]);
        match with_hashes(&key, value) {
            Some(text) => mended.push_str(&format!("'{}'", text.replace('\'', "''"))),
            None => mended.push_str(value),
        }
        mended.push('\n');
    }
    mended.into()
}

/// The value without its comment, if it holds a `#` that is no comment.
fn with_hashes<'a>(key: &str, value: &'a str) -> Option<&'a str> {
    let value = value.split(" # ").next()?.trim_end();
    let hash_before = |text: &str, follows: fn(char) -> bool| {
        text.split(' ').any(|word| word.strip_prefix('#').is_some_and(|rest| rest.starts_with(follows)))
    };
    match key {
        "tags" if !value.contains(['"', '\'']) => {
            let tags = value.strip_prefix('[').and_then(|list| list.split(']').next()).unwrap_or(value);
            let mut items = tags.split(',').filter_map(|item| item.split_whitespace().next());
            items.any(|first_word| hash_before(first_word, char::is_alphanumeric)).then_some(tags)
        }
        "title" | "description" | "source" if !value.starts_with(['"', '\'', '|', '>']) => {
            hash_before(value, |c| c.is_ascii_digit()).then_some(value)
        }
        _ => None,
    }
}
