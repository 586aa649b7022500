//! The keys of a `[languages.NAME]` table.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de::Error};

/// What a command may ask to have filled in. `docs/judge.md` says what each stands for.
pub const PLACEHOLDERS: &[&str] = &["source", "program", "folder", "class", "memory_mb", "stack_kb", "cache"];

/// A key that is left out keeps the built-in language's value.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageKeys {
    /// Of source files, without the dot.
    #[serde(default, deserialize_with = "extension")]
    pub extension: Option<String>,
    pub compile: Option<CommandLine>,
    pub run: Option<CommandLine>,
    /// Prints the toolchain's version.
    pub version: Option<CommandLine>,
    /// Variables for all three commands.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
}

/// A program and its arguments, written as a list or as one string. No shell reads it.
#[derive(Clone, Debug, Serialize)]
pub struct CommandLine(pub Vec<String>);

impl<'de> Deserialize<'de> for CommandLine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a command, as a string or a list of strings")]
        enum Written {
            Line(String),
            Words(Vec<String>),
        }
        let words = match Written::deserialize(deserializer)? {
            Written::Line(line) => {
                shlex::split(&line).ok_or_else(|| D::Error::custom("this command has an unclosed quote"))?
            }
            Written::Words(words) => words,
        };
        if words.first().is_none_or(String::is_empty) {
            return Err(D::Error::custom("this command is empty"));
        }
        match words.iter().find_map(|word| unknown_placeholder(word)) {
            Some(name) => Err(D::Error::custom(format!(
                "`{{{name}}}` is not one of the placeholders `{{{}}}`",
                PLACEHOLDERS.join("}`, `{")
            ))),
            None => Ok(Self(words)),
        }
    }
}

/// Braces around anything but a plain word, or after a `$`, are a script's own.
fn unknown_placeholder(word: &str) -> Option<&str> {
    let openings = word.match_indices('{').filter(|(at, _)| !word[..*at].ends_with('$'));
    let mut names = openings.filter_map(|(at, _)| Some(word[at + 1..].split_once('}')?.0));
    let is_word = |name: &str| name.len() > 1 && name.bytes().all(|b| b.is_ascii_lowercase() || b == b'_');
    names.find(|name| is_word(name) && !PLACEHOLDERS.contains(name))
}

fn extension<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let written = String::deserialize(deserializer)?;
    let extension = written.trim_start_matches('.');
    if extension.is_empty() || !extension.chars().all(|c| c.is_alphanumeric() || "+-_".contains(c)) {
        return Err(D::Error::custom("an extension is one word, such as `rb`"));
    }
    Ok(Some(extension.to_owned()))
}
