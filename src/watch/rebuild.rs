//! Runs the pipeline after each change: once for the text, and once more for verdicts and search.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use tokio::sync::watch::Sender;

use super::changes::Changes;
use super::files::{FileWatcher, Scope};
use super::messages::Troubles;
use super::preview::{Phase, Preview};
use super::server::Server;
use crate::config::{self, Config, Overrides};
use crate::diagnostic::{Diagnostic, contain_panic};
use crate::paths::SourcePath;
use crate::pipeline::{Outcome, Pipeline, Request, Selection};
use crate::process::Cancel;
use crate::render::search;
use crate::report;
use crate::site::{Audience, url};
use crate::source::Sources;
use crate::verify::Mode;

/// Indexing cannot be interrupted, so with no program to run it leaves this long for the browser and the next save.
const REST_BEFORE_INDEXING: Duration = Duration::from_millis(150);
/// The caches are pruned after the second pass, so a stream of saves may put that off only so often.
const MAX_SAVES_UNPRUNED: u32 = 32;
const REST_BEFORE_SAVING_CACHES: Duration = Duration::from_secs(1);

pub struct Options<'a> {
    /// Canonical.
    pub root: PathBuf,
    pub overrides: Overrides,
    pub pipeline: Pipeline,
    pub poll: bool,
    pub timings: bool,
    /// Prints a line of progress.
    pub say: &'a dyn Fn(&str),
}

