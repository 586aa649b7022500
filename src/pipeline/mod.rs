//! Orders the stages. `build`, `check` and `watch` all make this one call.
//!
//! Each costly step is memoised under a hash of all that it reads, so a clean build is the same call
//! with an empty cache, and no second, incremental path exists.

mod artifact;
mod load;
mod publish;
mod select;
mod timings;

use anyhow::Result;
use rayon::prelude::*;

use crate::cache::{Cache, Key, Stamps, Table};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::note::Note;
use crate::process::Cancel;
use crate::render::math::Typesetter;
use crate::render::search;
use crate::render::theme::Theme;
use crate::report::{Findings, NoteFindings};
use crate::site::{Audience, Member, Parts, Site, Tally, summary};
use crate::source::history::{self, History};
use crate::source::{Inventory, Sources};
use crate::verify::{Judge, JudgeOptions, Mode, Task, Verdicts};
use artifact::Product;
pub use artifact::{Artifact, Content};
use load::{Loaded, Loader, Record};
use publish::Publisher;
pub use select::{Selection, Shard};
pub use timings::Timings;

/// How many unused results of each kind are kept, so that an undo or a switch of branch is quick.
const SPARE: usize = 128;

/// Holds the caches. It lives as long as the command, and may be shared between threads.
pub struct Pipeline {
    pub stamps: Stamps,
    records: Table<Record>,
    search_entries: Table<search::Entry>,
    products: Table<Product>,
    histories: Table<History>,
    judge: Judge,
}

pub struct Request<'a> {
    pub config: &'a Config,
    /// Made anew for each run, since it remembers what it has read.
    pub sources: &'a Sources,
    pub audience: Audience,
    /// The notes to verify and render. The default is all of them.
    pub selection: &'a Selection,
    pub mode: Mode,
    pub cancel: &'a Cancel,
    /// Whether to make the search index. Without it, the outcome lists nothing under `assets/search/`.
    pub search: bool,
    /// Whether the caller already has these bytes at this output path. If so they are not made again.
    pub holds: &'a (dyn Fn(&str, Key) -> bool + Sync),
}

pub struct Outcome {
    pub findings: Findings,
    /// Every file of the site, in order of path. A page whose template fails is missing.
    pub artifacts: Vec<Artifact>,
    /// Some verification was left undone, by `Mode::CachedOnly` or by a cancel.
    pub pending: bool,
    pub timings: Timings,
}

impl Pipeline {
    pub fn new(cache: &Cache, options: JudgeOptions) -> Self {
        Self {
            stamps: Stamps::new(cache),
            records: cache.table("notes", SPARE),
            search_entries: cache.table("search", SPARE),
            products: cache.table("pages", SPARE),
            histories: cache.table("history", 1),
            judge: Judge::new(cache, options),
        }
    }

    /// Mistakes in the notes are among the findings. `Err` is a fault of usage, settings or I/O.
    pub fn run(&self, request: &Request) -> Result<Outcome> {
        let Request { config, sources, selection, .. } = *request;
        let mut timings = Timings::start();
        let (inventory, (history, theme)) = rayon::join(
            || Inventory::take(config, sources),
            || (history::read(&sources.on_disk(&config.content), &self.histories), Theme::load(config)),
        );
        let (inventory, theme) = (inventory?, theme?);
        timings.lap("find files");

        let typesetter = Typesetter::new(&config.macros);
        let loader = Loader::new(self, config, sources, &typesetter, request.search);
        let loaded: Vec<Loaded> = inventory.notes.par_iter().map(|found| loader.load(found)).collect();
        let chosen = selection.choose(config, &loaded, request.audience)?;
        timings.lap("read notes");

        let mut diagnostics = inventory.diagnostics.clone();
        let names_private =
            loaded.iter().zip(&chosen).any(|(note, chosen)| *chosen && note.is_surely_private());
        let site_audience = if names_private { Audience::Author } else { request.audience };
        let label = |nodes: &_, diagnostics: &mut _| loader.label(nodes, &[], diagnostics);
        let site = Site::assemble(Parts {
            config,
            inventory: &inventory,
            members: loaded
                .iter()
                .map(|note| Member { found: note.found, outline: note.outline(), private: note.is_private() })
                .collect(),
            history: &history,
            nav: config.nav.as_deref().map(|items| summary::from_config(items, &label, &mut diagnostics)),
            audience: site_audience,
        });
        timings.lap("link");

        let verdicts = self.verify(request, &site, &chosen)?;
        timings.lap("verify");

        let publisher = Publisher::new(self, request, &site, &theme, &loader);
        let published = publisher.publish(&loaded, &verdicts)?;
        diagnostics.extend(published.diagnostics);
        diagnostics.extend(site.diagnostics.iter().cloned());
        timings.lap("render");

        let pending = verdicts.iter().flatten().any(|verdicts| verdicts.pending);
        let pages = site.pages.iter().zip(verdicts).zip(published.page_diagnostics);
        let mut notes: Vec<NoteFindings> = pages
            .filter_map(|((page, verdicts), mut diagnostics)| {
                let Verdicts { runs, marks, diagnostics: verified, .. } = verdicts?;
                diagnostics.extend(
                    page.outline.diagnostics.iter().chain(&page.diagnostics).cloned().chain(verified),
                );
                Some(NoteFindings {
                    path: page.source.clone(),
                    runs,
                    tally: Tally::of(page.outline, &marks),
                    diagnostics,
                })
            })
            .collect();
        if site_audience == Audience::Public {
            let doubtful = loaded.iter().zip(&chosen).filter(|(note, chosen)| **chosen && note.is_doubtful());
            notes.extend(doubtful.map(|(note, _)| note.doubts()));
        }
        let findings = gather(notes, diagnostics, &loaded);
        Ok(Outcome { findings, artifacts: published.artifacts, pending, timings })
    }

