//! What a process group uses, read from `/proc`.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use crate::process::{MAX_PROCESSES, Usage};

/// The unit of times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// `None` where `/proc` is not there to read.
pub fn usage(group: libc::pid_t) -> Option<Usage> {
    // SAFETY: the call takes no pointer.
    let members = pids().filter(|&pid| unsafe { libc::getpgid(pid) } == group);
    let mut usage = Usage::default();
    let mut unnamed = Vec::new();
    // One too many is enough to know, and a fork bomb leaves us little time.
    for pid in members.take(MAX_PROCESSES + 1) {
        let folder = Path::new("/proc").join(pid.to_string());
        let Some(process) = Stat::read(&folder) else { continue };
        usage.processes += 1;
        usage.threads += process.threads as usize;
        usage.cpu += CLOCK_TICK * process.ticks as u32;
        // A process whose first thread has ended shows its memory only in the others.
        let pages =
            if process.pages > 0 { Some(process.pages) } else { threads(&folder).map(|it| it.pages).max() };
        usage.memory += pages.unwrap_or(0) * page_size();
        usage.busy =
            usage.busy || process.busy || (process.threads > 1 && threads(&folder).any(|it| it.busy));
        unnamed.extend(unnamed_files(&folder));
    }
    unnamed.sort_unstable();
    unnamed.dedup_by_key(|(inode, _)| *inode);
    usage.unnamed_bytes = unnamed.iter().map(|(_, bytes)| bytes).sum();
    (usage.processes > 0).then_some(usage)
}

pub fn pids() -> impl Iterator<Item = libc::pid_t> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// Our own resident bytes, rounded well up: the kernel's count is approximate.
pub fn own_size() -> u64 {
    Stat::read(Path::new("/proc/self")).map_or(u64::MAX, |own| own.pages * page_size() + (4 << 20))
}

fn page_size() -> u64 {
    // SAFETY: the call takes no pointer.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as u64 }
}

fn threads(process: &Path) -> impl Iterator<Item = Stat> {
    let folders = fs::read_dir(process.join("task")).into_iter().flatten().flatten();
    folders.filter_map(|thread| Stat::read(&thread.path()))
}

/// The inode and size of each open file that a walk of the folder would miss.
fn unnamed_files(process: &Path) -> impl Iterator<Item = (u64, u64)> {
    let open = fs::read_dir(process.join("fd")).into_iter().flatten().flatten();
    let files = open.filter_map(|entry| fs::metadata(entry.path()).ok());
    files.filter(|file| file.is_file() && file.nlink() == 0).map(|file| (file.ino(), file.len()))
}

pub fn threads_on_machine() -> Option<u64> {
    fs::read_to_string("/proc/loadavg").ok()?.split(['/', ' ']).nth(4)?.parse().ok()
}

struct Stat {
    busy: bool,
    /// With those of the children that it has waited for.
    ticks: u64,
    threads: u64,
    pages: u64,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        let bytes = fs::read(folder.join("stat")).ok()?;
        // The name before them may hold any byte. Fields are numbered as in proc_pid_stat(5).
        let after_name = str::from_utf8(&bytes[memchr::memrchr(b')', &bytes)? + 1..]).ok()?;
        let fields: Vec<&str> = after_name.split_ascii_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            busy: matches!(*fields.first()?, "R" | "D"),
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            threads: field(20)?,
            pages: field(24)?,
        })
    }
}
