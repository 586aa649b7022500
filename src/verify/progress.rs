//! A bar on stderr for long runs. It is drawn only on a terminal, and leaves nothing behind.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub struct Progress(ProgressBar);

impl Progress {
    /// With no `length` there is only a spinner.
    pub fn new(is_wanted: bool, length: u64, title: &'static str) -> Self {
        let bar = if is_wanted { ProgressBar::new(length) } else { ProgressBar::hidden() };
        let gauge = if length == 0 { "{spinner}" } else { "[{bar:30}]" };
        let style = ProgressStyle::with_template(&format!("{title} {gauge} {{elapsed}} {{wide_msg}}"));
        let style = style.expect("the template is a constant").progress_chars("=> ");
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self(bar)
    }

    pub fn show(&self, position: u64, message: String) {
        self.0.set_position(position);
        self.0.set_message(message);
    }

    pub fn step(&self, message: String) {
        self.0.inc(1);
        self.0.set_message(message);
    }
}
