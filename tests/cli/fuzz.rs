//! The loop of every `fuzz_` test, in the library and here.

use std::time::{Duration, Instant};

use fastrand::Rng;

/// Runs `check` on seeds from 0: `count` of them, and more for as long as `ALGONOTES_FUZZ_SECONDS` says.
pub fn fuzz(count: u64, check: impl Fn(&mut Rng)) {
    let seconds = std::env::var("ALGONOTES_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let seeds = (0..).take_while(|seed| *seed < count || Instant::now() < end);
    println!("{} seeds passed", seeds.map(|seed| check(&mut Rng::with_seed(seed))).count());
}
