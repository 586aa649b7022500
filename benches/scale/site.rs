//! A site in a temporary folder, and what a command costs on it.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

const RUNS: usize = 3;

pub struct Site(tempfile::TempDir);

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// The peak of resident memory.
    pub megabytes: f64,
}

impl Site {
    /// Paths are from the site root.
    pub fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let site = Self(tempfile::Builder::new().prefix("bench-").tempdir().unwrap());
        files.into_iter().for_each(|(path, text)| site.write(&path, &text));
        site
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    pub fn algonotes(&self, arguments: &str) -> Command {
        self.command(&env::var("ALGONOTES_BIN").unwrap_or(env!("CARGO_BIN_EXE_algonotes").into()), arguments)
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// The median of a few runs, each after the folders in `forgotten` have been deleted.
    pub fn cost(&self, arguments: &str, forgotten: &[&str]) -> Cost {
        let run = |_| {
            forgotten.iter().for_each(|folder| _ = fs::remove_dir_all(self.path(folder)));
            cost_of(&mut self.algonotes(arguments))
        };
        let costs: Vec<Cost> = (0..RUNS).map(run).collect();
        Cost {
            seconds: median(costs.iter().map(|cost| cost.seconds).collect()),
            megabytes: median(costs.iter().map(|cost| cost.megabytes).collect()),
        }
    }

    pub fn cold_build(&self) -> Cost {
        self.cost("build", &[".algonotes", "output"])
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn cost_of(command: &mut Command) -> Cost {
    let started = Instant::now();
    let id = command.spawn().map(|child| child.id()).unwrap();
    let mut status = 0;
    // SAFETY: `rusage` is plain data, and both pointers outlive the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(id.cast_signed(), &mut status, 0, &mut usage);
        usage
    };
    assert_eq!(status, 0, "{command:?} failed");
    let units_in_megabyte = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    Cost {
        seconds: started.elapsed().as_secs_f64(),
        megabytes: usage.ru_maxrss as f64 / units_in_megabyte as f64,
    }
}
