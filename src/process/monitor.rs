//! Watches a running child, and stops it at its limits.

use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

use super::{Cancel, Child, End, Job, Limit, Limits, Usage};

pub const MAX_PROCESSES: usize = 64;
pub const MAX_THREADS: usize = 1024;
/// In a run's scratch folder, all files together.
pub const MAX_DISK_BYTES: u64 = 1 << 30;
pub const MAX_FILES: usize = 10_000;

const TICK: Duration = Duration::from_millis(20);
/// A program may sleep for its time limit and this much more.
const IDLE_GRACE: Duration = Duration::from_secs(1);
/// Where sleep cannot be told from work, the wall-clock stop is this many times the time limit.
const BLIND_FACTOR: u32 = 3;
/// A program that is ready to run is waited for this many times as long as one that sleeps.
const STARVED_FACTOR: u32 = 40;

pub fn supervise(
    mut child: Child,
    job: &Job,
    streams: [&File; 2],
    cancel: &Cancel,
) -> io::Result<(End, Duration)> {
    let mut clock = Clock::new(job.limits);
    let mut stopped = None;
    while stopped.is_none() && !child.ends_within(TICK)? {
        let usage = child.usage();
        stopped = match cancel.is_cancelled() {
            true => Some(End::Cancelled),
            false => clock.tick(usage).or_else(|| written_too_much(job, streams, usage).map(End::OverLimit)),
        };
    }
    let (end, total) = child.finish()?;
    let cpu = total.cpu.max(clock.cpu);
    // A limit passed between two ticks counts as well, so that verdicts do not depend on when we looked.
    let passed =
        || written_too_much(job, streams, None).or(passed_limit(&job.limits, &Usage { cpu, ..total }));
    Ok((stopped.or_else(|| passed().map(End::OverLimit)).unwrap_or(end), cpu))
}

fn passed_limit(limits: &Limits, usage: &Usage) -> Option<Limit> {
    if usage.processes > MAX_PROCESSES || usage.threads > MAX_THREADS {
        Some(Limit::Processes)
    } else if usage.memory > limits.memory {
        Some(Limit::Memory)
    } else {
        (usage.cpu > limits.cpu).then_some(Limit::Cpu)
    }
}

fn written_too_much(job: &Job, streams: [&File; 2], usage: Option<Usage>) -> Option<Limit> {
    if streams.iter().any(|file| file.metadata().is_ok_and(|file| file.len() > job.limits.output)) {
        return Some(Limit::Output);
    }
    let mut bytes = usage.map_or(0, |usage| usage.unnamed_bytes);
    let entries = walkdir::WalkDir::new(job.folder.path()).into_iter();
    for (count, entry) in entries.enumerate() {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(metadata) => bytes += metadata.len(),
            Err(error) if error.io_error().is_some_and(|e| e.kind() == io::ErrorKind::NotFound) => {}
            // A folder that we cannot read could hide any amount.
            Err(_) if cfg!(unix) => return Some(Limit::Disk),
            Err(_) => {}
        }
        if bytes > MAX_DISK_BYTES || count > MAX_FILES {
            return Some(Limit::Disk);
        }
    }
    None
}

/// Counts only the time that a program chooses to spend, so that a busy machine costs it nothing.
struct Clock {
    limits: Limits,
    started: Instant,
    last_tick: Instant,
    cpu: Duration,
    idle: Duration,
}

impl Clock {
    fn new(limits: Limits) -> Self {
        let now = Instant::now();
        Self { limits, started: now, last_tick: now, cpu: Duration::ZERO, idle: Duration::ZERO }
    }

    fn tick(&mut self, usage: Option<Usage>) -> Option<End> {
        let patience = self.limits.cpu.saturating_add(IDLE_GRACE);
        let Some(usage) = usage else {
            let overdue = self.started.elapsed() > patience.saturating_mul(BLIND_FACTOR);
            return overdue.then_some(End::OverLimit(Limit::Idle));
        };
        // If we were held up ourselves, we do not know what it did meanwhile.
        let watched = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed().min(2 * TICK);
        if !usage.busy && usage.cpu <= self.cpu {
            self.idle += watched;
        }
        self.cpu = self.cpu.max(usage.cpu);
        if let Some(limit) =
            passed_limit(&self.limits, &usage).or((self.idle > patience).then_some(Limit::Idle))
        {
            return Some(End::OverLimit(limit));
        }
        let starved = self.started.elapsed() > patience.saturating_mul(STARVED_FACTOR);
        starved.then_some(End::Starved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn end_after_two_seconds(busy: bool) -> Option<End> {
        let limits = Limits { cpu: Duration::from_millis(100), memory: 1 << 20, stack: None, output: 1 };
        let mut clock = Clock::new(limits);
        (0..100).find_map(|_| {
            clock.last_tick -= TICK;
            clock.tick(Some(Usage { busy, ..Usage::default() }))
        })
    }

    #[test]
    fn waiting_for_a_processor_costs_a_program_nothing_but_sleeping_does() {
        assert_eq!(end_after_two_seconds(true), None);
        assert_eq!(end_after_two_seconds(false), Some(End::OverLimit(Limit::Idle)));
    }
}
