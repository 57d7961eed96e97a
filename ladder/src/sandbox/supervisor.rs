//! The process that stands outside a sandbox. Whatever the bot does, it ends with success: its
//! failure is the sandbox's own.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, PipeReader, Read, Write},
    os::{
        fd::{AsFd, AsRawFd},
        unix::fs::{FileExt, fchown},
    },
    path::Path,
    process::Child,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{FdFlags, fcntl_setfd},
    process::{Pid, PidfdFlags, pidfd_open},
};
use serde_json::Value;

use super::{Caps, Orders, STDERR_END_BYTES, filter, meter::Meter, stand_in, walls};

const BETWEEN_LOOKS: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
/// A sandbox that cannot be measured for so long is not allowed to go on.
const UNMEASURED_MAX: Duration = Duration::from_secs(5);
const FILES_MAX: u64 = 10_000;
/// Past this, the middle of standard error is dropped.
const STDERR_BYTES_MAX: u64 = 1 << 20;

/// By every start of a bot in its match.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub cpu_ms: u64,
    output: u64,
}

impl Spent {
    pub fn read(cell: &Path) -> Self {
        let text = fs::read_to_string(cell.join("spent")).unwrap_or_default();
        let mut figures = text.split_whitespace().map(|figure| figure.parse().unwrap_or_default());
        Self { cpu_ms: figures.next().unwrap_or(0), output: figures.next().unwrap_or(0) }
    }

    /// In one write, since the referee may end the supervisor at any moment.
    fn save(self, file: &File) -> io::Result<()> {
        file.write_all_at(format!("{:20} {:20}", self.cpu_ms, self.output).as_bytes(), 0)
    }
}

pub fn watch(cell: &Path) -> Result<()> {
    let stderr = File::options().append(true).create(true).open(cell.join("stderr"))?;
    if cell.join("stopped").exists() {
        return Ok(());
    }
    let note = cell.join("fault");
    std::panic::set_hook(Box::new(move |panic| _ = fs::write(&note, panic.to_string())));
    confine(cell, &stderr)
        .inspect_err(|fault| _ = fs::write(cell.join("fault"), format!("{fault:#}")))
}

fn confine(cell: &Path, mut stderr: &File) -> Result<()> {
    let orders: Orders = serde_json::from_slice(&fs::read(cell.join("orders"))?)?;
    let said_before = stderr.metadata()?.len() as usize;
    // If the machine runs short, the kernel is to choose a bot.
    fs::write("/proc/self/oom_score_adj", "1000")?;
    let (mut child, [status, output, errors]) = start(cell, &orders)?;
    let mut reports = BufReader::new(status).lines().map_while(Result::ok);
    let mut report = |member: &str| {
        reports.find_map(|line| serde_json::from_str::<Value>(&line).ok()?[member].as_u64())
    };
    let meter = report("child-pid").map(|first| Meter::new(first as u32));
    let written = AtomicU64::new(Spent::read(cell).output);
    let room = u64::from(orders.caps.output_mib) << 20;
    let mut stdout = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let (watched, written) = (&mut child, &written);
    let has_ended = thread::scope(|threads| {
        threads.spawn(move || relay(output, written, room, |bytes| stdout.write_all(bytes)));
        threads.spawn(move || relay(errors, written, room, |bytes| keep(stderr, bytes)));
        let has_ended =
            meter.map_or(Ok(true), |it| patrol(cell, orders.caps, watched, &it, written));
        watched.kill().ok();
        has_ended
    })?;
    child.wait()?;
    if written.load(Relaxed) > room {
        return stop(cell, &format!("it wrote more than {} MiB of output", orders.caps.output_mib));
    }
    if has_ended {
        // Bubblewrap reports an exit code only if it got as far as starting the program.
        let code = report("exit-code").with_context(|| {
            let said = fs::read(cell.join("stderr")).unwrap_or_default();
            let own = said.get(said_before..).filter(|own| own.starts_with(b"bwrap: "));
            String::from_utf8_lossy(own.unwrap_or(b"bubblewrap was killed").trim_ascii())
                .into_owned()
        })?;
        if code != 0 {
            writeln!(stderr, "[The program ended with status {code}]")?;
        }
    }
    Ok(())
}

