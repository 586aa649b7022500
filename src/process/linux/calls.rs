//! Seccomp: the system calls that a child may make. Any other returns an error to it.
//!
//! This closes what Landlock leaves open: sockets, a file's mode and times, and leaving the process group.

use std::io;
use std::sync::OnceLock;

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_get_mempolicy, SYS_mbind, SYS_memfd_create,
    // Open files
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_fstatfs, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_flock, SYS_getdents64, SYS_copy_file_range, SYS_splice,
    // Paths, which Landlock judges
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_umask,
    // Waiting
    SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    SYS_eventfd2, SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield, SYS_restart_syscall,
    // Its own processes and threads
    SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_seccomp,
    // Signals and timers
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_getitimer, SYS_setitimer, SYS_timer_create,
    SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    // Questions
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_getpriority, SYS_times, SYS_uname,
    SYS_sysinfo, SYS_getcpu, SYS_getrandom, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min,
    SYS_sched_get_priority_max,
    // `posix_spawn` resets its ids, and with no capability it can take no others
    SYS_setuid, SYS_setgid, SYS_setresuid, SYS_setresgid,
    // A socket pair, the only socket that it can have
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    SYS_setsockopt,
];

/// The older spellings of the calls above.
#[rustfmt::skip]
#[cfg(target_arch = "x86_64")]
const OLDER: &[c_long] = &[
    SYS_arch_prctl, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_creat, SYS_mkdir, SYS_rmdir,
    SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select,
    SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_fork, SYS_vfork, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp,
    SYS_getrlimit, SYS_setrlimit, SYS_sendfile,
];
/// `renameat`, `getrlimit` and `setrlimit`, which `libc` does not name for every C library.
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[38, 163, 164];
#[cfg(target_arch = "riscv64")]
const OLDER: &[c_long] = &[];

const METADATA: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    SYS_chown,
];

const ESCAPES: &[c_long] = &[SYS_socket, SYS_setsid, SYS_setpgid, SYS_ptrace];

/// Stands for the child's id, which is known only after the fork.
const OWN_PID: u32 = 0x7fff_fff1;

pub struct Filters([BpfProgram; 2]);

impl Filters {
    pub fn new(ignores_metadata: bool, signals_are_scoped: bool) -> Self {
        static MADE: [OnceLock<[BpfProgram; 2]>; 4] = [const { OnceLock::new() }; 4];
        let made = &MADE[usize::from(ignores_metadata) * 2 + usize::from(signals_are_scoped)];
        Self(made.get_or_init(|| [allowed(signals_are_scoped), refusals(ignores_metadata)]).clone())
    }

    /// Runs in the forked child.
    pub fn enter(&mut self) -> io::Result<()> {
        let pid = std::process::id();
        for filter in &mut self.0 {
            filter.iter_mut().filter(|step| step.k == OWN_PID).for_each(|step| step.k = pid);
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

/// Calls that programs are likely to try, and that deserve a better answer than "not implemented".
/// Where two filters give an error, the later one's is returned.
fn refusals(ignores_metadata: bool) -> BpfProgram {
    let error = if ignores_metadata { 0 } else { EPERM as u32 };
    let others = if ignores_metadata { &[] } else { ESCAPES };
    let rules = METADATA.iter().chain(others).map(|&call| (call, Vec::new())).collect();
    compile(rules, SeccompAction::Allow, SeccompAction::Errno(error))
}

fn allowed(signals_are_scoped: bool) -> BpfProgram {
    let always = HARMLESS.iter().chain(OLDER);
    let mut rules: Vec<_> = always.map(|&call| (call, Vec::new())).collect();
    let to_itself = || if signals_are_scoped { Vec::new() } else { one_of(0, u32::MAX, &[OWN_PID as c_int]) };
    // Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    let opens = |flags| {
        let ways = [O_RDONLY, O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC];
        one_of(flags, (O_WRONLY | O_RDWR | O_TRUNC) as u32, &ways)
    };
    let namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
    let requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    // Not `F_SETOWN`, which aims a signal.
    let controls = [
        F_DUPFD,
        F_DUPFD_CLOEXEC,
        F_GETFD,
        F_SETFD,
        F_GETFL,
        F_SETFL,
        F_GETLK,
        F_SETLK,
        F_SETLKW,
        F_GETPIPE_SZ,
    ];
    rules.extend([
        (SYS_kill, to_itself()),
        (SYS_tkill, to_itself()),
        (SYS_tgkill, to_itself()),
        (SYS_openat, opens(2)),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opens(1)),
        (SYS_clone, one_of(0, namespaces as u32, &[0])),
        (SYS_ioctl, one_of(1, u32::MAX, &requests)),
        (SYS_fcntl, one_of(1, u32::MAX, &controls)),
        // Other modes take disk space that no file's size shows.
        (SYS_fallocate, one_of(1, u32::MAX, &[0])),
        (SYS_prlimit64, one_of(0, u32::MAX, &[0])),
        // A datagram socket could send to any address.
        (SYS_socketpair, one_of(1, 0xf, &[SOCK_STREAM, SOCK_SEQPACKET])),
    ]);
    // Libraries answer "not implemented" by falling back on an older call.
    compile(rules, SeccompAction::Errno(ENOSYS as u32), SeccompAction::Allow)
}

/// Matches when the bits of `mask` in an argument are one of `values`.
fn one_of(argument: u8, mask: u32, values: &[c_int]) -> Vec<SeccompRule> {
    let rule = |value: &c_int| {
        let test = SeccompCmpOp::MaskedEq(mask.into());
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, *value as u64)?])
    };
    values.iter().map(rule).collect::<Result<_, _>>().expect("the rules are constants")
}

fn compile(
    rules: Vec<(c_long, Vec<SeccompRule>)>,
    otherwise: SeccompAction,
    matched: SeccompAction,
) -> BpfProgram {
    let processor = std::env::consts::ARCH.try_into().expect("this module is built for known processors");
    let filter = SeccompFilter::new(rules.into_iter().collect(), otherwise, matched, processor);
    filter.and_then(BpfProgram::try_from).expect("the rules are constants")
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::Filters;

    #[test]
    fn where_landlock_does_not_scope_signals_a_child_can_signal_only_itself() {
        let mut filters = Filters::new(false, false);
        let mut shell = Command::new("sh");
        shell.args(["-c", "kill -0 $$ && echo itself; kill -0 $PPID && echo parent"]);
        // SAFETY: the hook only makes system calls.
        unsafe { shell.pre_exec(move || filters.enter()) };
        assert_eq!(String::from_utf8_lossy(&shell.output().unwrap().stdout), "itself\n");
    }
}
