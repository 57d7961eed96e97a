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
    wire,
};

/// Long enough for an interpreter to find that its script is missing.
const STARTUP_WATCH: Duration = Duration::from_millis(400);

pub struct Program {
    launcher: Launcher,
    running: Option<Running>,
    questions: u64,
}

type Running = Started<Vec<u8>>;

impl Program {
    /// Starts the program, and fails if it fails at once.
    pub async fn start(launcher: Launcher) -> Result<Self> {
        let name = launcher.program().to_owned();
        let mut program = Self { launcher, running: None, questions: 0 };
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
