//! A language's programs as this machine has them.

mod build;
mod header;
mod host;
mod locate;
mod store;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::Judge;
use super::execution::Stop;
use super::language::Language;
use crate::cache::Key;
pub use build::Build;
pub use host::{Host, Launch};
use locate::Tool;
use store::Store;

type Lazy<T> = OnceLock<Result<T, Stop>>;

/// Each part is found when first needed, so that a cached result costs no more than a look at `PATH`.
pub struct Toolchain<'a> {
    pub language: Language,
    judge: &'a Judge,
    host: Arc<Host<'a>>,
    /// By the word that names them in a command.
    tools: Lazy<BTreeMap<String, Tool>>,
    installed: OnceLock<Installed>,
    identity: Lazy<Key>,
    store: Lazy<Store>,
    health: Lazy<()>,
    header_attempt: OnceLock<()>,
}

/// Never cached: what a child may read must not rest on a file in the site.
struct Installed {
    by_word: BTreeMap<String, PathBuf>,
    /// With the compiler's helpers.
    programs: Vec<PathBuf>,
    grants: Vec<PathBuf>,
}

/// A toolchain's version, which holds for as long as its files keep their stamp.
#[derive(Serialize, Deserialize)]
pub struct Probe {
    files: Vec<PathBuf>,
    stamp: Key,
    version: String,
}

impl<'a> Toolchain<'a> {
    pub fn new(language: Language, judge: &'a Judge, host: Arc<Host<'a>>) -> Self {
        Self {
            language,
            judge,
            host,
            tools: OnceLock::new(),
            installed: OnceLock::new(),
            identity: OnceLock::new(),
            store: OnceLock::new(),
            health: OnceLock::new(),
            header_attempt: OnceLock::new(),
        }
    }

    /// Stands for the commands and the version. Another machine with the same ones has the same identity.
    pub fn identity(&self) -> Result<Key, Stop> {
        let identify = || {
            let tools = self.tools()?;
            let scripts: Vec<_> = tools.values().map(|tool| &tool.script).collect();
            Ok(Key::of(&(&self.language, self.host.confined, scripts, self.version(tools)?)))
        };
        self.identity.get_or_init(identify).clone()
    }

    fn version(&self, tools: &BTreeMap<String, Tool>) -> Result<String, Stop> {
        let signs: Vec<PathBuf> = tools.values().flat_map(Tool::signs).chain(self.named_by_path()).collect();
        let paths: Vec<_> = tools.values().map(|tool| tool.path.as_os_str()).collect();
        let key = Key::of(&(
            &self.language,
            self.host.confined,
            paths,
            locate::stamp(signs),
            locate::manager_settings(),
        ));
        if let Some(known) =
            self.judge.probes.get(key).filter(|known| known.stamp == locate::stamp(&known.files))
        {
            return Ok(known.version);
        }
        self.host.permit()?;
        let mut files = self.installed()?.programs.clone();
        files.retain(|file| file.to_str().is_some());
        let stamp = locate::stamp(&files);
        let printed = self.language.version.as_ref().map(|command| self.probe(command)).transpose()?;
        // A site's commands may use programs that its probe does not speak for.
        let unprobed = (!self.language.is_stock).then(|| (stamp, locate::stamp(self.named_by_path())));
        let version = format!("{printed:?} {unprobed:?}");
        self.judge.probes.insert(key, &Probe { files, stamp, version: version.clone() });
        Ok(version)
    }

    fn named_by_path(&self) -> impl Iterator<Item = PathBuf> {
        let words = self.language.commands().map(|command| &command[0]);
        words.filter(|word| !is_bare_name(word)).map(|word| self.host.config.root.join(word))
    }

    fn tools(&self) -> Result<&BTreeMap<String, Tool>, Stop> {
        let find = |word: &String| match Tool::find(word, &self.host) {
            Some(tool) => Ok((word.clone(), tool)),
            None => Err(Stop::Missing(word.clone())),
        };
        let words = || self.language.commands().map(|command| &command[0]).filter(|word| is_bare_name(word));
        self.tools.get_or_init(|| words().map(find).collect()).as_ref().map_err(Stop::clone)
    }

    fn installed(&self) -> Result<&Installed, Stop> {
        let tools = self.tools()?;
        Ok(self.installed.get_or_init(|| {
            let real = |tool: &Tool| tool.real_program(&self.host);
            let by_word: BTreeMap<_, _> =
                tools.iter().map(|(word, tool)| (word.clone(), real(tool))).collect();
            let helpers = self.language.row.helpers.iter().filter_map(|name| Tool::find(name, &self.host));
            let programs: Vec<_> = by_word.values().cloned().chain(helpers.map(|tool| real(&tool))).collect();
            Installed { grants: self.host.grants(&programs), by_word, programs }
        }))
    }

    fn store(&self) -> Result<&Store, Stop> {
        let open = || {
            let key = self.identity()?;
            // A site's commands get no lasting place to write.
            let lasts = self.judge.keeps_results && (self.language.is_stock || !self.uses("{cache}"));
            Ok(Store::open(lasts.then_some(key))?)
        };
        self.store.get_or_init(open).as_ref().map_err(Stop::clone)
    }

    fn uses(&self, placeholder: &str) -> bool {
        self.language
            .commands()
            .flatten()
            .chain(self.language.env.values())
            .any(|word| word.contains(placeholder))
    }
}

/// Only a name is looked up on `PATH`, and only what is found there is granted.
fn is_bare_name(word: &str) -> bool {
    !word.contains('{') && Path::new(word).file_name().is_some_and(|name| name == word)
}