/// Keeps the server's preview in step with the disk until the process is stopped.
pub fn follow(server: Server, options: Options) -> ! {
    let changes = Arc::<Changes>::default();
    let mut rebuilder = Rebuilder {
        watcher: FileWatcher::new(changes.clone(), options.poll),
        changes: changes.clone(),
        preview: server.preview,
        options,
        scope: None,
        troubles: Troubles::default(),
        saved: BTreeSet::new(),
        saves_unpruned: 0,
    };
    loop {
        rebuilder.rebuild();
        if !changes.wait(REST_BEFORE_SAVING_CACHES) {
            rebuilder.options.pipeline.save();
            changes.wait(Duration::MAX);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Text,
    Whole,
}

/// One run of the pipeline, or what stopped it.
struct Attempt {
    sources: Sources,
    result: Result<Outcome, Troubles>,
}

struct Rebuilder<'a> {
    options: Options<'a>,
    changes: Arc<Changes>,
    watcher: FileWatcher,
    preview: Sender<Preview>,
    /// From the last settings that could be read.
    scope: Option<Scope>,
    /// Those that have been shown.
    troubles: Troubles,
    saved: BTreeSet<PathBuf>,
    saves_unpruned: u32,
}

impl Rebuilder<'_> {
    fn rebuild(&mut self) {
        self.set_phase(Phase::Building);
        let cancel = self.changes.start_rebuild();
        self.preview.send_modify(|preview| preview.rebuilds += 1);
        let is_first = self.preview.borrow().revision == 0;
        let (config, attempt) = match self.load_settings() {
            Ok(config) => {
                let attempt = self.run(&config, Pass::Text, &Cancel::default());
                (Some(config), attempt)
            }
            Err(mistakes) => {
                let troubles = Troubles { diagnostics: mistakes.into_iter().collect(), fault: None };
                (
                    None,
                    Attempt {
                        sources: Sources::new(&self.options.root, &SourcePath::default()),
                        result: Err(troubles),
                    },
                )
            }
        };
        let Some(saved) = self.changes.finish_rebuild() else { return };
        self.saved = saved;
        let pending = attempt.result.as_ref().map(|outcome| outcome.pending).ok();
        self.show(attempt, Pass::Text, !is_first);
        match config.zip(pending) {
            Some((config, pending)) => self.complete(&config, pending, pending || is_first, &cancel),
            None => self.set_phase(Phase::Idle),
        }
    }

    /// The second pass. A newer change ends it, and nothing of it is shown.
    fn complete(&mut self, config: &Config, pending: bool, announce: bool, cancel: &Cancel) {
        self.saves_unpruned += 1;
        if pending {
            self.set_phase(Phase::Verifying);
        } else {
            self.changes.wait(REST_BEFORE_INDEXING);
        }
        if cancel.is_cancelled() && self.saves_unpruned < MAX_SAVES_UNPRUNED {
            return;
        }
        let attempt = self.run(config, Pass::Whole, cancel);
        if let Ok(outcome) = &attempt.result {
            self.options.pipeline.prune(!outcome.pending);
            self.saves_unpruned = 0;
        }
        if !cancel.is_cancelled() {
            self.show(attempt, Pass::Whole, announce);
            self.set_phase(Phase::Idle);
        }
    }

    /// Also moves the watches to where the settings say that the inputs are.
    fn load_settings(&mut self) -> Result<Config, Vec<Diagnostic>> {
        let Options { root, overrides, .. } = &self.options;
        let loaded = config::load(root, overrides);
        if let Ok(config) = &loaded {
            self.scope = Some(Scope::new(root, Some(config)));
            let base_path = config.base_url.as_deref().and_then(url::path_of).unwrap_or("/");
            self.preview.send_modify(|preview| base_path.clone_into(&mut preview.base_path));
        }
        match self.watcher.follow(self.scope.get_or_insert_with(|| Scope::new(root, None))) {
            Ok(false) => return loaded,
            Ok(true) => {}
            Err(fault) => drop(writeln!(
                anstream::stderr(),
                "warning: some changes will be missed: {fault}\nTry `--poll`."
            )),
        }
        // They may have been saved again before the new watches were in place.
        config::load(root, overrides)
    }

    fn run(&self, config: &Config, pass: Pass, cancel: &Cancel) -> Attempt {
        let sources = Sources::new(&config.root, &config.content);
        // Only this thread writes to the preview, so the server is not kept waiting.
        let preview = &*self.preview.borrow();
        let request = Request {
            config,
            sources: &sources,
            audience: Audience::Author,
            selection: &Selection::default(),
            mode: if pass == Pass::Text { Mode::CachedOnly } else { Mode::Run },
            cancel,
            // The first build may have to parse every note, which it should not do twice.
            search: pass == Pass::Whole || preview.files.is_empty(),
            holds: &|path, key| preview.holds(path, key),
        };
        let result = contain_panic(|| self.options.pipeline.run(&request))
            .unwrap_or_else(|panic| Err(anyhow!("algonotes failed: {panic}\nPlease report this fault.")));
        Attempt { result: result.map_err(|fault| Troubles::of_fault(&fault)), sources }
    }

    /// The files go out first, since the messages take time to draw.
    fn show(&mut self, Attempt { sources, result }: Attempt, pass: Pass, announce: bool) {
        let (troubles, line) = match result {
            Ok(outcome) => self.show_files(outcome, pass),
            Err(troubles) => {
                self.preview.send_modify(|preview| _ = preview.update(Vec::new(), |_| true));
                (troubles, None)
            }
        };
        let messages = troubles.for_overlay(&self.saved, &sources);
        self.preview.send_modify(|preview| preview.messages = messages);
        troubles.print_new(&self.troubles, &sources);
        self.troubles = troubles;
        if let Some(line) = line.filter(|_| announce) {
            (self.options.say)(line.trim_end());
        }
    }

    /// Gives no line for a first pass that changed nothing: a log inside the site would wake the next one.
    fn show_files(&self, outcome: Outcome, pass: Pass) -> (Troubles, Option<String>) {
        let Outcome { findings, artifacts, timings, .. } = outcome;
        // A broken template makes no pages, and the old ones serve better than none.
        let themes = SourcePath::new("themes");
        let theme_is_broken =
            findings.diagnostics.iter().any(|d| d.is_error() && d.span.file.within(&themes).is_some());
        let keeps = |path: &str| theme_is_broken || (pass == Pass::Text && path.starts_with(search::FOLDER));
        let mut changed = false;
        self.preview.send_modify(|preview| changed = preview.update(artifacts, keeps));
        let line = match pass {
            Pass::Text => changed.then(|| {
                let table = if self.options.timings { timings.to_string() } else { String::new() };
                format!("Updated in {} ms.\n{table}", timings.total().as_millis())
            }),
            Pass::Whole => Some(report::summary(&findings)),
        };
        let of_notes = findings.notes.into_iter().flat_map(|note| note.diagnostics);
        (Troubles { diagnostics: of_notes.chain(findings.diagnostics).collect(), fault: None }, line)
    }

    fn set_phase(&self, phase: Phase) {
        self.preview.send_modify(|preview| preview.phase = phase);
    }
}
