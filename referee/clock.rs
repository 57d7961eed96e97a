//! The time of day. A system's clock may be set to anything, but the libraries that write dates
//! panic before 1970 and after 9999.

use std::{
    sync::Once,
    time::{Duration, SystemTime},
};

use anyhow::{Result, ensure};

use crate::say::say;

/// The start of the year 9999, which leaves room to add the longest turn.
const LATEST: Duration = Duration::from_secs(253_370_764_800);
const OUT_OF_RANGE: &str = "the system's clock is set before 1970 or after 9998";

fn within_range(time: SystemTime) -> SystemTime {
    time.clamp(SystemTime::UNIX_EPOCH, SystemTime::UNIX_EPOCH + LATEST)
}

/// The time, or the nearest one that can be written. A game can go on under any clock, since its
/// deadlines are kept by a timer, and its dates are only notes.
pub fn now() -> SystemTime {
    static WARNING: Once = Once::new();
    let time = SystemTime::now();
    if time != within_range(time) {
        WARNING.call_once(|| say(format!("The dates in this log will be wrong: {OUT_OF_RANGE}")));
    }
    within_range(time)
}

/// For a server, which dates every response, and for HTTPS, which checks the dates of certificates.
pub fn check_for_network() -> Result<()> {
    let time = SystemTime::now();
    ensure!(time == within_range(time), "{OUT_OF_RANGE}, and HTTP needs the date: set the clock");
    Ok(())
}
