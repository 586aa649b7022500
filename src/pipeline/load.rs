//! A note's file to its outline, parsing it only if the cache does not know it.

use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Pipeline;
use crate::cache::Key;
use crate::config::Config;
use crate::diagnostic::{self, Code, Diagnostic, Span};
use crate::markdown::{self, Node};
use crate::note::includes::{Includer, Lookup};
use crate::note::{Note, front_matter};
use crate::render::math::Typesetter;
use crate::render::{body, search};
use crate::report::NoteFindings;
use crate::site::{Label, Outline, Tally};
use crate::source::{Found, Sources};

/// What the cache keeps of a note.
#[derive(Serialize, Deserialize)]
pub struct Record {
    /// A hash of all that the note's tree is made from, its includes too.
    key: Key,
    lookups: Vec<Lookup>,
    privacy: Privacy,
    outline: Outline,
}

#[derive(Serialize, Deserialize)]
enum Privacy {
    Public,
    Private,
    /// These errors hide what the front matter says. The note stays unpublished, and they stop the build.
    Doubtful(Vec<Diagnostic>),
}

pub struct Loaded<'a> {
    pub found: &'a Found,
    record: Record,
    /// Its tree, if loading had to parse it. Rendering takes it, and frees it.
    tree: Mutex<Option<Note>>,
}

impl Loaded<'_> {
    pub fn key(&self) -> Key {
        self.record.key
    }

    pub fn outline(&self) -> &Outline {
        &self.record.outline
    }

    pub fn is_private(&self) -> bool {
        !matches!(self.record.privacy, Privacy::Public)
    }

    pub fn is_surely_private(&self) -> bool {
        matches!(self.record.privacy, Privacy::Private)
    }

    pub fn is_doubtful(&self) -> bool {
        matches!(self.record.privacy, Privacy::Doubtful(_))
    }

    /// All that may be said in public of a note that may be private.
    pub fn doubts(&self) -> NoteFindings {
        let diagnostics = match &self.record.privacy {
            Privacy::Doubtful(errors) => errors.clone(),
            Privacy::Public | Privacy::Private => Vec::new(),
        };
        NoteFindings { path: self.found.path.clone(), runs: Vec::new(), tally: Tally::default(), diagnostics }
    }
}

pub struct Loader<'a> {
    pipeline: &'a Pipeline,
    config: &'a Config,
    sources: &'a Sources,
    pub typesetter: &'a Typesetter,
    options: markdown::Options,
    /// A hash of the settings that reading a note depends on.
    settings: Key,
    indexes: bool,
}

struct Parsed {
    note: Note,
    /// A hash of the note's own text and place.
    own_key: Key,
    lookups: Vec<Lookup>,
    privacy: Privacy,
}

impl<'a> Loader<'a> {
    /// With `indexes`, a note that is parsed also gets its search entry, while its tree is at hand.
    pub fn new(
        pipeline: &'a Pipeline,
        config: &'a Config,
        sources: &'a Sources,
        typesetter: &'a Typesetter,
        indexes: bool,
    ) -> Self {
        let options = markdown::Options { trusted_html: config.trusted_html };
        let settings = Key::of(&(options, &config.macros, &config.content));
        Self { pipeline, config, sources, typesetter, options, settings, indexes }
    }

    pub fn load<'f>(&self, found: &'f Found) -> Loaded<'f> {
        if let Some(record) = self.remembered(found) {
            return Loaded { found, record, tree: Mutex::new(None) };
        }
        let parsed = self.parse(found);
        let key = parsed.key();
        let Parsed { note, own_key, lookups, privacy } = parsed;
        let label = |nodes: &_, diagnostics: &mut _| self.label(nodes, &note.document.nodes, diagnostics);
        let outline = Outline::of(&note, &found.name, &label);
        let record = Record { key, lookups, privacy, outline };
        self.pipeline.records.insert(own_key, &record);
        if self.indexes {
            self.pipeline.search_entries.insert(key, &search::entry(&note));
        }
        Loaded { found, record, tree: Mutex::new(Some(note)) }
    }

    pub fn tree(&self, loaded: &Loaded) -> Result<Note> {
        if let Some(note) = loaded.tree.lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Ok(note);
        }
        let parsed = self.parse(loaded.found);
        ensure!(
            parsed.key() == loaded.key(),
            "{} changed while it was being read\nRun the command again.",
            loaded.found.path
        );
        Ok(parsed.note)
    }

    pub fn label(&self, nodes: &[Node], body: &[Node], diagnostics: &mut Vec<Diagnostic>) -> Label {
        let html = body::label(nodes, body, self.typesetter, diagnostics);
        Label { text: markdown::plain_text(nodes), html }
    }

    fn remembered(&self, found: &Found) -> Option<Record> {
        let hash = || self.sources.text(&found.path).map(|text| Key::of_bytes(text.as_bytes())).map_err(drop);
        let text = self.pipeline.stamps.remembered(&self.sources.on_disk(&found.path), "text", hash).ok()?;
        let record = self.pipeline.records.get(self.own_key(found, text))?;
        self.includer(&record.privacy).confirms(&record.lookups).then_some(record)
    }

    fn own_key(&self, found: &Found, text: Key) -> Key {
        Key::of(&(self.settings, &found.path, found.private, text))
    }

    fn includer(&self, privacy: &Privacy) -> Includer<'a> {
        Includer::new(self.config, self.sources, !matches!(privacy, Privacy::Public))
    }

    fn parse(&self, found: &Found) -> Parsed {
        let path = &found.path;
        let (text, text_key, unreadable) = match self.sources.text(path) {
            Ok(text) => (text.clone(), Key::of_bytes(text.as_bytes()), None),
            Err(fault) => ("".into(), Key::of(&fault), Some(fault)),
        };
        let mut diagnostics = Vec::from_iter(unreadable);
        let (keys, body) = front_matter::split(path, &text, &mut diagnostics);
        let errors: Vec<Diagnostic> =
            diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
        let privacy = match (found.private, errors.is_empty(), keys.private) {
            (false, false, _) => Privacy::Doubtful(errors),
            (false, true, false) => Privacy::Public,
            _ => Privacy::Private,
        };
        let mut includer = self.includer(&privacy);
        let document = diagnostic::contain_panic(|| {
            markdown::parse(path, body.text, body.first_line, self.options, &mut includer)
        });
        let document = document.unwrap_or_else(|panic| {
            let message = format!("algonotes could not parse this note: {panic}");
            diagnostics.push(
                Diagnostic::new(Code::UnreadableFile, Span::file(path), message)
                    .help("report this fault, with the note"),
            );
            markdown::Document::default()
        });
        let note = Note::new(path, keys, document, diagnostics);
        Parsed { note, own_key: self.own_key(found, text_key), lookups: includer.lookups, privacy }
    }
}

impl Parsed {
    fn key(&self) -> Key {
        Key::of(&(self.own_key, &self.lookups))
    }
}
