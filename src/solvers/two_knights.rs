//! Counts the non-attacking pairs of knights on each board from 1×1 to n×n

use super::shared::{input, push_row};

/// About 24 MB of output.
const MAX_N: usize = 1_000_000;

pub fn solve(input: &str) -> Result<String, String> {
    let mut output = String::new();
    for k in 1..=input::only_n(input, MAX_N)? as i128 {
        let pairs = k * k * (k * k - 1) / 2;
        // Each 2×3 or 3×2 rectangle holds two attacking pairs.
        let attacking = 4 * (k - 1) * (k - 2);
        push_row(&mut output, &[pairs - attacking]);
    }
    Ok(output)
}
