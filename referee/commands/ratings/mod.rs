mod boards;
mod duels;
pub(super) mod notes;
mod orders;
mod scores;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::Args;
use gyoji_core::Pins;
use gyoji_research::{GameRatings, LeftOut, Reason, Report};
use serde_json::{Map, Value, json};

use super::collection::{Collection, account_for};
use crate::{games, json_output::json_line, plan::PlanPins, report::coverage_lines, say::say};

/// Rate the players of verified, qualified games, with intervals
///
/// Ratings are on Elo's scale, and do not depend on the order of the games. Each game is rated
/// apart. One between sides is rated by side and by role, and each of its boards apart. Duels also
/// have TrueSkill, and a table of pairs. Each script is rated apart, by its scores.
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 rated, 1 rated, but some log is invalid, conflicts or cannot be read, 2 nothing to rate.

Example:
  gyoji ratings season/ trial/")]
pub struct Ratings {
    /// Logs, folders of logs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the ratings as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pins: PlanPins,
}

impl Ratings {
    pub fn run(self) -> Result<ExitCode> {
        rate(&self.paths, &self.pins.pins(), self.json, false)
    }
}

/// `is_interim` marks the JSON of a league that has games still to play.
pub fn rate(paths: &[PathBuf], pins: &Pins, json: bool, is_interim: bool) -> Result<ExitCode> {
    let logs = Collection::read(paths, pins, |_| true, |_, replay| replay.rated());
    let Report { games: rated, mut left_out } = Report::of(logs.logs())?;
    logs.coverage.explain_aborts(&mut left_out);
    let status = account_for(&left_out);
    let mut of_plans = coverage_lines(&logs.coverage);
    of_plans.extend(logs.coverage.pooling().map(|sentence| sentence.to_string()));
    if json || rated.is_empty() {
        of_plans.iter().for_each(say);
    }
    let is_not_for_ratings = |log: &LeftOut| matches!(log.why, Reason::Narrated | Reason::Sideless);
    ensure!(
        !rated.is_empty(),
        "no game is verified and qualified{}, so nobody can be rated",
        if left_out.iter().any(is_not_for_ratings) { ", and between sides at a table" } else { "" }
    );
    let in_order =
        games::all().filter_map(|game| Some((rated.get(game.rules().info().name)?, game)));
    let mut out = io::stdout().lock();
    if json {
        let mut report = Map::new();
        for (ratings, game) in in_order {
            match (game.ratings_member(), as_json(ratings)) {
                (None, Value::Object(members)) => report.extend(members),
                (member, value) => drop(report.insert(member.unwrap_or_default().into(), value)),
            }
        }
        report.insert("left_out".into(), json!(left_out));
        report.extend((!of_plans.is_empty()).then(|| ("coverage".into(), json!(logs.coverage))));
        report.extend(is_interim.then(|| ("interim".into(), true.into())));
        writeln!(out, "{}", json_line(&report)?)?;
        return Ok(status);
    }
    for (at, (ratings, game)) in in_order.enumerate() {
        out.write_all(if at == 0 { b"" } else { b"\n" })?;
        match ratings {
            GameRatings::Order(ratings) => {
                if rated.len() > 1 {
                    writeln!(out, "{}", game.title())?;
                }
                orders::print(&mut out, ratings)?;
            }
            GameRatings::Teams(ratings) => boards::print(&mut out, &ratings.boards)?,
            GameRatings::Duel(ratings) => duels::print(&mut out, game.title(), ratings)?,
            GameRatings::Scores(scripts) => scores::print(&mut out, scripts)?,
        }
    }
    if !of_plans.is_empty() {
        writeln!(out, "\n{}", of_plans.join("\n"))?;
    }
    Ok(status)
}

fn as_json(ratings: &GameRatings) -> Value {
    match ratings {
        GameRatings::Order(it) => {
            let mut members =
                json!({ "games": it.games, "inherited": it.inherited, "players": it.players });
            if it.transcripts.len() > 1 {
                members["transcripts"] = json!(it.transcripts);
            }
            members
        }
        GameRatings::Teams(it) => json!(it.boards),
        GameRatings::Duel(it) => json!(it),
        GameRatings::Scores(it) => json!(it),
    }
}
