//! One bot's confinement for one match. `docs/sandbox.md` says what it does and does not stop.
//!
//! The referee starts a supervisor as it would any program. The supervisor starts bubblewrap, passes the
//! bot's output on, and measures it. A cell's folder outlasts a supervisor, so a bot that is started
//! again has no fresh allowance.

mod filter;
mod meter;
mod supervisor;
mod walls;

use std::{
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, chown},
    path::{Path, PathBuf},
    process::Stdio,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::bundle::Bundle;
pub use supervisor::watch;

/// This very program, even if its file has since been replaced.
pub const OWN_PROGRAM: &str = "/proc/self/exe";
/// Begins why a bot was stopped, when that is the machine's fault.
pub const LACKS: &str = "the machine that played it has no program named";
static SDK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/carried/gyoji");
/// So much is kept of the start of standard error, and so much of its end.
const STDERR_END_BYTES: usize = 8 << 10;

#[derive(Args, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Caps {
    /// The memory of all a bot's processes, in MiB
    #[arg(long = "memory", value_name = "MIB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(32..))]
    pub memory_mib: u32,
    /// A bot's CPU time in one match, in seconds
    #[arg(long = "cpu", value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=300))]
    pub cpu_seconds: u32,
    /// A bot's processes and threads
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u32).range(4..))]
    pub processes: u32,
    /// The size of a bot's /tmp, in MiB
    #[arg(long = "disk", value_name = "MIB", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..))]
    pub disk_mib: u32,
    /// A bot's standard output and error in one match, in MiB
    #[arg(long = "output", value_name = "MIB", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..))]
    pub output_mib: u32,
}

/// What one machine offers to bots.
#[derive(Args, Clone, Default, Serialize, Deserialize)]
pub struct Runtimes {
    /// Let bots read this folder as well as /usr, as for a language installed in /opt. Its bin/ comes
    /// first on their PATH
    #[arg(long = "runtime", value_name = "DIR", value_parser = |path: &str| fs::canonicalize(path))]
    folders: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Orders {
    command: Vec<String>,
    caps: Caps,
    runtimes: Runtimes,
}

pub struct Cell(PathBuf);

/// What became of a bot in its cell.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunReport {
    pub stderr: String,
    /// The cap that it went past.
    pub stopped: Option<String>,
    pub cpu_ms: u64,
}

/// Under root, bubblewrap runs as `nobody`, since the kernel holds root to no count of processes.
fn stand_in() -> Option<u32> {
    rustix::process::geteuid().is_root().then_some(65534)
}

fn let_bubblewrap_through(folder: &Path) -> Result<()> {
    chown(folder, None, stand_in())?;
    let mode = if stand_in().is_some() { 0o710 } else { 0o700 };
    Ok(fs::set_permissions(folder, Permissions::from_mode(mode))?)
}

/// A temporary folder in which cells can be made.
pub fn match_folder() -> Result<TempDir> {
    let folder = TempDir::with_prefix("gyoji-match-")?;
    let_bubblewrap_through(folder.path())?;
    Ok(folder)
}

impl Runtimes {
    /// Refuses a folder of secrets that bots could read.
    pub fn check_hides(&self, folder: &Path) -> Result<()> {
        let folder = folder.canonicalize()?;
        let shown = walls::shown(self).find(|shown| folder.starts_with(shown));
        ensure!(shown.is_none(), "bots could read {}: keep it elsewhere", folder.display());
        Ok(())
    }

    /// Runs a program in a real cell, and fails unless it was both confined and measured.
    pub async fn probe(&self) -> Result<()> {
        self.check_hides(&std::env::temp_dir())?;
        let match_folder = match_folder()?;
        let caps =
            Caps { memory_mib: 64, cpu_seconds: 5, processes: 8, disk_mib: 1, output_mib: 1 };
        let script = "sleep 0.3; grep -q '^Seccomp:.2' /proc/self/status && echo confined";
        let command = ["sh", "-c", script].map(String::from);
        let cell = Cell::prepare(
            match_folder.path().join("cell"),
            &Bundle::default(),
            &command,
            caps,
            self,
        )?;
        let [program, arguments @ ..] = cell.command();
        let mut supervisor = tokio::process::Command::new(program);
        let output = supervisor.args(arguments).stdin(Stdio::piped()).output().await?;
        let report = cell.report()?;
        ensure!(
            output.stdout == b"confined\n",
            "the sandbox ran no program: {}",
            report.stderr.trim()
        );
        ensure!(cell.0.join("spent").metadata()?.len() > 0, "the sandbox cannot be measured");
        Ok(())
    }
}

impl Cell {
    pub fn prepare(
        folder: PathBuf,
        bundle: &Bundle,
        command: &[String],
        caps: Caps,
        runtimes: &Runtimes,
    ) -> Result<Self> {
        let (bot, sdk) = (folder.join("bot"), folder.join("sdk"));
        bundle.unpack(&bot)?;
        fs::create_dir_all(sdk.join("gyoji"))?;
        for file in SDK.files() {
            fs::write(sdk.join("gyoji").join(file.path()), file.contents())?;
        }
        for entry in WalkDir::new(bot).into_iter().chain(WalkDir::new(sdk)) {
            chown(entry?.path(), stand_in(), stand_in())?;
        }
        let program = &command[0];
        if !program.contains('/') && !walls::bins(runtimes).any(|bin| bin.join(program).is_file()) {
            fs::write(folder.join("stopped"), format!("{LACKS} {program}"))?;
        }
        let orders = Orders { command: command.into(), caps, runtimes: runtimes.clone() };
        fs::write(folder.join("orders"), serde_json::to_vec(&orders)?)?;
        let_bubblewrap_through(&folder)?;
        Ok(Self(folder))
    }

    /// What the referee is to run.
    pub fn command(&self) -> [String; 3] {
        [OWN_PROGRAM.into(), "supervisor".into(), self.0.to_string_lossy().into()]
    }

    /// Fails if the sandbox did, since that must never be a bot's loss.
    pub fn report(&self) -> Result<RunReport> {
        let note = |name| fs::read_to_string(self.0.join(name)).ok();
        let mut stderr = fs::read(self.0.join("stderr")).context("a supervisor never started")?;
        if stderr.len() > 2 * STDERR_END_BYTES {
            stderr.splice(STDERR_END_BYTES..stderr.len() - STDERR_END_BYTES, "\n[…]\n".bytes());
        }
        let stderr = String::from_utf8_lossy(&stderr).into_owned();
        if let Some(fault) = note("fault") {
            anyhow::bail!("the sandbox failed: {fault}");
        }
        Ok(RunReport {
            stderr,
            stopped: note("stopped"),
            cpu_ms: supervisor::Spent::read(&self.0).cpu_ms,
        })
    }
}
