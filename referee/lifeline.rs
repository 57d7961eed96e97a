//! Ends the command with the program that started it, so that no league goes on spending unwatched.

use std::{env, io, process, thread};

/// Whether standard input is such a line, and so carries nothing to read.
pub fn is_on() -> bool {
    env::var_os("GYOJI_END_WITH_STDIN").is_some_and(|value| value == "1")
}

/// Exits as soon as standard input closes, as it does when the program that holds it is killed. A
/// game can be resumed after an end at any moment.
pub fn watch(status: u8) {
    if is_on() {
        thread::spawn(move || {
            io::copy(&mut io::stdin(), &mut io::sink()).ok();
            process::exit(status.into());
        });
    }
}
