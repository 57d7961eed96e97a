//! A player's child process, whose output is read as lines.

use std::{
    ffi::OsString,
    io,
    path::PathBuf,
    process::{ExitStatus, Stdio},
};

use anyhow::Result;
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader},
    process::{Child, ChildStdin, Command},
    sync::mpsc,
    task::JoinHandle,
};

use super::{Entrant, Venue, environment, process_group::ProcessGroup};
use crate::say::say;

const ERROR_LINES_SHOWN_MAX: u32 = 1000;
const ERROR_LINE_BYTES_MAX: usize = 1000;

/// All that is needed to start a player's program, and to start it again.
pub struct Launcher {
    name: String,
    words: Vec<String>,
    folder: PathBuf,
    environment: Vec<(OsString, OsString)>,
    /// Whether its standard error is copied to ours.
    pub shows_errors: bool,
}

/// Dropping it ends the program, and all that the program started.
pub struct Process {
    child: Child,
    _group: ProcessGroup,
    /// Done once all of its standard error has been shown.
    errors: JoinHandle<()>,
}

pub struct Started<T> {
    pub process: Process,
    pub input: ChildStdin,
    pub lines: mpsc::Receiver<T>,
}

impl Launcher {
    pub fn new(entrant: &Entrant, words: &[String], venue: &Venue) -> Result<Self> {
        Ok(Self {
            name: entrant.name.clone(),
            words: words.into(),
            folder: venue.folder.clone(),
            environment: environment::for_program(entrant.env.iter().chain(&venue.pass_env))?,
            shows_errors: true,
        })
    }

    pub fn program(&self) -> &str {
        &self.words[0]
    }

    /// Each line of the program's output is cut to `bytes_max`, and given to `read`.
    pub fn start<T: Send + 'static>(
        &self,
        bytes_max: usize,
        read: impl Fn(Vec<u8>) -> T + Send + 'static,
    ) -> io::Result<Started<T>> {
        let program = self.program();
        let is_path = program.contains(std::path::is_separator);
        let mut command =
            Command::new(if is_path { self.folder.join(program) } else { program.into() });
        let _group = ProcessGroup::around(&mut command)?;
        let mut child = command
            .args(&self.words[1..])
            .current_dir(&self.folder)
            .env_clear()
            .envs(self.environment.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        let piped = "all three were piped";
        let input = child.stdin.take().expect(piped);
        let lines = lines_of(child.stdout.take().expect(piped), bytes_max, read);
        let errors = lines_of(child.stderr.take().expect(piped), ERROR_LINE_BYTES_MAX, |line| line);
        let shown_max = if self.shows_errors { ERROR_LINES_SHOWN_MAX } else { 0 };
        let errors = tokio::spawn(show_errors(self.name.clone(), errors, shown_max));
        Ok(Started { process: Process { child, _group, errors }, input, lines })
    }
}

impl Process {
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.wait().await
    }

    /// Waits for the program to end, and for its last words to be shown.
    pub async fn finish(self) -> io::Result<ExitStatus> {
        let Self { mut child, _group: group, errors } = self;
        let status = child.wait().await;
        // What the program left running would keep its standard error open.
        #[cfg_attr(not(unix), expect(clippy::drop_non_drop))]
        drop(group);
        errors.await.ok();
        status
    }
}

/// Lines past the most that are shown are still read, or the program would block on writing them.
async fn show_errors(name: String, mut errors: mpsc::Receiver<Vec<u8>>, shown_max: u32) {
    let mut shown = 0..shown_max;
    while let Some(line) = errors.recv().await {
        if shown.next().is_some() {
            say(format!("  {name} | {}", String::from_utf8_lossy(line.trim_ascii_end())));
        }
    }
}

/// A program that floods is made to wait, and lets the others be heard between its lines.
fn lines_of<T: Send + 'static>(
    stream: impl AsyncRead + Unpin + Send + 'static,
    bytes_max: usize,
    read: impl Fn(Vec<u8>) -> T + Send + 'static,
) -> mpsc::Receiver<T> {
    let (sender, lines) = mpsc::channel(16);
    tokio::spawn(async move {
        let (mut stream, mut within_long_line) = (BufReader::new(stream), false);
        loop {
            let mut line = Vec::new();
            let Ok(1..) = (&mut stream).take(bytes_max as u64).read_until(b'\n', &mut line).await
            else {
                return;
            };
            let is_tail = std::mem::replace(&mut within_long_line, !line.ends_with(b"\n"));
            if sender.is_closed() {
                return;
            }
            if !is_tail {
                let line = read(line);
                sender.send(line).await.ok();
            }
            tokio::task::yield_now().await;
        }
    });
    lines
}
