//! An `exec:` seat: a child process that reads questions and writes answers, a line each.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use gyoji_core::{REPLY_BYTES_MAX, Reply};
use tokio::{
    io::AsyncWriteExt,
    time::{Instant, timeout, timeout_at},
};

use super::{
    Cause, Question, Silence,
    process::{Launcher, Started},
    wire::{self, LEAVING_TIME, SENDING_TIME},
};

/// Long enough for an interpreter to find that its script is missing.
const STARTUP_WATCH: Duration = Duration::from_millis(400);

pub struct Program {
    launcher: Launcher,
    running: Option<Running>,
    questions: u64,
    /// Whether the last that it was sent is a game's ending.
    has_ending: bool,
}

type Running = Started<Vec<u8>>;

impl Program {
    /// Starts the program, and fails if it fails at once.
    pub async fn start(launcher: Launcher) -> Result<Self> {
        let name = launcher.program().to_owned();
        let mut program = Self { launcher, running: None, questions: 0, has_ending: false };
        let running = program.spawn().with_context(|| format!("cannot start {name}"))?;
        let running = program.running.insert(running);
        if let Ok(Ok(status)) = timeout(STARTUP_WATCH, running.process.wait()).await
            && !status.success()
        {
            bail!("{name} ended as soon as it started ({status})");
        }
        Ok(program)
    }

    fn spawn(&self) -> std::io::Result<Running> {
        // One byte more than a reply may have, so that a longer one is known to be cut off.
        self.launcher.start(REPLY_BYTES_MAX + 1, |line| line)
    }

    /// A program that has ended is started again. So is one that was late, whose answer could
    /// otherwise be taken for that to the next question.
    pub async fn ask(&mut self, question: &Question<'_>) -> Result<Reply, Silence> {
        self.questions += 1;
        self.has_ending = false;
        loop {
            let is_fresh = self.running.is_none();
            let running = self.running.take().map_or_else(|| self.spawn(), Ok);
            let mut running = running.map_err(|error| {
                Silence::new(Cause::Unreachable, format!("the program cannot be started: {error}"))
            })?;
            match timeout_at(question.deadline, running.exchange(self.questions, question)).await {
                Ok(Some(reply)) => {
                    self.running = Some(running);
                    return Ok(reply);
                }
                Ok(None) if is_fresh => {
                    return Err(Silence::new(
                        Cause::Unreachable,
                        "the program ended without an answer",
                    ));
                }
                Ok(None) => {}
                Err(_) => return Err(Silence::late()),
            }
        }
    }

    /// A program that has ended is not started again for this. One that does not take the whole
    /// line is ended, since it would read the rest as the start of its next question.
    pub async fn tell_ending(&mut self, ending: String) {
        let Some(running) = &mut self.running else { return };
        let sent = timeout(SENDING_TIME, running.input.write_all((ending + "\n").as_bytes())).await;
        self.has_ending = matches!(sent, Ok(Ok(())));
        if !self.has_ending {
            self.running = None;
        }
    }

    /// Closes the input of a program that was told an ending, and gives it a moment to end by itself.
    pub async fn leave(self) {
        // Its output stays open, or writing to it would end the program early.
        let Some(Started { process, input, lines: _output }) = self.running else { return };
        if self.has_ending {
            drop(input);
            timeout(LEAVING_TIME, process.finish()).await.ok();
        }
    }
}

impl Running {
    /// `None` if the program ends first.
    async fn exchange(&mut self, id: u64, question: &Question<'_>) -> Option<Reply> {
        for _ in 0..self.lines.len() {
            self.lines.try_recv().ok();
        }
        let asked = Instant::now();
        self.input.write_all((wire::ask(id, question) + "\n").as_bytes()).await.ok()?;
        loop {
            let answer = wire::Answer::read(&self.lines.recv().await?);
            if let Some(answer) = answer.filter(|answer| answer.id.is_none_or(|own| own == id)) {
                return Some(answer.into_reply(asked));
            }
        }
    }
}
