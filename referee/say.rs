//! Progress and warnings, on standard error.

use std::io::{self, Write};

use gyoji_core::inert;

/// Prints one line. It may quote untrusted text, and a game never stops because nobody is listening.
pub fn say(line: impl AsRef<str>) {
    writeln!(io::stderr(), "{}", inert(line.as_ref())).ok();
}
