//! The command line of bubblewrap: all that a bot can see.

use std::{
    env, fs,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use super::{Caps, Orders, Runtimes, stand_in};

/// Programs and their libraries.
const SYSTEM: [&str; 7] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];
const OPEN_FILES_MAX: u32 = 128;

pub fn shown(runtimes: &Runtimes) -> impl Iterator<Item = PathBuf> {
    // Debian's Java keeps its settings in /etc.
    let etc = fs::read_dir("/etc").into_iter().flatten().flatten();
    let java = etc.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"java-"));
    let system = SYSTEM.into_iter().map(PathBuf::from).chain(java.map(|entry| entry.path()));
    system.chain(runtimes.folders.clone())
}

/// A bot's `PATH`.
pub fn bins(runtimes: &Runtimes) -> impl Iterator<Item = PathBuf> {
    let own = runtimes.folders.iter().map(|folder| folder.join("bin"));
    own.chain(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from))
}

fn bubblewrap() -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&path).map(|folder| folder.join("bwrap")).find(|it| it.is_file());
    found.context("bubblewrap is not installed: no bwrap is on the PATH")
}

/// It reads the filter from one descriptor, and reports to the other.
pub fn command(cell: &Path, orders: &Orders, filter: i32, status: i32) -> Result<Command> {
    let Caps { memory_mib, processes, disk_mib, .. } = orders.caps;
    let mut command = Command::new(bubblewrap()?);
    if let Some(nobody) = stand_in() {
        command.uid(nobody).gid(nobody);
    }
    command
        .current_dir("/")
        .env_clear()
        .env("PATH", env::join_paths(bins(&orders.runtimes))?)
        .envs([
            ("HOME", "/tmp"),
            ("USER", "bot"),
            ("LANG", "C.UTF-8"),
            ("PYTHONPATH", "/sdk"),
            ("PYTHONUNBUFFERED", "1"),
            // So that the same seed gives the same game.
            ("PYTHONHASHSEED", "0"),
            // Or NumPy would start a thread for each core, and meet the cap.
            ("OMP_NUM_THREADS", "1"),
        ]);
    let mut add = |words: &str| _ = command.args(words.split_whitespace());
    add("--unshare-all --unshare-user --uid 65534 --gid 65534 --cap-drop ALL --hostname bot");
    add("--new-session --die-with-parent");
    add(&format!("--seccomp {filter} --json-status-fd {status}"));
    add(&format!("--size {} --tmpfs /tmp", u64::from(disk_mib) << 20));
    // No /dev/zero: a shared mapping of it is memory that nothing counts.
    for device in ["null", "random", "urandom"] {
        add(&format!("--dev-bind /dev/{device} /dev/{device}"));
    }
    for (number, stream) in ["stdin", "stdout", "stderr"].iter().enumerate() {
        add(&format!("--symlink /proc/self/fd/{number} /dev/{stream}"));
    }
    add("--symlink /proc/self/fd /dev/fd --symlink /tmp /dev/shm");
    // Read-only, so that a bot cannot write to the memory of the process that ends the sandbox.
    add("--proc /proc --remount-ro /proc");
    for path in shown(&orders.runtimes) {
        match fs::read_link(&path) {
            Ok(target) => command.arg("--symlink").arg(target).arg(&path),
            Err(_) => command.arg("--ro-bind-try").args([&path, &path]),
        };
    }
    for part in ["bot", "sdk"] {
        command.arg("--ro-bind").arg(cell.join(part)).arg(format!("/{part}"));
    }
    // Set within, the count of processes is this sandbox's own. The limit on data only bounds what
    // a process can take between two of the supervisor's looks.
    let data = u64::from(memory_mib + 512) << 20;
    let limits = format!("--nproc={processes} --data={data} --nofile={OPEN_FILES_MAX} --core=0");
    command.args(format!("--remount-ro / --chdir /bot -- prlimit {limits} --").split(' '));
    command.args(&orders.command);
    Ok(command)
}
