//! `gyoji check`, of a script: it plays games between bots, and says what goes wrong.

mod report;
mod trial;

use std::{
    ffi::OsStr,
    io::{self, Write},
    process::ExitCode,
    time::{Duration, Instant},
};

use anyhow::Result;
use clap::{ArgMatches, Args, FromArgMatches};
use gyoji_core::Seed;
use gyoji_script::{RANDOM_BOT, Script};
use rayon::prelude::*;

use super::{load, options::Conditions, variant::ScriptVariant};
use crate::{games::game_commands::Verb, json_output::json_line};
use report::{Report, Table};
use trial::{Flaw, Played, Trial};

const USUAL_GAMES: usize = 200;
/// Unless a number of games is asked for, no more are begun after this long, at each size of table.
const USUAL_TIME: Duration = Duration::from_secs(5);
/// Of this many games, one calls every function at every turn, and so is not timed.
const THOROUGH_ONE_IN: usize = 4;

#[derive(Args)]
pub struct Trials {
    /// How many random games to play at the least and at the most seats [default: 200, or as many as take 5 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
}

pub fn run(word: &OsStr, options: &ArgMatches, json: bool) -> Result<ExitCode> {
    let mut report = Report::new(word);
    match Script::load(&load::source(word)?) {
        Err(failure) => report.add_flaw(Flaw::error(&failure), None),
        Ok(script) => {
            report.describe(&script);
            let variant = Conditions::from_arg_matches(options)?.variant(Verb::Check, script)?;
            try_out(&variant, Trials::from_arg_matches(options)?.games, &mut report);
        }
    }
    let text = if json { json_line(&report)? + "\n" } else { report.to_string() };
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::from(u8::from(report.errors > 0)))
}

fn try_out(variant: &ScriptVariant, games: Option<u32>, report: &mut Report) {
    let mut sizes =
        variant.seat_count.map_or(variant.script.info.seats.into(), |seats| vec![seats]);
    sizes.dedup();
    for &seats in &sizes {
        let played = random_games(variant, seats, games);
        report.add_table(Table::new(seats, &played), &played);
    }
    let with_bot = |bot: &String| {
        let mut bots = vec![RANDOM_BOT.to_owned(); sizes[0]];
        bots[0].clone_from(bot);
        play(variant, bots, format!("check {bot}"), false)
    };
    if report.errors == 0 {
        let played = Vec::from_par_iter(variant.bots()[1..].par_iter().map(with_bot));
        played.iter().for_each(|played| report.add_flaws(played));
    }
}

/// A few at a time, so that it can stop at an error, or once its time is up.
fn random_games(variant: &ScriptVariant, seats: usize, games: Option<u32>) -> Vec<Played> {
    let (started, most) = (Instant::now(), games.map_or(USUAL_GAMES, |games| games as usize));
    let mut played: Vec<Played> = Vec::new();
    let has_time = || games.is_some() || started.elapsed() < USUAL_TIME;
    while played.len() < most && has_time() && played.iter().all(|it| it.trial.outcome.is_some()) {
        let next = played.len()..most.min(played.len() + rayon::current_num_threads().max(2));
        played.par_extend(next.into_par_iter().map(|game| {
            let bots = vec![RANDOM_BOT.into(); seats];
            play(variant, bots, format!("check {game}"), game.is_multiple_of(THOROUGH_ONE_IN))
        }));
    }
    played
}

fn play(variant: &ScriptVariant, bots: Vec<String>, seed: String, is_thorough: bool) -> Played {
    let (started, names) = (Instant::now(), Vec::from_iter(bots.iter().map(String::as_str)));
    let trial = Trial::play(&variant.setup, &names, &Seed::from_text(&seed), is_thorough);
    Played { trial, seed, bots, time: (!is_thorough).then(|| started.elapsed()) }
}
