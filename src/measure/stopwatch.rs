//! Times one solution on growing inputs, until its growth shows or its time is up.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::complexity::Complexity;
use super::figures::{Series, Timing};
use super::fit::{Doubt, Fit, ends_steeply, fit};
use super::inputs::{Inputs, size_after};
use crate::note::problem::Rules;
use crate::verify::{Bench, Entrant, Halt, Verdict};

const STARTUP_RUNS: usize = 7;
const LEAST_NOISE_MS: f64 = 0.15;
/// Sizes grow until a run takes this long, and longer for a program that is slow to start.
const LONG_RUN_MS: f64 = 300.0;
const LONGEST_RUN: Duration = Duration::from_millis(2500);
/// Where doubling gives fewer timings than this, as for an exponential, sizes in between are tried.
const CLEAR_TIMINGS: usize = 4;
const MAX_SIZES_BETWEEN: usize = 8;
/// How often each size is timed.
const ROUNDS: usize = 3;
pub const OUT_OF_TIME: &str = "the time budget ran out";

pub struct Stopwatch<'a, 'b> {
    bench: &'a Bench<'a>,
    solution: &'a Entrant,
    rules: Rules,
    inputs: &'a mut Inputs<'b>,
    deadline: Instant,
    /// For each size, its input's length and each run's milliseconds.
    runs: BTreeMap<u64, (u64, Vec<f64>)>,
}

/// Why a size has no timing.
enum Miss {
    TooSlow,
    Other(&'static str),
}

impl<'a, 'b> Stopwatch<'a, 'b> {
    pub fn new(
        bench: &'a Bench,
        solution: &'a Entrant,
        rules: Rules,
        inputs: &'a mut Inputs<'b>,
        budget: Duration,
    ) -> Self {
        let rules = Rules { time_limit: LONGEST_RUN.min(budget).max(Duration::from_millis(500)), ..rules };
        Self { bench, solution, rules, inputs, deadline: Instant::now() + budget, runs: BTreeMap::new() }
    }

    /// The timings, with no label or hash, and what cut them short if anything did.
    pub fn measure(mut self, claim: Option<&Complexity>) -> Result<(Series, Option<&'static str>), Halt> {
        for _ in 0..STARTUP_RUNS {
            if self.time(1)?.is_err() || self.is_late() {
                break;
            }
        }
        let long_ms = (100.0 * self.series().noise_ms).clamp(LONG_RUN_MS, 2.0 * LONG_RUN_MS);
        let mut stop = self.survey(long_ms)?;
        let is_open = |series: Series| {
            claim.is_some_and(|claim| {
                !matches!(fit(&series, claim), Fit::Holds | Fit::Unclear(Doubt::TooFast))
            })
        };
        // A claim gets every chance before it is doubted or refused: more runs, and then a larger size.
        if is_open(self.series()) {
            stop = stop.or(self.repeat()?);
        }
        if let Some(claim) = claim.filter(|_| stop.is_none()) {
            stop = self.pursue(claim)?;
        }
        Ok((self.series(), stop))
    }

    /// While the claim is in doubt, times one size more, and further ones as long as each outgrows it.
    fn pursue(&mut self, claim: &Complexity) -> Result<Option<&'static str>, Halt> {
        let mut reached = None;
        loop {
            let series = self.series();
            let is_near = matches!(
                fit(&series, claim),
                Fit::Unclear(Doubt::SlightlyWorse | Doubt::TooFewTimings | Doubt::WarmingUp)
            );
            let Some(last) = series.timings.last().filter(|_| is_near) else { return Ok(None) };
            if reached
                .replace(last.size)
                .is_some_and(|size| size == last.size || !ends_steeply(&series, claim))
            {
                return Ok(None);
            }
            let (limit, left) =
                (self.rules.time_limit, self.deadline.saturating_duration_since(Instant::now()));
            self.rules.time_limit = left.clamp(limit, 4 * limit);
            if let Some(stop) = self.survey(last.ms * 1.5)? {
                return Ok(Some(stop));
            }
        }
    }