/// Gives bubblewrap's reports, and the bot's output and errors.
fn start(cell: &Path, orders: &Orders) -> Result<(Child, [PipeReader; 3])> {
    // Whatever started the ladder may have left files open in it.
    close_fds::set_fds_cloexec(3, &[]);
    let (filter, mut filter_end) = io::pipe()?;
    filter_end.write_all(&filter::compiled()?)?;
    drop(filter_end);
    let [(status, status_end), (output, output_end), (errors, errors_end)] =
        [io::pipe()?, io::pipe()?, io::pipe()?];
    for inherited in [filter.as_fd(), status_end.as_fd()] {
        fcntl_setfd(inherited, FdFlags::empty())?;
    }
    // So that a script can open /dev/stdin and /dev/stderr.
    for stream in [io::stdin().as_fd(), output_end.as_fd(), errors_end.as_fd()] {
        fchown(stream, stand_in(), None)?;
    }
    let mut command = walls::command(cell, orders, filter.as_raw_fd(), status_end.as_raw_fd())?;
    let child = command.stdout(output_end).stderr(errors_end).spawn();
    Ok((child.context("cannot start bubblewrap")?, [status, output, errors]))
}

fn relay(
    mut from: PipeReader,
    written: &AtomicU64,
    room: u64,
    mut to: impl FnMut(&[u8]) -> io::Result<()>,
) {
    let mut buffer = vec![0; 64 << 10];
    while let Ok(size @ 1..) = from.read(&mut buffer) {
        if written.fetch_add(size as u64, Relaxed) + size as u64 > room
            || to(&buffer[..size]).is_err()
        {
            break;
        }
    }
}

fn keep(mut stderr: &File, bytes: &[u8]) -> io::Result<()> {
    if stderr.metadata()?.len() > STDERR_BYTES_MAX {
        stderr.set_len(STDERR_END_BYTES as u64)?;
        stderr.write_all("\n[…]\n".as_bytes())?;
    }
    stderr.write_all(bytes)
}

fn stop(cell: &Path, why: &str) -> Result<()> {
    Ok(fs::write(cell.join("stopped"), why)?)
}

/// Returns true if the bot ends by itself, and false once it should be ended.
fn patrol(
    cell: &Path,
    caps: Caps,
    child: &Child,
    meter: &Meter,
    written: &AtomicU64,
) -> Result<bool> {
    let (sandbox, referee) =
        (pidfd_open(Pid::from_child(child), PidfdFlags::empty())?, io::stdout());
    let account =
        File::options().write(true).create(true).truncate(false).open(cell.join("spent"))?;
    let (mut spent, mut cpu_before, mut measured) = (Spent::read(cell), 0, Instant::now());
    loop {
        // A pipe whose reader has gone reports an error, unasked.
        let mut ends =
            [PollFd::new(&sandbox, PollFlags::IN), PollFd::new(&referee, PollFlags::empty())];
        if rustix::io::retry_on_intr(|| poll(&mut ends, Some(&BETWEEN_LOOKS)))? > 0 {
            return Ok(!ends[0].revents().is_empty());
        }
        let Some(reading) = meter.read() else {
            ensure!(measured.elapsed() < UNMEASURED_MAX, "its processes cannot be measured");
            continue;
        };
        measured = Instant::now();
        // The sum falls when a process ends with nobody waiting for it.
        spent.cpu_ms += reading.cpu_ms.saturating_sub(cpu_before);
        (cpu_before, spent.output) = (reading.cpu_ms, written.load(Relaxed));
        spent.save(&account)?;
        let excess = if reading.memory_kib > u64::from(caps.memory_mib) << 10 {
            format!("it used more than {} MiB of memory", caps.memory_mib)
        } else if spent.cpu_ms > u64::from(caps.cpu_seconds) * 1000 {
            format!("it used more than {} s of CPU time", caps.cpu_seconds)
        } else if reading.files > FILES_MAX {
            format!("it made more than {FILES_MAX} files")
        } else if spent.output > u64::from(caps.output_mib) << 20 {
            return Ok(false);
        } else {
            continue;
        };
        return stop(cell, &excess).map(|()| false);
    }
}
