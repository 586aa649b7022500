//! A child in a session of its own, so that one signal reaches all that it starts.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::Duration;

use rlimit::Resource;

use super::{End, Job, Limit, Limits, Usage, interrupt};

/// A program that was just written is "busy" while a child that another thread forked still holds it open.
const BUSY_RETRIES: u32 = 200;

pub struct Child {
    /// Also the id of its process group.
    pid: libc::pid_t,
    /// Readable once it has ended.
    ended: Option<OwnedFd>,
    reaped: bool,
    /// On Linux a child's peak starts at the size of the parent that it was forked from.
    inherited: u64,
    #[cfg(target_os = "linux")]
    _tether: super::linux::Tether,
}

impl Child {
    pub fn spawn(mut command: Command, job: &Job) -> io::Result<Self> {
        let limits = resource_limits(&job.limits);
        let enter_session = move || {
            // SAFETY: it takes no pointer.
            checked(unsafe { libc::setsid() })?;
            for &(resource, limit) in &limits {
                let ceiling = resource.get()?.1;
                let limit = limit.min(ceiling);
                // Solutions often raise their own stack, and the memory limit holds it anyway.
                resource.set(limit, if resource == Resource::STACK { ceiling } else { limit })?;
            }
            Ok(())
        };
        // SAFETY: the hook only makes system calls, and allocates nothing.
        unsafe { command.pre_exec(enter_session) };
        #[cfg(target_os = "linux")]
        let tether = super::linux::prepare(&mut command, job)?;

        #[cfg(target_os = "linux")]
        let size_before = super::linux::own_size();

        let mut retries = 0..BUSY_RETRIES;
        let pid = interrupt::start_child(|| {
            loop {
                match command.spawn() {
                    Err(error)
                        if error.kind() == io::ErrorKind::ExecutableFileBusy && retries.next().is_some() =>
                    {
                        thread::sleep(Duration::from_millis(5));
                    }
                    spawned => return Ok(spawned?.id()),
                }
            }
        })? as libc::pid_t;
        #[cfg(target_os = "linux")]
        return Ok(Self {
            pid,
            ended: super::linux::end_signal(pid),
            reaped: false,
            inherited: size_before.max(super::linux::own_size()),
            _tether: tether,
        });
        #[cfg(not(target_os = "linux"))]
        Ok(Self { pid, ended: None, reaped: false, inherited: 0 })
    }

    /// Leaves it unreaped, so that its id cannot pass to a stranger before its group is killed.
    pub fn ends_within(&mut self, time: Duration) -> io::Result<bool> {
        let (fd, wait) = self.ended.as_ref().map_or((-1, 1), |fd| (fd.as_raw_fd(), time.as_millis() as i32));
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: both calls get pointers to live values, for which all zeros are valid.
        unsafe {
            libc::poll(&mut libc::pollfd { fd, events: libc::POLLIN, revents: 0 }, 1, wait);
            let mut info: libc::siginfo_t = std::mem::zeroed();
            checked(libc::waitid(libc::P_PID, self.pid as libc::id_t, &mut info, options))?;
            Ok(info.si_pid() != 0)
        }
    }

    pub fn usage(&self) -> Option<Usage> {
        #[cfg(target_os = "linux")]
        return super::linux::usage(self.pid);
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// Kills what is left of it, and gives its total time and its peak memory.
    pub fn finish(&mut self) -> io::Result<(End, Usage)> {
        self.reaped = true;
        kill_tree(self.pid as u32);
        interrupt::forget_child(self.pid as u32);
        let mut status = 0;
        // SAFETY: the call gets pointers to live values, for which all zeros are valid.
        let theirs = unsafe {
            let mut theirs: libc::rusage = std::mem::zeroed();
            while let Err(error) = checked(libc::wait4(self.pid, &mut status, 0, &mut theirs)) {
                if error.kind() != io::ErrorKind::Interrupted {
                    return Err(error);
                }
            }
            theirs
        };
        let status = ExitStatus::from_raw(status);
        let end = match status.signal() {
            Some(libc::SIGXCPU) => End::OverLimit(Limit::Cpu),
            Some(libc::SIGXFSZ) => End::OverLimit(Limit::Output),
            Some(signal) => End::Signalled(signal),
            None => End::Exited(status.code().unwrap_or(1)),
        };
        let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let peak = (theirs.ru_maxrss as u64) << if cfg!(target_vendor = "apple") { 0 } else { 10 };
        let memory = if peak > self.inherited { peak } else { 0 };
        Ok((end, Usage { cpu: time(theirs.ru_utime) + time(theirs.ru_stime), memory, ..Usage::default() }))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.reaped {
            self.finish().ok();
        }
    }
}

pub fn kill_tree(pid: u32) {
    // SAFETY: it takes no pointer.
    unsafe { libc::killpg(pid as libc::pid_t, libc::SIGKILL) };
}

fn resource_limits(limits: &Limits) -> Vec<(Resource, u64)> {
    // The first two lie just past the real limits, which the monitor applies.
    let mut all = vec![
        (Resource::CPU, limits.cpu.as_secs().saturating_add(2)),
        (Resource::FSIZE, limits.output + 1),
        (Resource::CORE, 0),
    ];
    all.extend(limits.stack.map(|stack| (Resource::STACK, stack)));
    all
}

/// Turns a system call's -1 into its error.
pub fn checked<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) { Err(io::Error::last_os_error()) } else { Ok(result) }
}
