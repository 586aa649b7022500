//! Looks up the files that a note includes, and keeps a record by which a cached note is checked.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::front_matter;
use crate::cache::Key;
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic, Spanned};
use crate::markdown::Includes;
use crate::paths::SourcePath;
use crate::source::{Sources, is_private_place};

/// One name that a note asked for, and a hash of the answer.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lookup {
    name: Spanned<String>,
    answer: Key,
}

pub struct Includer<'a> {
    config: &'a Config,
    sources: &'a Sources,
    note_is_private: bool,
    pub lookups: Vec<Lookup>,
}

type Answer = Result<(SourcePath, Arc<str>), Diagnostic>;

impl<'a> Includer<'a> {
    pub fn new(config: &'a Config, sources: &'a Sources, note_is_private: bool) -> Self {
        Self { config, sources, note_is_private, lookups: Vec::new() }
    }

    /// Whether each of these lookups would get the same answer today.
    pub fn confirms(&self, lookups: &[Lookup]) -> bool {
        lookups.iter().all(|lookup| Key::of(&self.answer(&lookup.name)) == lookup.answer)
    }

    fn answer(&self, name: &Spanned<String>) -> Answer {
        let broken = |reason: &str| {
            Diagnostic::new(Code::BrokenInclude, name.span.clone(), format!("`{}` {reason}", name.value))
                .help("name a text file inside the site")
        };
        let private = || {
            Diagnostic::new(
                Code::PrivateInclude,
                name.span.clone(),
                "a published note includes a private file",
            )
            .help("make this note private too, or move the text to a file that is not")
        };
        let path =
            self.sources.find(&name.span.file, &name.value).map_err(|refusal| broken(refusal.reason()))?;
        if self.sources.on_disk(&path).starts_with(&self.config.output) {
            return Err(broken("lies in the output folder"));
        }
        if !self.note_is_private && is_private_place(self.config, &path) {
            return Err(private());
        }
        let text = self.sources.text(&path).map_err(|fault| match fault.code {
            Code::OverLimit => Diagnostic { span: name.span.clone(), ..fault },
            _ => broken(&format!("cannot be included: {}", fault.message)),
        })?;
        if !self.note_is_private
            && path.is_note()
            && front_matter::split(&path, &text, &mut Vec::new()).0.private
        {
            return Err(private());
        }
        Ok((path, text))
    }
}

impl Includes for Includer<'_> {
    fn read(&mut self, name: &Spanned<String>) -> Answer {
        let answer = self.answer(name);
        self.lookups.push(Lookup { name: name.clone(), answer: Key::of(&answer) });
        answer
    }
}
