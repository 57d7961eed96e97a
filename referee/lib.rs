//! The `gyoji` command. It owns all files, clocks and sockets, and knows no rule of any game.
//!
//! It is a library only so that `gyoji-ladder` can carry the same referee, and promises no API.

#![doc(hidden)]

mod allowance;
mod arena;
mod cache;
mod clock;
mod commands;
mod drafts;
mod files;
mod games;
mod json_output;
mod league;
mod logs;
mod places;
mod players;
mod replayed;
mod report;
mod roster;
mod say;
mod scenario;
mod season;
mod secrets;
mod site;
mod table;

use std::{ffi::OsString, io, process::ExitCode};

use clap::{Parser, Subcommand};

pub use crate::{
    clock::check_for_network as check_clock,
    files::{hash as hash_file, write as write_file},
    json_output::json_line,
    logs::gzip,
    say::say,
    scenario::load as load_scenario,
    secrets::token,
    site::{asset, told_to_stop},
};
use crate::{scenario::Left, table::Paused};

/// A referee for games between AIs, whose logs anyone can replay and verify
#[derive(Parser)]
#[command(version, after_help = "Example:\n  gyoji demo")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Demo(commands::demo::Demo),
    Play(commands::play::Play),
    Resume(commands::resume::Resume),
    Season(commands::season::Season),
    League(commands::league::League),
    Check(commands::check::Check),
    Verify(commands::verify::Verify),
    Evidence(commands::evidence::ShowEvidence),
    Ratings(commands::ratings::Ratings),
    Export(commands::export::Export),
    Serve(commands::serve::Serve),
    Publish(commands::publish::Publish),
    Simulate(commands::simulate::Simulate),
}

/// Not 1, which tells a script that a log is invalid.
const COULD_NOT_RUN: u8 = 2;
const PAUSED: u8 = 3;

/// Runs a command line, whose first word is the program's name.
pub fn run(words: impl IntoIterator<Item = OsString>) -> ExitCode {
    let outcome = match Cli::parse_from(words).command {
        Command::Verify(verify) => verify.run(),
        Command::Evidence(evidence) => evidence.run(),
        Command::Check(check) => check.run(),
        Command::Export(export) => export.run(),
        Command::League(league) => league.run(),
        Command::Ratings(ratings) => ratings.run(),
        Command::Resume(resume) => resume.run().map(|()| ExitCode::SUCCESS),
        Command::Season(season) => season.run().map(|()| ExitCode::SUCCESS),
        Command::Publish(publish) => publish.run().map(|()| ExitCode::SUCCESS),
        Command::Demo(demo) => demo.run().map(|()| ExitCode::SUCCESS),
        Command::Play(play) => play.run().map(|()| ExitCode::SUCCESS),
        Command::Serve(serve) => serve.run().map(|()| ExitCode::SUCCESS),
        Command::Simulate(simulate) => simulate.run().map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        let reader_left = error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if !reader_left {
            say(format!("gyoji: {error:#}"));
        }
        ExitCode::from(if error.is::<Paused>() || error.is::<Left>() {
            PAUSED
        } else {
            COULD_NOT_RUN
        })
    })
}
