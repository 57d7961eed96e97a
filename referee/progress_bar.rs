//! The progress of a long job, on standard error.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that shows only in a terminal, and leaves nothing behind.
pub fn progress_bar(steps: u64, noun: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}").expect("the template is sound");
    ProgressBar::new(steps)
        .with_style(style)
        .with_message(noun)
        .with_finish(ProgressFinish::AndClear)
}
