//! The hosted ladder. It runs the referee of the `gyoji` command, and knows no rule of any game.

#[cfg(not(target_os = "linux"))]
compile_error!("the ladder's sandbox needs Linux");

mod bundle;
mod client;
mod commands;
mod dispatch;
mod games;
mod job;
mod ladder;
mod names;
mod pairing;
mod play;
mod rating;
mod refusal;
mod ruling;
mod sandbox;
mod scripts;
mod store;
mod temporal;
mod tickets;
mod web;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::commands::{admin, audit, author, evidence, serve, worker};

/// A hosted contest for bots, whose every result is a log that anyone can verify
#[derive(Parser)]
#[command(version, after_help = "Example:\n  gyoji-ladder serve --data contest")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Serve),
    Worker(worker::Worker),
    SignUp(author::SignUp),
    Upload(author::Upload),
    Tickets(commands::tickets::Tickets),
    Evidence(evidence::CheckEvidence),
    Audit(audit::Audit),
    #[command(flatten)]
    Admin(admin::Admin),
    /// A match's own process
    #[command(hide = true)]
    Referee {
        folder: PathBuf,
    },
    /// Stands between the referee and one bot's sandbox
    #[command(hide = true)]
    Supervisor {
        cell: PathBuf,
    },
}

const COULD_NOT_RUN: u8 = 2;

fn main() -> ExitCode {
    let succeeded = |()| ExitCode::SUCCESS;
    let outcome = match Cli::parse().command {
        Command::Serve(serve) => block_on(serve.run()).map(succeeded),
        Command::Worker(worker) => block_on(worker.run()).map(succeeded),
        Command::SignUp(sign_up) => block_on(sign_up.run()).map(succeeded),
        Command::Upload(upload) => block_on(upload.run()),
        Command::Tickets(tickets) => block_on(tickets.run()),
        Command::Evidence(evidence) => evidence.run(),
        Command::Audit(audit) => block_on(audit.run()),
        Command::Admin(admin) => admin.run(),
        Command::Referee { folder } => play::referee(folder),
        Command::Supervisor { cell } => sandbox::watch(&cell).map(succeeded),
    };
    outcome.unwrap_or_else(|error| {
        gyoji::say(format!("gyoji-ladder: {error:#}"));
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::runtime::Runtime::new()?.block_on(work)
}
