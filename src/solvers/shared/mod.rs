//! What more than one solver needs.

pub mod input;
pub mod queens;

use std::fmt::{Display, Write};

/// Appends one line of values with spaces between them.
pub fn push_row(output: &mut String, values: &[impl Display]) {
    for (index, value) in values.iter().enumerate() {
        write!(output, "{}{value}", if index == 0 { "" } else { " " }).ok();
    }
    output.push('\n');
}

/// The positions of a mask's set bits, lowest first.
pub fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
