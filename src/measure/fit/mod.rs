//! Whether timings bear a claim out. A claim is an upper bound, and doubt counts in its favour.
//!
//! Growth between two timings is compared with the claim's. What is left over is the *slowdown*: how much
//! longer each claimed step takes at the larger size. Everything here is a natural logarithm.

use std::f64::consts::LN_2;

use serde::Serialize;

use super::complexity::Complexity;
use super::figures::{Series, Timing};

/// Slowdown as a power of the size. A quadratic that is claimed to be linear has 1; a logarithm is near 0.1.
const HARMLESS_POWER: f64 = 0.35;
const WRONG_POWER: f64 = 0.6;
/// A busy machine makes a program at most twice as slow.
const WRONG_SLOWDOWN: f64 = 2.0 * LN_2;
/// Steps that are as short as a miss of the processor's caches slow down as the data outgrows those.
const CACHE_MISS_MS: f64 = 0.0005;
const WRONG_SLOWDOWN_OF_SHORT_STEPS: f64 = 5.0 * LN_2;
/// Each half of a stretch must slow down, since one jump is no trend.
const HALF_SLOWDOWN: f64 = 0.55;
/// No program takes less for a step, even with vector instructions.
const SHORTEST_STEP_MS: f64 = 1e-8;
/// A run that is too short to time proves little below this size.
const LARGE_SIZE: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Fit {
    Holds,
    /// Clearly so from this timing to the last.
    Worse {
        from: usize,
    },
    Unclear(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Doubt {
    TooFast,
    TooFewTimings,
    WarmingUp,
    SlightlyWorse,
    InputGrowsFaster,
    SeveralVariables,
}

impl Doubt {
    pub fn reason(self) -> &'static str {
        match self {
            Self::TooFast => "it is too fast to time",
            Self::TooFewTimings => "it has too few clear timings",
            Self::WarmingUp => "the time that it takes to warm up hides its growth",
            Self::SlightlyWorse => "it grows somewhat faster, which caches or noise may explain",
            Self::InputGrowsFaster => "it grows faster, but so does the length of its input",
            Self::SeveralVariables => "it grows faster if every variable of the claim is the size",
        }
    }
}

pub fn fit(series: &Series, claim: &Complexity) -> Fit {
    let Some(last) = series.timings.last().filter(|last| series.stands_out(last)) else {
        let went_far = series.timings.last().is_some_and(|last| last.size >= LARGE_SIZE);
        return Fit::Unclear(if went_far { Doubt::TooFast } else { Doubt::TooFewTimings });
    };
    let growth = Growth { series, claim, last };
    match growth.worse_from(&|a, b| growth.claimed(a, b)) {
        None => growth.holds(),
        Some(_) if last.runs < 2 => Fit::Unclear(Doubt::TooFewTimings),
        Some(_) if claim.variables > 1 => Fit::Unclear(Doubt::SeveralVariables),
        Some(_) => match growth.worse_from(&|a, b| growth.claimed(a, b).max(of_input(a, b))) {
            Some(from) => Fit::Worse { from },
            None => Fit::Unclear(Doubt::InputGrowsFaster),
        },
    }
}

/// Whether the last step outgrows the claim, as it does once a slow term emerges from warming up.
pub fn ends_steeply(series: &Series, claim: &Complexity) -> bool {
    let [.., before, last] = &series.timings[..] else { return false };
    let slowdown = (last.ms / before.ms).ln() - Growth { series, claim, last }.claimed(before, last);
    series.stands_out(before) && slowdown > HARMLESS_POWER * of_size(before, last)
}

struct Growth<'a> {
    series: &'a Series,
    claim: &'a Complexity,
    last: &'a Timing,
}

impl Growth<'_> {
    fn claimed(&self, a: &Timing, b: &Timing) -> f64 {
        self.claim.ln_steps(b.size) - self.claim.ln_steps(a.size)
    }

    /// The first timing from which the slowdown is beyond doubt, given the growth that is `allowed`.
    fn worse_from(&self, allowed: &dyn Fn(&Timing, &Timing) -> f64) -> Option<usize> {
        let (Series { timings, noise_ms, .. }, last) = (self.series, self.last);
        let least = |a: &Timing, b: &Timing| ((b.ms - noise_ms) / (a.ms + noise_ms)).ln() - allowed(a, b);
        let exceeds = |a, b, slowdown: f64, power: f64| least(a, b) >= slowdown.max(power * of_size(a, b));
        let has_short_steps = last.ms.ln() - self.claim.ln_steps(last.size) < CACHE_MISS_MS.ln();
        let wrong = if has_short_steps { WRONG_SLOWDOWN_OF_SHORT_STEPS } else { WRONG_SLOWDOWN };
        (0..timings.len()).find(|&from| {
            let first = &timings[from];
            let halves = |middle| [(first, middle), (middle, last)];
            let is_trend =
                |middle| halves(middle).iter().all(|(a, b)| exceeds(a, b, HALF_SLOWDOWN, HARMLESS_POWER));
            exceeds(first, last, wrong, WRONG_POWER) && timings[from + 1..].iter().any(is_trend)
        })
    }

    /// While a virtual machine compiles, its time rises so slowly that a whole power of n can go unseen.
    fn may_hide_growth(&self) -> bool {
        let clear: Vec<&Timing> = self.series.clear_timings().collect();
        let is_flat = |pair: &[&Timing]| (pair[1].ms / pair[0].ms).ln() < 0.65 * of_size(pair[0], pair[1]);
        let one_more_power = self.claim.ln_steps(self.last.size) + (self.last.size as f64).ln();
        clear.windows(2).filter(|pair| is_flat(pair)).count() >= 2
            && one_more_power + SHORTEST_STEP_MS.ln() < self.last.ms.ln()
    }

    fn holds(&self) -> Fit {
        let last = self.last;
        let slowdown = |a: &Timing| (last.ms / a.ms).ln() - self.claimed(a, last);
        let is_far = |a: &&Timing| of_size(a, last) > 1.9 * LN_2 || self.claimed(a, last) > 3.2 * LN_2;
        let far: Vec<&Timing> = self.series.clear_timings().filter(is_far).collect();
        let (Some(first), Some(nearest)) = (far.first(), far.last()) else {
            return Fit::Unclear(Doubt::TooFewTimings);
        };
        // An exponential's sizes lie so close together that a power of their ratio leaves no room for noise.
        let is_within =
            |a: &Timing, power: f64| slowdown(a) <= power * of_size(a, last).max(self.claimed(a, last) / 4.0);
        if is_within(first, HARMLESS_POWER) && is_within(nearest, WRONG_POWER) {
            if self.may_hide_growth() { Fit::Unclear(Doubt::WarmingUp) } else { Fit::Holds }
        } else if of_input(first, last) > self.claimed(first, last) + WRONG_POWER * of_size(first, last) {
            Fit::Unclear(Doubt::InputGrowsFaster)
        } else {
            Fit::Unclear(Doubt::SlightlyWorse)
        }
    }
}

fn of_size(a: &Timing, b: &Timing) -> f64 {
    (b.size as f64 / a.size as f64).ln()
}

fn of_input(a: &Timing, b: &Timing) -> f64 {
    (b.input_bytes.max(1) as f64 / a.input_bytes.max(1) as f64).ln()
}

#[cfg(test)]
mod tests;