    /// The chosen notes' trees, for commands that work on notes and make no site.
    pub fn notes(&self, config: &Config, sources: &Sources, selection: &Selection) -> Result<Vec<Note>> {
        let inventory = Inventory::take(config, sources)?;
        let typesetter = Typesetter::new(&config.macros);
        let loader = Loader::new(self, config, sources, &typesetter, false);
        let loaded: Vec<Loaded> = inventory.notes.par_iter().map(|found| loader.load(found)).collect();
        let chosen = selection.choose(config, &loaded, Audience::Public)?;
        loaded
            .par_iter()
            .zip(chosen)
            .filter(|(_, chosen)| *chosen)
            .map(|(note, _)| loader.tree(note))
            .collect()
    }

    /// One entry for each page, which is `None` for those not chosen.
    fn verify(&self, request: &Request, site: &Site, chosen: &[bool]) -> Result<Vec<Option<Verdicts>>> {
        let pages = site.pages.iter().filter(|page| chosen[page.member]);
        let tasks: Vec<Task> =
            pages.map(|page| Task { note: page.source, problems: &page.outline.problems }).collect();
        let mut verdicts = self
            .judge
            .verify(request.config, request.sources, &tasks, request.mode, request.cancel)?
            .into_iter();
        Ok(site.pages.iter().map(|page| chosen[page.member].then(|| verdicts.next()).flatten()).collect())
    }

    /// Forgets what the runs since the last pruning did not use. Those runs must have covered the whole site.
    pub fn prune(&self, verified: bool) {
        self.stamps.table.prune();
        self.records.prune();
        self.search_entries.prune();
        self.products.prune();
        self.histories.prune();
        if verified {
            self.judge.prune();
        }
    }

    /// Writes the caches that changed.
    pub fn save(&self) {
        rayon::join(
            || self.search_entries.save(),
            || {
                self.stamps.table.save();
                self.records.save();
                self.products.save();
                self.histories.save();
                self.judge.save();
            },
        );
    }
}

/// Files each message about the site under the note that it points at, and puts all in a fixed order.
fn gather(mut notes: Vec<NoteFindings>, about_site: Vec<Diagnostic>, loaded: &[Loaded]) -> Findings {
    notes.sort_by(|a, b| a.path.cmp(&b.path));
    let mut diagnostics = Vec::new();
    for diagnostic in about_site {
        let file = &diagnostic.span.file;
        match notes.binary_search_by(|note| note.path.cmp(file)) {
            Ok(index) => notes[index].diagnostics.push(diagnostic),
            // It belongs to a note that this run was not asked about.
            Err(_) if loaded.binary_search_by(|note| note.found.path.cmp(file)).is_ok() => {}
            Err(_) => diagnostics.push(diagnostic),
        }
    }
    for list in notes.iter_mut().map(|note| &mut note.diagnostics).chain([&mut diagnostics]) {
        list.sort();
        list.dedup();
    }
    Findings { notes, diagnostics }
}
