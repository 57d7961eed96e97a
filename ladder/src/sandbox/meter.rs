//! What all the processes of one sandbox are using. It is read from the sandbox's own `/proc`,
//! which needs no control group, and so no privilege.

use std::{fs, os::unix::fs::MetadataExt, path::PathBuf};

use procfs::process::{Process, all_processes_with_root};

pub struct Meter {
    root: PathBuf,
}

#[derive(Default)]
pub struct Measurement {
    pub memory_kib: u64,
    pub cpu_ms: u64,
    pub files: u64,
}

impl Meter {
    /// `first` is the sandbox's first process, as the host numbers it.
    pub fn new(first: u32) -> Self {
        Self { root: format!("/proc/{first}/root").into() }
    }

    /// `None` until the sandbox is built, and once it has ended.
    pub fn read(&self) -> Option<Measurement> {
        let proc = self.root.join("proc");
        if fs::metadata(&proc).ok()?.dev() == fs::metadata("/proc").ok()?.dev() {
            return None;
        }
        let disk = rustix::fs::statvfs(self.root.join("tmp")).ok()?;
        let mut reading =
            Measurement { files: disk.f_files - disk.f_ffree, ..Measurement::default() };
        for process in all_processes_with_root(proc).ok()?.flatten() {
            reading.memory_kib += memory_kib(&process).unwrap_or_default();
            if let Ok(stat) = process.stat() {
                let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
                reading.cpu_ms += ticks * 1000 / procfs::ticks_per_second();
            }
        }
        Some(reading)
    }
}

/// By any thread that lives, since the first may have ended. `status` has the page tables too, but is
/// not parsed whole, as a thread can give itself a name that is not text.
fn memory_kib(process: &Process) -> Option<u64> {
    process.tasks().ok()?.flatten().find_map(|task| {
        let file = process.open_relative(format!("task/{}/status", task.tid)).ok()?;
        let lines = std::io::BufRead::split(std::io::BufReader::new(file), b'\n');
        let sizes = lines.map_while(Result::ok).filter_map(|line| {
            let (name, size) = str::from_utf8(&line).ok()?.split_once(':')?;
            ["VmRSS", "VmPTE", "VmSwap"].contains(&name).then_some(())?;
            size.split_whitespace().next()?.parse::<u64>().ok()
        });
        sizes.reduce(|sum, size| sum + size)
    })
}
