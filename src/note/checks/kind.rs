//! What a fence's language says that it holds.

use crate::diagnostic::{Code, Diagnostic, near_miss};
use crate::markdown::CodeBlock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With the number of `input1`.
    Input(Option<u32>),
    Output(Option<u32>),
    Diagram,
    Text,
    /// Any language that is not known to be text, so that an unknown one is never skipped in silence.
    Code,
}

impl Kind {
    pub fn of(block: &CodeBlock, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let Some(language) = block.language.as_deref() else { return Self::Text };
        let word = language.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = language[word.len()..].parse().ok();
        match word.trim_end_matches(['-', '_']) {
            "input" => Self::Input(number),
            "output" => Self::Output(number),
            "dot" => Self::Diagram,
            _ if is_text(language) => Self::Text,
            word => {
                match word.starts_with(['i', 'o']).then(|| near_miss(word, ["input", "output"])).flatten() {
                    Some(meant) => {
                        let message = format!("`{language}` is no language, and makes no sample");
                        diagnostics.push(
                            Diagnostic::new(Code::UnknownFlag, block.span.clone(), message)
                                .suggest(Some(meant)),
                        );
                        Self::Text
                    }
                    None => Self::Code,
                }
            }
        }
    }
}

/// `language` is canonical.
#[rustfmt::skip]
fn is_text(language: &str) -> bool {
    matches!(
        language,
        "" | "text" | "raw" | "ascii" | "pseudocode" | "algorithm"
            | "console" | "pycon" | "ansi" | "log" | "stdin" | "stdout" | "stderr" | "diff"
            | "json" | "jsonc" | "json5" | "yaml" | "toml" | "ini" | "xml" | "csv" | "tsv"
            | "markdown" | "html" | "css" | "latex" | "math" | "wikitext" | "mediawiki"
            | "mermaid" | "plantuml" | "bnf" | "ebnf"
    )
}
