//! Progress and warnings, on standard error.

use std::io::{self, Write};

use gyoji_core::inert;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints one line. It may quote untrusted text, and a game never stops because nobody is listening.
pub fn say(line: impl AsRef<str>) {
    writeln!(io::stderr(), "{}", inert(line.as_ref())).ok();
}

/// A bar that shows only in a terminal, and leaves nothing behind.
pub fn progress_bar(steps: u64, noun: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}").expect("the template is sound");
    ProgressBar::new(steps)
        .with_style(style)
        .with_message(noun)
        .with_finish(ProgressFinish::AndClear)
}
