//! One generated input for each size, shared by a problem's solutions.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::verify::{Bench, Entrant, Halt};

const SEED: u64 = 1;
/// A size still fits a 32-bit integer, with room to add two.
const MAX_SIZE: u64 = 1_024_000_000;
/// The next input would be at least twice as long, or as slow to make.
const LAST_INPUT_BYTES: usize = 12 << 20;
const LAST_INPUT_TIME: Duration = Duration::from_secs(4);

pub struct Inputs<'a> {
    bench: &'a Bench<'a>,
    generator: &'a Entrant,
    /// Up to here the generator has promised to work.
    pub promised_size: u64,
    made: BTreeMap<u64, Rc<str>>,
    /// The largest size to ask for, and why.
    limit: (u64, &'static str),
}

/// An input, or why there is none of that size.
pub type Input = Result<Rc<str>, &'static str>;

impl<'a> Inputs<'a> {
    pub fn new(bench: &'a Bench<'a>, generator: &'a Entrant, promised_size: u64) -> Self {
        Self {
            bench,
            generator,
            promised_size,
            made: BTreeMap::new(),
            limit: (MAX_SIZE, "sizes go no higher"),
        }
    }

    pub fn of_size(&mut self, size: u64) -> Result<Input, Halt> {
        if let Some(input) = self.made.get(&size) {
            return Ok(Ok(input.clone()));
        }
        if size > self.limit.0 {
            return Ok(Err(self.limit.1));
        }
        let start = Instant::now();
        let input: Rc<str> = match self.bench.generate(self.generator, SEED, size) {
            Ok(input) => input.into(),
            Err(Halt::Mistake(_)) if size > self.promised_size => {
                return Ok(self.end_below(size, "the generator fails on larger sizes"));
            }
            Err(halt) => return Err(halt),
        };
        // A generator that caps its size would make any program look flat.
        if size > self.promised_size
            && self.made.range(..=size.div_ceil(2)).next_back().is_some_and(|(_, half)| *half == input)
        {
            return Ok(self.end_below(size, "the generator's inputs stop growing"));
        }
        if input.len() > LAST_INPUT_BYTES || start.elapsed() > LAST_INPUT_TIME {
            self.limit = (size, "larger inputs take too long to make");
        }
        self.made.insert(size, input.clone());
        Ok(Ok(input))
    }

    fn end_below(&mut self, size: u64, reason: &'static str) -> Input {
        self.limit = (size - 1, reason);
        Err(reason)
    }
}

/// Sizes double, but through 1000 and not 1024: arrays whose length is a power of two fight over the caches.
pub fn size_after(size: u64) -> u64 {
    let mut ladder = [1, 2, 4, 8, 16, 32, 64].into_iter().chain((0..40).map(|doublings| 125 << doublings));
    ladder.find(|next| *next > size).unwrap_or(u64::MAX)
}
