pub mod admin;
pub mod audit;
pub mod author;
pub mod serve;
pub mod worker;

use std::{
    io::{self, Write},
    time::SystemTime,
};

use anyhow::{Result, ensure};

/// Prints one line of a result, which may quote untrusted text.
fn print(line: impl AsRef<str>) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", gyoji_core::inert(line.as_ref()))?)
}

/// The libraries for HTTP and Temporal panic at a time that they cannot write.
fn check_clock() -> Result<()> {
    const START_OF_YEAR_10000: u64 = 253_402_300_800;
    ensure!(
        SystemTime::UNIX_EPOCH.elapsed().is_ok_and(|it| it.as_secs() < START_OF_YEAR_10000),
        "this machine's clock is before 1970 or after 9999: set it first"
    );
    Ok(())
}

fn cores() -> u16 {
    std::thread::available_parallelism()
        .map_or(1, |cores| cores.get().try_into().unwrap_or(u16::MAX))
}
