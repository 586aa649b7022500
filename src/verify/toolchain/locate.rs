//! Finds programs on `PATH`, and the real ones behind rustup's and pyenv's stand-ins.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

use super::Host;
use crate::cache::Key;

/// Each answers `NAME which PROGRAM`.
const MANAGERS: &[&str] = &["rustup", "pyenv", "rbenv", "nodenv", "goenv", "jenv", "asdf", "mise"];
/// Where they keep the user's choice, from the home folder.
const CHOICES: &[&str] = &[".rustup/settings.toml", ".tool-versions", ".config/mise/config.toml"];
const MAX_SCRIPT_BYTES: u64 = 64 << 10;

/// A program as `PATH` has it.
pub struct Tool {
    pub path: PathBuf,
    /// Those of the same name later on `PATH`. A wrapper such as ccache calls one of them.
    shadowed: Vec<PathBuf>,
    /// Its text, if it is a script.
    pub script: Option<String>,
}

impl Tool {
    /// `names` is one name, or several with `|` between them.
    pub fn find(names: &str, host: &Host) -> Option<Self> {
        names.split('|').find_map(|name| {
            let found = which::which_in_global(name, env::var_os("PATH")).ok()?;
            let mut found = found.filter(|path| path.is_absolute() && !host.is_link_from_site(path));
            let path = found.next()?;
            Some(Self { script: script(&path), shadowed: found.collect(), path })
        })
    }

    /// The files whose change may mean another version, short of the real program itself.
    pub fn signs(&self) -> impl Iterator<Item = PathBuf> {
        let of_shims =
            self.shim_root().into_iter().flat_map(|root| ["version", "versions"].map(|name| root.join(name)));
        let of_rustup = env::var_os("RUSTUP_HOME").map(|home| Path::new(&home).join("settings.toml"));
        let of_user =
            env::home_dir().into_iter().flat_map(|home| CHOICES.iter().map(move |name| home.join(name)));
        iter::once(&self.path).chain(&self.shadowed).cloned().chain(of_shims).chain(of_rustup).chain(of_user)
    }

    /// A manager would need the user's files to make its choice, so it is asked once, outside confinement.
    /// It is asked far from the site, whose `rust-toolchain.toml` a pull request could have written.
    pub fn real_program(&self, host: &Host) -> PathBuf {
        let ask = |(name, manager): (&str, PathBuf)| {
            let folders = env::var_os("PATH").unwrap_or_default();
            let folders = env::split_paths(&folders).filter(|folder| !host.holds(folder));
            let mut command = Command::new(manager);
            command.arg("which").arg(self.path.file_stem()?).current_dir(self.path.ancestors().last()?);
            command.env("PATH", env::join_paths(folders).ok()?).env("RUSTUP_AUTO_INSTALL", "0");
            command.envs(self.shim_root().map(|root| (format!("{}_ROOT", name.to_uppercase()), root)));
            let answer = command.env_remove("PWD").stdin(Stdio::null()).output().ok()?.stdout;
            Some(PathBuf::from(str::from_utf8(&answer).ok()?.trim_end())).filter(|path| path.is_file())
        };
        self.manager(host).and_then(ask).unwrap_or_else(|| self.path.clone())
    }

    fn manager(&self, host: &Host) -> Option<(&'static str, PathBuf)> {
        let real = dunce::canonicalize(&self.path).ok()?;
        let (name, manager) = MANAGERS.iter().find_map(|&name| {
            let manager = match (&self.script, self.shim_root()) {
                (Some(text), Some(root)) if text.contains(name) => {
                    let own = ["bin", "libexec"].map(|folder| root.join(folder).join(name));
                    own.into_iter().find(|path| path.is_file()).or_else(|| Some(Self::find(name, host)?.path))
                }
                _ if real.file_stem()? == name => Some(real.clone()),
                // Some versions of rustup make hard links.
                _ => Some(real.with_file_name(name).with_extension(env::consts::EXE_EXTENSION))
                    .filter(|twin| stamp([twin]) == stamp([&real])),
            };
            Some((name, manager?))
        })?;
        (!host.holds(&manager)).then_some((name, manager))
    }

    fn shim_root(&self) -> Option<&Path> {
        self.path.parent().filter(|folder| folder.ends_with("shims"))?.parent()
    }
}

/// The variables by which a user tells a manager what to choose.
pub fn manager_settings() -> Vec<(OsString, OsString)> {
    let is_setting = |name: &str| MANAGERS.iter().any(|manager| name.to_lowercase().starts_with(manager));
    let mut settings: Vec<_> =
        env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_setting)).collect();
    settings.sort();
    settings
}

/// Changes when one of the files does, or comes or goes.
pub fn stamp(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Key {
    let of_file = |file: fs::Metadata| (file.len(), file.modified().ok().map(|time| format!("{time:?}")));
    Key::of(&files.into_iter().map(|path| fs::metadata(path).ok().map(of_file)).collect::<Vec<_>>())
}

fn script(path: &Path) -> Option<String> {
    let mut file = File::open(path).ok()?;
    let mut start = [0; 2];
    file.read_exact(&mut start).ok().filter(|()| start == *b"#!")?;
    let mut rest = Vec::new();
    file.take(MAX_SCRIPT_BYTES).read_to_end(&mut rest).ok()?;
    Some(String::from_utf8_lossy(&rest).into_owned())
}
