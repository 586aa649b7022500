//! Gathers file events into bursts, so that one save or one checkout gives one update.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::process::Cancel;

/// One saved file starts a rebuild almost at once, on the chance that no other follows.
const QUIET_AFTER_SAVE: Duration = Duration::from_millis(1);
/// That rebuild is shown only if no other file follows within this time.
const QUIET_BEFORE_SHOWING: Duration = Duration::from_millis(15);
/// For several files, and for one that is missing or empty, as it is halfway through many editors' saves.
const QUIET_AFTER_BURST: Duration = Duration::from_millis(100);
/// Files that never stop changing hold an update back no longer than this.
const LONGEST_DELAY: Duration = Duration::from_secs(2);

/// The changes that the preview does not show yet.
#[derive(Default)]
pub struct Changes {
    state: Mutex<State>,
    arrived: Condvar,
}

#[derive(Default)]
struct State {
    burst: Option<Burst>,
    /// Belongs to the latest rebuild. Any change pulls it.
    cancel: Cancel,
}

struct Burst {
    paths: BTreeSet<PathBuf>,
    first: Instant,
    last: Instant,
}

impl Burst {
    fn end(&self) -> Instant {
        let is_whole = |path: &PathBuf| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let one_save = self.paths.len() == 1 && self.paths.iter().all(is_whole);
        let quiet = if one_save { QUIET_AFTER_SAVE } else { QUIET_AFTER_BURST };
        (self.last + quiet).min(self.first + LONGEST_DELAY)
    }
}

impl Changes {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, path: PathBuf) {
        let now = Instant::now();
        let mut state = self.state();
        state.cancel.cancel();
        let burst =
            state.burst.get_or_insert_with(|| Burst { paths: BTreeSet::new(), first: now, last: now });
        burst.paths.insert(path);
        burst.last = now;
        self.arrived.notify_one();
    }

    /// Sleeps until something has changed, or for `patience`. Tells whether something has.
    pub fn wait(&self, patience: Duration) -> bool {
        let waited = self.arrived.wait_timeout_while(self.state(), patience, |state| state.burst.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.burst.is_some()
    }

    /// Sleeps until the burst seems to be over. The next change will pull the switch that it gives.
    pub fn start_rebuild(&self) -> Cancel {
        let mut state = self.state();
        while let Some(rest) =
            state.burst.as_ref().and_then(|b| b.end().checked_duration_since(Instant::now()))
        {
            state = self.arrived.wait_timeout(state, rest).unwrap_or_else(PoisonError::into_inner).0;
        }
        state.cancel = Cancel::default();
        state.cancel.clone()
    }

    /// The files that the rebuild followed, or `None` if the burst went on and the rebuild is not worth showing.
    pub fn finish_rebuild(&self) -> Option<BTreeSet<PathBuf>> {
        let since_last = self.state().burst.as_ref().map_or(Duration::MAX, |burst| burst.last.elapsed());
        std::thread::sleep(QUIET_BEFORE_SHOWING.saturating_sub(since_last));
        let mut state = self.state();
        if !state.cancel.is_cancelled() {
            return Some(state.burst.take().map(|burst| burst.paths).unwrap_or_default());
        }
        let overdue = state.burst.as_mut().filter(|burst| burst.first.elapsed() >= LONGEST_DELAY)?;
        overdue.first = Instant::now();
        Some(std::mem::take(&mut overdue.paths))
    }
}
