//! Starts, confines, limits and reaps one child.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod child;
mod grants;
mod interrupt;
#[cfg(target_os = "linux")]
mod linux;
mod monitor;
mod scratch;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use child::Child;
pub use grants::Grants;
pub use monitor::{MAX_DISK_BYTES, MAX_FILES, MAX_PROCESSES, MAX_THREADS};
pub use scratch::Scratch;

/// How much of the start of stderr is kept, and as much of its end.
const STDERR_EDGE: u64 = 16 << 10;

/// Asks work on other threads to stop. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub struct Job<'a> {
    /// The program's absolute path, then its arguments.
    pub command: Vec<OsString>,
    /// A confined child gets no other variables.
    pub env: Vec<(OsString, OsString)>,
    /// Its working folder, which it may write.
    pub folder: &'a Scratch,
    pub input: &'a [u8],
    pub limits: Limits,
    /// `None` leaves it the user's own rights.
    pub sandbox: Option<Sandbox>,
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Resident bytes, over all its processes.
    pub memory: u64,
    /// `None` keeps our own.
    pub stack: Option<u64>,
    /// For stdout, for stderr and for each file.
    pub output: u64,
}

/// What a confined child may reach beside its folder.
#[derive(Clone, Debug, Default)]
pub struct Sandbox {
    pub read: Vec<PathBuf>,
    pub write: Vec<PathBuf>,
    /// Changes of a file's mode or times do nothing, in place of failing: some linkers insist on them.
    pub ignores_metadata: bool,
}

pub struct Finished {
    pub end: End,
    pub stdout: Vec<u8>,
    /// With its middle left out, if it is long.
    pub stderr: Vec<u8>,
    pub cpu: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    /// It exited with 0, but its runtime told of an exception that ended one of its threads.
    ThreadCrashed,
    OverLimit(Limit),
    /// It could not be started or confined. This says nothing of the program.
    NotStarted(String),
    /// The machine was too busy to give it its time.
    Starved,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Limit {
    Cpu,
    /// It slept or waited for too long.
    Idle,
    Memory,
    Output,
    Disk,
    Processes,
}

/// What a child and its descendants use at one moment.
#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    cpu: Duration,
    memory: u64,
    processes: usize,
    threads: usize,
    /// Some thread is running, or is waiting for a processor or for the disk.
    busy: bool,
    /// In files that are open and have no name.
    unnamed_bytes: u64,
}

/// Runs `job` to its end. Nothing that it started is left.
pub fn run(job: Job, cancel: &Cancel) -> io::Result<Finished> {
    // Files, not pipes: nothing can block on them, and no descendant can hold them open against us.
    let stream = || tempfile::tempfile_in(job.folder.path());
    let (mut stdin, mut stdout, mut stderr) = (stream()?, stream()?, stream()?);
    stdin.write_all(job.input)?;
    stdin.rewind()?;

    let mut command = Command::new(&job.command[0]);
    command.args(&job.command[1..]).current_dir(job.folder.path());
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    if job.sandbox.is_some() {
        command.env_clear();
    }
    command.envs(job.env.iter().map(|(name, value)| (name, value)));

    let (end, cpu) = match Child::spawn(command, &job) {
        Ok(child) => monitor::supervise(child, &job, [&stdout, &stderr], cancel)?,
        Err(error) => (End::NotStarted(error.to_string()), Duration::ZERO),
    };
    Ok(Finished {
        end,
        cpu,
        stdout: read_part(&mut stdout, 0, job.limits.output)?,
        stderr: read_edges(&mut stderr)?,
    })
}

fn read_part(file: &mut File, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A compiler's first error is at the start, and a traceback at the end.
fn read_edges(file: &mut File) -> io::Result<Vec<u8>> {
    let length = file.metadata()?.len();
    if length <= 2 * STDERR_EDGE {
        return read_part(file, 0, length);
    }
    let edges = [read_part(file, 0, STDERR_EDGE)?, read_part(file, length - STDERR_EDGE, STDERR_EDGE)?];
    Ok(edges.join("\n…\n".as_bytes()))
}
