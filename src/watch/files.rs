//! Decides which folders to watch, and which of their events can matter.
//!
//! An event only wakes a rebuild, which reads the disk afresh. So one too many is harmless, and none is interpreted.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use notify::event::{MetadataKind, ModifyKind};
use notify::{Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};

use super::changes::Changes;
use crate::config::Config;
use crate::paths::real_place;
use crate::source::{STATIC_FOLDER, is_editor_litter};

const POLL_INTERVAL: Duration = Duration::from_millis(300);

/// Other tools' large and busy folders, when they stand at the site root.
const TOOL_FOLDERS: [&str; 4] = ["target", "node_modules", "venv", "__pycache__"];

/// Where a site's inputs can be.
#[derive(Clone, PartialEq)]
pub struct Scope {
    root: PathBuf,
    /// The real places of the content, static and theme folders. They may lie outside the root.
    folders: Vec<PathBuf>,
    output: Option<PathBuf>,
}

impl Scope {
    /// With no settings to go by, that is the root alone.
    pub fn new(root: &Path, config: Option<&Config>) -> Self {
        let names = config
            .into_iter()
            .flat_map(|c| [c.content.to_string(), STATIC_FOLDER.into(), format!("themes/{}", c.theme)]);
        let folders = names.map(|name| real_place(&root.join(name))).collect();
        Self { root: root.to_owned(), folders, output: config.map(|config| real_place(&config.output)) }
    }

    fn holds(&self, path: &Path) -> bool {
        if self.output.as_ref().is_some_and(|output| path.starts_with(output)) {
            return false;
        }
        let is_tool_folder = |rest: &Path| TOOL_FOLDERS.iter().any(|name| rest.starts_with(name));
        let is_static = path.starts_with(self.root.join(STATIC_FOLDER));
        let is_input = |rest: &Path| !rest.iter().any(|name| is_noise(&name.to_string_lossy(), is_static));
        self.root.starts_with(path)
            || path.strip_prefix(&self.root).is_ok_and(|rest| is_input(rest) && !is_tool_folder(rest))
            || self.folders.iter().any(|f| f.starts_with(path) || path.strip_prefix(f).is_ok_and(is_input))
    }

    /// The root is watched folder by folder, so that `.git`, the cache and the output cost nothing.
    fn watches(&self) -> BTreeMap<PathBuf, RecursiveMode> {
        let inner = fs::read_dir(&self.root).into_iter().flatten().flatten();
        let inner = inner.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|e| e.path());
        let outer = || self.folders.iter().filter(|folder| !folder.starts_with(&self.root));
        // Only the folder above sees one that is deleted and made again.
        let above =
            outer().chain([&self.root]).filter_map(|f| f.ancestors().skip(1).find(|above| above.is_dir()));
        let shallow =
            above.chain([&*self.root]).map(|folder| (folder.to_owned(), RecursiveMode::NonRecursive));
        let deep = inner.filter(|folder| self.holds(folder)).chain(outer().cloned());
        let all = shallow.chain(deep.map(|folder| (folder, RecursiveMode::Recursive)));
        all.filter(|(folder, _)| folder.is_dir()).collect()
    }
}

/// Only `static/` publishes dot files. `4913` is the file with which Vim tests a folder.
fn is_noise(name: &str, is_static: bool) -> bool {
    is_editor_litter(name) || name == "4913" || name == ".git" || (name.starts_with('.') && !is_static)
}

pub struct FileWatcher {
    changes: Arc<Changes>,
    poll: bool,
    active: Option<Active>,
}

struct Active {
    scope: Scope,
    watches: BTreeMap<PathBuf, RecursiveMode>,
    /// A watched folder was replaced, or events were lost.
    broken: Arc<AtomicBool>,
    _watcher: Box<dyn Watcher>,
}

impl FileWatcher {
    pub fn new(changes: Arc<Changes>, poll: bool) -> Self {
        Self { changes, poll, active: None }
    }

    /// Call it before each rebuild reads the disk. Tells whether it had to renew the watches.
    /// It goes on past a folder that it cannot watch.
    pub fn follow(&mut self, scope: &Scope) -> notify::Result<bool> {
        let watches = scope.watches();
        let is_current =
            |old: &Active| old.scope == *scope && old.watches == watches && !old.broken.load(Relaxed);
        if self.active.as_ref().is_some_and(is_current) {
            return Ok(false);
        }
        let broken = Arc::<AtomicBool>::default();
        let listener = Listener {
            scope: scope.clone(),
            watched: watches.keys().cloned().collect(),
            broken: broken.clone(),
            changes: self.changes.clone(),
        };
        // `CORE` leaves out reads, so that a rebuild never wakes the next.
        let settings =
            notify::Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let mut watcher: Box<dyn Watcher> = if self.poll {
            Box::new(PollWatcher::new(listener, settings.with_poll_interval(POLL_INTERVAL))?)
        } else {
            Box::new(RecommendedWatcher::new(listener, settings)?)
        };
        let mut result = Ok(());
        for (folder, mode) in &watches {
            let watched = watcher.watch(folder, *mode);
            // We may have no right to list a folder above the site.
            if *mode == RecursiveMode::Recursive || *folder == scope.root {
                result = result.and(watched);
            }
        }
        self.active = Some(Active { scope: scope.clone(), watches, broken, _watcher: watcher });
        result.map(|()| true)
    }
}

struct Listener {
    scope: Scope,
    watched: Vec<PathBuf>,
    broken: Arc<AtomicBool>,
    changes: Arc<Changes>,
}

impl notify::EventHandler for Listener {
    fn handle_event(&mut self, event: notify::Result<Event>) {
        // An error is about a folder that cannot be read. It would come again after every rebuild that it woke.
        let Ok(event) = event else { return };
        if event.need_rescan() {
            self.broken.store(true, Relaxed);
            return self.changes.add(self.scope.root.clone());
        }
        for path in event.paths.into_iter().filter(|path| self.scope.holds(path)) {
            // Our own cache touches the root's time.
            if event.kind == EventKind::Modify(ModifyKind::Metadata(MetadataKind::WriteTime)) && path.is_dir()
            {
                continue;
            }
            if self.watched.contains(&path) {
                self.broken.store(true, Relaxed);
            }
            self.changes.add(path);
        }
    }
}
