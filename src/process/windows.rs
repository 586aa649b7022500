//! A child where there are no process groups or resource limits. Its time is wall-clock time.

use std::io;
use std::process::{self, Command};
use std::thread;
use std::time::{Duration, Instant};

use super::{End, Job, Usage, interrupt};

pub struct Child {
    process: process::Child,
    started: Instant,
}

impl Child {
    pub fn spawn(mut command: Command, _job: &Job) -> io::Result<Self> {
        let mut process = None;
        interrupt::start_child(|| Ok(process.insert(command.spawn()?).id()))?;
        Ok(Self { process: process.expect("it has started"), started: Instant::now() })
    }

    pub fn ends_within(&mut self, time: Duration) -> io::Result<bool> {
        thread::sleep(time.min(Duration::from_millis(1)));
        Ok(self.process.try_wait()?.is_some())
    }

    pub fn usage(&self) -> Option<Usage> {
        None
    }

    pub fn finish(&mut self) -> io::Result<(End, Usage)> {
        let cpu = self.started.elapsed();
        if self.process.try_wait()?.is_none() {
            kill_tree(self.process.id());
            self.process.kill().ok();
        }
        interrupt::forget_child(self.process.id());
        let status = self.process.wait()?;
        Ok((End::Exited(status.code().unwrap_or(1)), Usage { cpu, ..Usage::default() }))
    }
}

pub fn kill_tree(pid: u32) {
    Command::new("taskkill").args(["/F", "/T", "/PID", &pid.to_string()]).output().ok();
}
