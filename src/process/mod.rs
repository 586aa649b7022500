//! Starts, confines, limits and reaps one child.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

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
