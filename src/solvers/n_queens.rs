//! Lists the placements of n queens as their rows' columns, then counts them

use super::shared::{input, push_row, queens};

/// 14 queens have 365,596 placements. 15 take several seconds and 80 MB.
const MAX_N: usize = 14;

pub fn solve(input: &str) -> Result<String, String> {
    let n = input::only_n(input, MAX_N)?;
    let (mut output, mut count) = (String::new(), 0);
    queens::each_placement(&vec![(1 << n) - 1; n], &mut |columns| {
        push_row(&mut output, columns);
        count += 1;
    });
    Ok(format!("{output}{count}\n"))
}
