//! Which files a confined child may read.
//!
//! The answer rests on the environment and on the disk outside the site, never on what a pull request can edit.

use std::fs;
use std::path::{Path, PathBuf};

const SYSTEM_PREFIXES: &[&str] = &["/", "/usr", "/usr/local"];

const SYSTEM_PATHS: &[&str] = &[
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew/Cellar",
    "/home/linuxbrew/.linuxbrew/lib",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
];

/// How the entries of `/etc` start that the loader and toolchains read.
const SYSTEM_SETTINGS: &[&str] =
    &["ld.so.", "ld-musl", "localtime", "java", "python", "pypy", "clang", "crypto-policies", "mono", "fpc"];

/// What belongs to a toolchain, of all that lies beside its `bin` folder.
const TOOLCHAIN_PARTS: &[&str] =
    &["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share", "pyvenv.cfg"];

/// Toolchains that have a folder to themselves, each known by one of its files: Go, and a JDK.
const WHOLE_FOLDER_SIGNS: &[&str] = &["pkg/tool", "lib/jvm.cfg", "jre/lib"];

#[derive(Clone)]
pub struct Grants {
    /// The site's folders. Nothing in them is ever readable.
    site: Vec<PathBuf>,
    home: Option<PathBuf>,
    paths: Vec<PathBuf>,
}

impl Grants {
    /// The system's programs and libraries. `site` holds canonical paths.
    pub fn system(site: &[PathBuf]) -> Self {
        let home = std::env::home_dir().and_then(|home| dunce::canonicalize(home).ok());
        let mut grants = Self { site: site.to_vec(), home, paths: Vec::new() };
        SYSTEM_PREFIXES.iter().for_each(|prefix| grants.add_parts(Path::new(prefix)));
        SYSTEM_PATHS.iter().for_each(|path| grants.add(Path::new(path)));
        grants.add_entries(Path::new("/etc"), |name| {
            SYSTEM_SETTINGS.iter().any(|start| name.starts_with(start))
        });
        grants
    }

    /// A program on `PATH`, with the toolchain that it is part of.
    pub fn add_program(&mut self, program: &Path) {
        self.add(program);
        // A virtual environment is known by where its link stands, and its Python by where that leads.
        let places = [program.parent().and_then(|bin| dunce::canonicalize(bin).ok()), real_folder(program)];
        for folder in places.iter().flatten() {
            let prefix = folder.parent().filter(|_| folder.ends_with("bin")).unwrap_or(folder);
            if self.is_personal(prefix) {
                continue;
            }
            match WHOLE_FOLDER_SIGNS.iter().any(|sign| prefix.join(sign).exists()) {
                true => self.add(prefix),
                false => self.add_parts(prefix),
            }
        }
    }

    /// A file or a folder, less whatever of the site or the home folder lies within it.
    pub fn add(&mut self, path: &Path) {
        let Ok(path) = dunce::canonicalize(path) else { return };
        if self.site.iter().chain(&self.paths).any(|known| path.starts_with(known))
            || self.home.as_ref() == Some(&path)
        {
            return;
        }
        if !self.site.iter().chain(&self.home).any(|hidden| hidden.starts_with(&path)) {
            return self.paths.push(path);
        }
        // A grant covers all below it, so only the neighbours of what is hidden can have one.
        for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                self.add(&entry.path());
            }
        }
    }

    pub fn into_paths(self) -> Vec<PathBuf> {
        self.paths
    }

    /// The home folder and `~/.local` look like toolchains, but hold the user's own files.
    fn is_personal(&self, prefix: &Path) -> bool {
        self.site.iter().any(|site| prefix.starts_with(site))
            || self
                .home
                .as_ref()
                .is_some_and(|home| home.starts_with(prefix) || prefix == home.join(".local"))
    }

    fn add_parts(&mut self, prefix: &Path) {
        // A cross-compiler keeps its libraries in a folder such as `x86_64-conda-linux-gnu`.
        let is_target = |name: &str| name.starts_with(std::env::consts::ARCH) && name.contains("-linux-");
        self.add_entries(prefix, |name| TOOLCHAIN_PARTS.contains(&name) || is_target(name));
    }

    fn add_entries(&mut self, folder: &Path, wanted: impl Fn(&str) -> bool) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(&wanted) {
                self.add(&entry.path());
            }
        }
    }
}

fn real_folder(program: &Path) -> Option<PathBuf> {
    Some(dunce::canonicalize(program).ok()?.parent()?.to_owned())
}
