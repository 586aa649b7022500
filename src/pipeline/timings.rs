//! Where a run's time went.

use std::fmt;
use std::time::{Duration, Instant};

pub struct Timings {
    last: Instant,
    laps: Vec<(&'static str, Duration)>,
}

impl Timings {
    pub fn start() -> Self {
        Self { last: Instant::now(), laps: Vec::new() }
    }

    /// Ends a stage.
    pub fn lap(&mut self, stage: &'static str) {
        let now = Instant::now();
        self.laps.push((stage, now - std::mem::replace(&mut self.last, now)));
    }

    pub fn total(&self) -> Duration {
        self.laps.iter().map(|(_, time)| *time).sum()
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (stage, time) in self.laps.iter().chain([&("total", self.total())]) {
            writeln!(formatter, "{stage:>12} {:>9.1} ms", time.as_secs_f64() * 1000.0)?;
        }
        Ok(())
    }
}
