//! The seeds and sizes that a generator is called with. They depend on `max_size` alone.

pub const USUAL_INPUTS: usize = 100;
/// Most bugs show on tiny inputs, where ties and corner cases are likely, and those are easy to read.
const TINY_INPUTS: u64 = 60;
const TINY_SIZES: u64 = 5;
/// Steps from the tiny sizes to the largest. The round's last few inputs all have the largest.
const STEPS: u64 = 36;
const SHRINKING_INPUTS: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub seed: u64,
    pub size: u64,
}

/// Without end. Each hundred has the same sizes, with new seeds.
pub fn all(max_size: u64) -> impl Iterator<Item = Draw> + Send {
    (0..).map(move |index| Draw { seed: index + 1, size: size(index % USUAL_INPUTS as u64, max_size) })
}

/// Fresh seeds at sizes from 1 to `size`.
pub fn up_to(size: u64, round: u64) -> impl Iterator<Item = Draw> {
    let first_seed = 1000 * (round + 1);
    (0..SHRINKING_INPUTS)
        .map(move |index| Draw { seed: first_seed + index, size: 1 + index * size / SHRINKING_INPUTS })
}

fn size(index: u64, max_size: u64) -> u64 {
    let tiny = TINY_SIZES.min(max_size);
    let Some(step) = index.checked_sub(TINY_INPUTS) else { return 1 + index * tiny / TINY_INPUTS };
    let (step, span) = ((step + 1).min(STEPS), max_size - tiny);
    // Every size if they all fit, and otherwise ever wider steps.
    let even = (step * span).div_ceil(STEPS);
    tiny + if span <= STEPS { even } else { step + (span - STEPS) * step.pow(3) / STEPS.pow(3) }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn sizes_are_mostly_tiny_and_reach_the_largest_with_no_gap_where_they_fit() {
        for max_size in (1..=60).chain([1000, u64::from(u32::MAX)]) {
            let sizes: Vec<u64> =
                super::all(max_size).take(super::USUAL_INPUTS).map(|draw| draw.size).collect();
            assert!(
                sizes.is_sorted() && sizes[0] == 1 && sizes[99] == max_size && sizes[59] <= 5,
                "{sizes:?}"
            );
            assert!(max_size > 41 || BTreeSet::from_iter(sizes).len() as u64 == max_size);
        }
    }
}
