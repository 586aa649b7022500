//! An unconfined program can leave its process group. Its descendants are then known by a variable.

use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::usage::pids;

const VARIABLE: &str = "ALGONOTES_RUN";

/// Kills all that bear it when dropped.
pub struct Mark(String);

impl Mark {
    pub fn put_on(command: &mut Command) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let value = format!("{}.{}", std::process::id(), MADE.fetch_add(1, Relaxed));
        command.env(VARIABLE, &value);
        Self(format!("{VARIABLE}={value}\0"))
    }
}

impl Drop for Mark {
    fn drop(&mut self) {
        kill_bearers(&self.0);
    }
}

/// Those of every run of ours.
pub fn kill_all() {
    kill_bearers(&format!("{VARIABLE}={}.", std::process::id()));
}

fn kill_bearers(entry: &str) {
    let bears = |pid: &libc::pid_t| {
        let variables = fs::read(format!("/proc/{pid}/environ"));
        variables.is_ok_and(|variables| memchr::memmem::find(&variables, entry.as_bytes()).is_some())
    };
    for pid in pids().filter(bears) {
        // SAFETY: it takes no pointer.
        unsafe { libc::kill(pid, libc::SIGKILL) };
    }
}
