//! `watch`, seen over HTTP. `tests/browser/watch.test.js` covers the page's side.

mod following;
mod recovering;
pub mod server;
mod serving;

/// A note whose one Python solution must print `2`.
fn note_with_program(prose: &str, program: &str) -> String {
    format!(
        "---\ntime_limit: 50s\n---\n{prose}\n\n```input\n1\n```\n\n```output\n2\n```\n\n```python solution\n{program}\n```\n"
    )
}
