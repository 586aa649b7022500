//! Ctrl-C and SIGTERM: no child and no scratch folder is left behind.

use std::io;
use std::sync::{Mutex, MutexGuard, Once, PoisonError, RwLock};

use super::{child, scratch};

const INTERRUPTED: i32 = 130;

/// The handler shuts this for good, so that nothing new starts and no killed child is taken for a crash.
static GATE: RwLock<()> = RwLock::new(());
static CHILDREN: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// From now on an interrupt cleans up and exits with status 130. The first scratch folder calls this.
pub fn exit_on_interrupt() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        // SAFETY: it sets no handler of ours.
        #[cfg(unix)]
        let under_nohup = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
        ctrlc::set_handler(|| clean_up_and_exit()).ok();
        #[cfg(unix)]
        if under_nohup {
            // SAFETY: as above.
            unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
        }
    });
}

fn clean_up_and_exit() -> ! {
    let _shut = GATE.write();
    children().iter().copied().for_each(child::kill_tree);
    #[cfg(target_os = "linux")]
    super::linux::strays::kill_all();
    scratch::remove_all();
    std::process::exit(INTERRUPTED)
}

/// Does `work` wholly before an interrupt's cleaning, or never.
pub fn unless_interrupted<T>(work: impl FnOnce() -> T) -> T {
    let _open = GATE.read();
    work()
}

/// `spawn` gives the new child's id.
pub fn start_child(spawn: impl FnOnce() -> io::Result<u32>) -> io::Result<u32> {
    unless_interrupted(|| spawn().inspect(|pid| children().push(*pid)))
}

pub fn forget_child(pid: u32) {
    unless_interrupted(|| children().retain(|child| *child != pid));
}

fn children() -> MutexGuard<'static, Vec<u32>> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}
