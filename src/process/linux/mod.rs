//! What Linux adds: confinement, a view of a whole process group, and children that die with us.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64"))]
mod calls;
mod files;
pub mod strays;
mod usage;

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::child::checked;
use super::{Job, MAX_THREADS, Sandbox};
pub use usage::{own_size, usage};

/// `libc` lacks it.
const F_SETSIG: libc::c_int = 10;

/// A pipe that only we hold, set to send SIGKILL to the child's group when either end closes.
/// The kernel closes it however we die, which `PR_SET_PDEATHSIG` would pass on to the child alone.
pub struct Tether {
    _ends: (PipeReader, PipeWriter),
    _mark: Option<strays::Mark>,
}

/// Arranges all that happens in the child once it leads its own group.
pub fn prepare(command: &mut Command, job: &Job) -> io::Result<Tether> {
    let ends = io::pipe()?;
    let fds = [ends.0.as_raw_fd(), ends.1.as_raw_fd()];
    // SAFETY: the hook only makes system calls that take no pointer.
    unsafe {
        command.pre_exec(move || {
            fds.iter().try_for_each(|&fd| {
                checked(libc::fcntl(fd, libc::F_SETOWN, -libc::getpid()))?;
                checked(libc::fcntl(fd, F_SETSIG, libc::SIGKILL))?;
                checked(libc::fcntl(fd, libc::F_SETFL, libc::O_ASYNC)).map(drop)
            })
        })
    };
    if let Some(sandbox) = &job.sandbox {
        confine(command, job, sandbox)?;
    }
    Ok(Tether { _ends: ends, _mark: job.sandbox.is_none().then(|| strays::Mark::put_on(command)) })
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64"))]
fn confine(command: &mut Command, job: &Job, sandbox: &Sandbox) -> io::Result<()> {
    let files = files::Rules::new(sandbox, job.folder.path())?;
    let mut calls = calls::Filters::new(sandbox.ignores_metadata, files::scopes_signals());
    // The kernel counts all of a user's threads, and exempts root. The monitor has the exact limit.
    let most_threads = usage::threads_on_machine().map(|threads| threads + 4 * MAX_THREADS as u64);
    let enter = move || {
        if let Some(most) = most_threads {
            let most = most.min(rlimit::Resource::NPROC.get()?.0);
            rlimit::Resource::NPROC.set(most, most)?;
        }
        // SAFETY: these calls take no pointer.
        unsafe {
            // Whatever our own parent left open for us is not for the child.
            checked(libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC))?;
            checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_usize, 0_usize, 0_usize, 0_usize))?;
        }
        drop_capabilities()?;
        files.enter()?;
        calls.enter()
    };
    // SAFETY: the hook only makes system calls, and allocates nothing.
    unsafe { command.pre_exec(enter) };
    Ok(())
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")))]
fn confine(_: &mut Command, _: &Job, _: &Sandbox) -> io::Result<()> {
    Err(io::Error::other("programs cannot be confined on this kind of processor"))
}

/// Root keeps only its way through other users' folders, where a toolchain may lie. Landlock still applies.
fn drop_capabilities() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    const DAC_OVERRIDE_AND_READ_SEARCH: u32 = 0b110;
    let mut header = [VERSION_3, 0];
    // Effective, permitted and inheritable: their low halves, then their high halves.
    let mut sets = [0_u32; 6];
    // SAFETY: both arrays have the layout that version 3 asks for.
    unsafe {
        checked(libc::syscall(libc::SYS_capget, header.as_mut_ptr(), sets.as_mut_ptr()))?;
        let kept = sets[0] & DAC_OVERRIDE_AND_READ_SEARCH;
        checked(libc::syscall(libc::SYS_capset, header.as_mut_ptr(), [kept, kept, 0, 0, 0, 0].as_ptr()))
            .map(drop)
    }
}

/// A descriptor that becomes readable when the process ends.
pub fn end_signal(pid: libc::pid_t) -> Option<OwnedFd> {
    // SAFETY: the call takes no pointer, and nothing else owns the new descriptor.
    unsafe {
        checked(libc::syscall(libc::SYS_pidfd_open, pid, 0)).ok().map(|fd| OwnedFd::from_raw_fd(fd as i32))
    }
}