    /// Times sizes up to the first whose run takes `long_ms`.
    fn survey(&mut self, long_ms: f64) -> Result<Option<&'static str>, Halt> {
        let stop = self.climb(long_ms)?;
        self.fill_gaps()?;
        (1..ROUNDS).try_fold(stop, |stop, _| Ok(stop.or(self.repeat()?)))
    }

    /// The longest run counts most, so it is the last to be left out.
    fn repeat(&mut self) -> Result<Option<&'static str>, Halt> {
        for timing in self.series().timings.iter().rev() {
            if self.is_late() {
                return Ok(Some(OUT_OF_TIME));
            }
            self.time(timing.size)?.ok();
        }
        Ok(None)
    }

    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    /// Doubles the size, and halves the way to one that was too slow. It leaves time to repeat the runs.
    fn climb(&mut self, long_ms: f64) -> Result<Option<&'static str>, Halt> {
        let now = Instant::now();
        let deadline = now + self.deadline.saturating_duration_since(now).mul_f64(0.6);
        let (mut size, mut too_slow) = (self.runs.keys().copied().max().unwrap_or(1), u64::MAX);
        let is_long = |series: Series| series.timings.last().is_some_and(|last| last.ms >= long_ms);
        while !is_long(self.series()) {
            let next =
                Some(size_after(size)).filter(|next| *next < too_slow).unwrap_or(size.midpoint(too_slow));
            if next == size || next - size < size / 16 {
                break;
            }
            if Instant::now() >= deadline {
                return Ok(Some(OUT_OF_TIME));
            }
            match self.time(next)? {
                Ok(()) if is_long(self.series()) => {
                    // One slow run may be the machine's doing.
                    self.time(next)?.ok();
                    size = next;
                }
                Ok(()) => size = next,
                Err(Miss::TooSlow) => too_slow = next,
                Err(Miss::Other(reason)) => return Ok(Some(reason)),
            }
        }
        Ok(None)
    }

    fn fill_gaps(&mut self) -> Result<(), Halt> {
        for _ in 0..MAX_SIZES_BETWEEN {
            let series = self.series();
            let leap = |pair: &&[Timing]| pair[1].ms / pair[0].ms.max(series.floor_ms());
            let gaps = series.timings.windows(2).filter(|pair| pair[1].size - pair[0].size > 1);
            let widest = gaps.max_by(|a, b| leap(a).total_cmp(&leap(b))).filter(|pair| leap(pair) > 3.0);
            let Some(pair) = widest.filter(|_| series.clear_timings().count() < CLEAR_TIMINGS) else { break };
            if self.is_late() || self.time(pair[0].size.midpoint(pair[1].size))?.is_err() {
                break;
            }
        }
        Ok(())
    }

    fn time(&mut self, size: u64) -> Result<Result<(), Miss>, Halt> {
        let input = match self.inputs.of_size(size)? {
            Ok(input) => input,
            Err(reason) => return Ok(Err(Miss::Other(reason))),
        };
        let rules = Rules { time_limit: self.patience(size), ..self.rules };
        let outcome = self.bench.run(self.solution, &input, &rules)?;
        let must_work = size <= self.inputs.promised_size && self.solution.expect.is_none();
        let failure = || outcome.failure(self.solution, &format!("a generated input of size {size}"), &input);
        Ok(Err(match outcome.verdict {
            Verdict::Accepted => {
                let (_, times) = self.runs.entry(size).or_insert((input.len() as u64, Vec::new()));
                times.push(outcome.cpu_time.as_secs_f64() * 1000.0);
                return Ok(Ok(()));
            }
            Verdict::TimeLimit if size > 1 => Miss::TooSlow,
            _ if must_work && let Some(failure) = failure() => return Err(failure.into()),
            Verdict::MemoryLimit => Miss::Other("it runs out of memory on larger inputs"),
            Verdict::OutputLimit => Miss::Other("it prints too much on larger inputs"),
            _ => Miss::Other("it fails on larger inputs"),
        }))
    }

    /// A size that takes very much longer than the one below it is given up early, for one in between.
    fn patience(&self, size: u64) -> Duration {
        let below = self.runs.range(..=size).next_back().and_then(|(_, (_, times))| times.first());
        let patience = below.map_or(Duration::MAX, |ms| Duration::from_secs_f64(0.4 + ms * 12.0 / 1000.0));
        patience.min(self.rules.time_limit)
    }

    /// Others' work only ever adds to a run's time, so the fastest run is the truest.
    fn series(&self) -> Series {
        let fastest = |times: &[f64]| times.iter().copied().fold(f64::INFINITY, f64::min);
        let mut all: Vec<f64> = self.runs.values().flat_map(|(_, times)| times).copied().collect();
        all.sort_by(f64::total_cmp);
        let Some(&startup_ms) = all.first() else { return Series::default() };
        let spread = all[(all.len() - 1).min(STARTUP_RUNS) / 2] - startup_ms;
        // Some systems count CPU time in ticks of many milliseconds.
        let tick = all.windows(2).map(|pair| pair[1] - pair[0]).filter(|gap| *gap > 0.0).reduce(f64::min);
        let noise_ms =
            [spread, 0.07 * startup_ms, tick.unwrap_or(0.0)].into_iter().fold(LEAST_NOISE_MS, f64::max);
        let timings = self.runs.iter().map(|(&size, (input_bytes, times))| Timing {
            size,
            input_bytes: *input_bytes,
            runs: times.len() as u32,
            ms: rounded(fastest(times) - startup_ms),
        });
        let (startup_ms, noise_ms) = (rounded(startup_ms), rounded(noise_ms));
        let mut series = Series { startup_ms, noise_ms, timings: timings.collect(), ..Series::default() };
        // Of the timings that are lost in noise, the last two say all that there is to say.
        let lost = series.timings.iter().rposition(|timing| !series.stands_out(timing)).unwrap_or(0);
        series.timings.drain(..lost.saturating_sub(1));
        series
    }
}

/// As it is saved, so that the page draws the same conclusion as `measure` did.
fn rounded(ms: f64) -> f64 {
    (ms * 100.0).round() / 100.0
}
