//! What all of a site's children have in common on this machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::config::Config;
use crate::process::{self, Cancel, End, Grants, Job, Limits, Sandbox, Scratch};
use crate::verify::execution::{Execution, Stop};

const SYSTEM_FOLDERS: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

pub struct Host<'a> {
    pub config: &'a Config,
    pub confined: bool,
    /// Off while only the cache is asked.
    pub may_start: bool,
    pub cancel: &'a Cancel,
    site: OnceLock<Vec<PathBuf>>,
    system: OnceLock<Grants>,
}

/// One child to start.
pub struct Launch<'a> {
    pub command: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    /// Its `PATH` holds their folders.
    pub programs: &'a [PathBuf],
    pub folder: &'a Scratch,
    pub input: &'a str,
    pub limits: Limits,
    pub sandbox: Sandbox,
}

impl<'a> Host<'a> {
    pub fn new(config: &'a Config, confined: bool, may_start: bool, cancel: &'a Cancel) -> Self {
        let confined = confined && cfg!(target_os = "linux");
        Self { config, confined, may_start, cancel, site: OnceLock::new(), system: OnceLock::new() }
    }

    /// Fails where no child may start.
    pub fn permit(&self) -> Result<(), Stop> {
        if self.may_start && !self.cancel.is_cancelled() { Ok(()) } else { Err(Stop::Pending) }
    }

    pub fn scratch(&self) -> Result<Scratch, Stop> {
        self.permit()?;
        Ok(Scratch::new()?)
    }

    /// Whether a pull request could have written `path`.
    pub fn holds(&self, path: &Path) -> bool {
        let real = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        self.site().iter().any(|folder| real.starts_with(folder))
    }

    /// A link among the site's files must not win a grant for the place that it leads to.
    pub fn is_link_from_site(&self, program: &Path) -> bool {
        self.confined && program.parent().is_some_and(|folder| self.holds(folder)) && !self.holds(program)
    }

    /// What a confined child needs to read for these programs, which were found on `PATH`, to work.
    pub fn grants(&self, programs: &[PathBuf]) -> Vec<PathBuf> {
        if !self.confined {
            return Vec::new();
        }
        let mut grants = self.system.get_or_init(|| Grants::system(self.site())).clone();
        let (own, others): (Vec<_>, Vec<_>) =
            programs.iter().cloned().partition(|program| self.holds(program));
        others.iter().for_each(|program| grants.add_program(program));
        [grants.into_paths(), own].concat()
    }

    pub fn launch(&self, launch: Launch) -> Result<Execution, Stop> {
        self.permit()?;
        let Launch { command, env, programs, folder, input, limits, sandbox } = launch;
        let program = command[0].to_string_lossy().into_owned();
        let env = if self.confined { [clean_environment(programs, folder), env].concat() } else { env };
        let sandbox = self.confined.then_some(sandbox);
        let job = Job { command, env, folder, input: input.as_bytes(), limits, sandbox };
        let finished = process::run(job, self.cancel)?;
        match &finished.end {
            End::Cancelled => Err(Stop::Pending),
            End::Starved => Err(Stop::Starved),
            End::NotStarted(reason) => {
                let reason = folder.hide_paths(&format!("`{program}` cannot be started: {reason}"));
                Err(Stop::Unusable { reason, output: String::new() })
            }
            _ => Ok(Execution::of(finished, folder)),
        }
    }

    fn site(&self) -> &[PathBuf] {
        self.site.get_or_init(|| {
            let Config { root, content, output, .. } = self.config;
            // A repository of dot files is no site, and has the toolchains in it.
            let has_home = |folder: &&Path| std::env::home_dir().is_some_and(|home| home.starts_with(folder));
            let repository =
                crate::git::repository(root).filter(|folder| !has_home(folder)).map(Path::to_owned);
            let folders =
                [root.clone(), root.join(content.as_str()), output.clone()].into_iter().chain(repository);
            folders.filter_map(|folder| dunce::canonicalize(folder).ok()).collect()
        })
    }
}

fn clean_environment(programs: &[PathBuf], folder: &Scratch) -> Vec<(OsString, OsString)> {
    let system = SYSTEM_FOLDERS.map(Path::new);
    let own =
        programs.iter().filter_map(|program| program.parent()).filter(|folder| !system.contains(folder));
    let path = std::env::join_paths(own.chain(system)).unwrap_or_default();
    let home = folder.path().as_os_str();
    let variables = [("PATH", &*path), ("HOME", home), ("TMPDIR", home), ("LANG", "C.UTF-8".as_ref())];
    variables.map(|(name, value)| (name.into(), value.into())).into()
}
