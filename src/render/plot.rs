//! Measured growth as a figure.

use crate::measure::Growth;

/// One `<figure class="plot">`: an SVG, a caption, and the figures as a table in a `<details>`.
pub fn figure(_growth: &Growth) -> String {
    String::new() // PENDING
}
