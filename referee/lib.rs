//! The `gyoji` command. It owns all files, clocks and sockets, and knows no rule of any game.
//!
//! It is a library only so that `gyoji-ladder` can carry the same referee, and promises no API.

#![doc(hidden)]

mod aborts;
mod audit;
mod budget;
mod cache;
mod clock;
mod commands;
mod drafts;
mod export;
mod files;
mod games;
mod hosted;
mod join;
mod keyboard;
mod league;
mod lifeline;
mod line_file;
mod logs;
mod money;
mod places;
mod plan;
mod play;
mod players;
mod progress_bar;
mod receipts;
mod registry;
mod report;
mod rerouting;
mod roster;
mod say;
mod schedule;
mod seal;
mod seat_entry;
mod secrets;
mod simulation;
mod site;
mod site_settings;
mod svg;
mod terms;
mod timetable;
mod variant;
mod web_client;

use std::{io, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use gyoji_games::{Aborted, Registry};
use gyoji_report::json_output;

use crate::{budget::Paused, games::Verb};
pub use crate::{
    clock::check_for_network as check_clock,
    files::{hash as hash_file, write as write_file},
    hosted::HostedGame,
    json_output::json_line,
    logs::gzip,
    registry::registry,
    say::say,
    secrets::{data_folder, salt, token},
    site::{asset, told_to_stop},
};

/// A referee for games between AIs, whose logs anyone can replay and verify
#[derive(Parser)]
#[command(version, after_help = "Example:\n  gyoji demo")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Demo(games::Demo),
    Play(commands::play::Play),
    Resume(commands::resume::Resume),
    Season(games::Season),
    League(commands::league::League),
    Check(commands::check::Check),
    New(games::New),
    Join(commands::join::Join),
    Mcp(commands::mcp::Mcp),
    Key(commands::key::Key),
    Verify(commands::verify::Verify),
    Audit(commands::audit::Audit),
    Evidence(games::ShowEvidence),
    Ratings(commands::ratings::Ratings),
    Compare(commands::compare::Compare),
    Export(commands::export::Export),
    Serve(commands::serve::Serve),
    Publish(commands::publish::Publish),
    Simulate(commands::simulate::Simulate),
    Start(commands::start::Start),
}

/// Not 1, which tells a script that a log is invalid.
const COULD_NOT_RUN: u8 = 2;
const PAUSED: u8 = 3;

/// Runs this process's command line, with these games.
pub fn run(games: Registry) -> ExitCode {
    lifeline::watch(COULD_NOT_RUN);
    registry::install(games);
    let with_games = |cli: clap::Command, (name, verb)| {
        cli.mut_subcommand(name, |command| commands::with_games(verb, command))
    };
    let words = Verb::NAMED.into_iter().fold(Cli::command(), with_games).get_matches();
    let (_, options) = words.subcommand().expect("one is required");
    let outcome = match Cli::from_arg_matches(&words).unwrap_or_else(|error| error.exit()).command {
        Command::Verify(verify) => verify.run(),
        Command::Audit(audit) => audit.run(),
        Command::Evidence(evidence) => evidence.run(),
        Command::Check(check) => check.run(options),
        Command::Export(export) => export.run(),
        Command::Join(join) => join.run().map(|()| ExitCode::SUCCESS),
        Command::Mcp(mcp) => mcp.run().map(|()| ExitCode::SUCCESS),
        Command::New(new) => new.run().map(|()| ExitCode::SUCCESS),
        Command::Key(key) => key.run().map(|()| ExitCode::SUCCESS),
        Command::League(league) => league.run(options),
        Command::Ratings(ratings) => ratings.run(),
        Command::Compare(compare) => compare.run(),
        Command::Resume(resume) => resume.run(options).map(|()| ExitCode::SUCCESS),
        Command::Season(season) => season.run().map(|()| ExitCode::SUCCESS),
        Command::Publish(publish) => publish.run().map(|()| ExitCode::SUCCESS),
        Command::Demo(demo) => demo.run().map(|()| ExitCode::SUCCESS),
        Command::Play(play) => play.run(options).map(|()| ExitCode::SUCCESS),
        Command::Serve(serve) => serve.run().map(|()| ExitCode::SUCCESS),
        Command::Start(start) => start.run(options).map(|()| ExitCode::SUCCESS),
        Command::Simulate(simulate) => simulate.run(options).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        let reader_left = error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if !reader_left {
            say(format!("gyoji: {error:#}"));
        }
        if let Some(Aborted { report, .. }) = error.downcast_ref() {
            report.lines().skip(1).for_each(say);
        }
        ExitCode::from(if error.is::<Paused>() { PAUSED } else { COULD_NOT_RUN })
    })
}
