mod boards;
mod duels;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use crate::replayed::Replayed;
use anyhow::{Result, ensure};
use clap::Args;
use gyoji_core::{Kind, count, inert};
use gyoji_research::{
    Contest, LeftOut, Rating, Reason, Unfit,
    duels::{Duel, Ratings as DuelRatings},
    teams,
};
use serde::Serialize;

use super::collection::{Collection, NAMESAKES, account_for};

/// Rate the players of verified, qualified games, with intervals
///
/// Ratings are on Elo's scale, and do not depend on the order of the games. A scenario's are by
/// side and by role, from games at a table, and each board has its own. Skirmish also has
/// TrueSkill, and a table of pairs.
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
}

impl Ratings {
    pub fn run(self) -> Result<ExitCode> {
        rate(&self.paths, self.json)
    }
}

enum Drawn {
    LandWars(Result<Contest, Unfit>),
    Scenario(Result<teams::Contest, Unfit>),
    Skirmish(Result<Duel, Unfit>),
}

/// Each game's members are there only if some log of it counts.
#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    landwars: Option<OfLandWars<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    boards: &'a [teams::BoardRatings],
    #[serde(skip_serializing_if = "Option::is_none")]
    skirmish: Option<&'a DuelRatings>,
    left_out: &'a [LeftOut],
}

#[derive(Serialize)]
struct OfLandWars<'a> {
    games: u32,
    inherited: u32,
    players: &'a [Rating],
}

pub fn rate(paths: &[PathBuf], json: bool) -> Result<ExitCode> {
    let logs = Collection::read(
        paths,
        |_| true,
        |_, replay| match replay {
            Replayed::LandWars(replay) => Drawn::LandWars(gyoji_landwars::results::contest(replay)),
            Replayed::Scenario(replay) => Drawn::Scenario(gyoji_scenario::results::contest(replay)),
            Replayed::Skirmish(replay) => Drawn::Skirmish(gyoji_skirmish::results::duel(replay)),
        },
    );
    let of_landwars = logs.logs(|it| if let Drawn::LandWars(it) = it { Some(it) } else { None });
    let of_scenarios = logs.logs(|it| if let Drawn::Scenario(it) = it { Some(it) } else { None });
    let of_skirmish = logs.logs(|it| if let Drawn::Skirmish(it) = it { Some(it) } else { None });
    let mut ratings = gyoji_research::Ratings::of(of_landwars)?;
    let teams::Ratings { boards, mut left_out } = teams::Ratings::of(of_scenarios)?;
    let mut skirmish = DuelRatings::of(of_skirmish)?;
    left_out.append(&mut ratings.left_out);
    left_out.append(&mut skirmish.left_out);
    let skirmish = Some(&skirmish).filter(|it| it.games > 0);
    left_out.sort_by(|a, b| a.file.cmp(&b.file));
    let status = account_for(&left_out);
    let gyoji_research::Ratings { games, inherited, ref players, .. } = ratings;
    let is_not_for_ratings = |log: &LeftOut| matches!(log.why, Reason::Narrated | Reason::Sideless);
    ensure!(
        games > 0 || !boards.is_empty() || skirmish.is_some(),
        "no game is verified and qualified{}, so nobody can be rated",
        if left_out.iter().any(is_not_for_ratings) { ", and between sides at a table" } else { "" }
    );
    let mut out = io::stdout().lock();
    if json {
        let landwars = (games > 0).then_some(OfLandWars { games, inherited, players });
        let report = Report { landwars, boards: &boards, skirmish, left_out: &left_out };
        writeln!(out, "{}", crate::json_line(&report)?)?;
        return Ok(status);
    }
    if games > 0 && (!boards.is_empty() || skirmish.is_some()) {
        writeln!(out, "Land Wars")?;
        print(&mut out, &ratings)?;
        writeln!(out)?;
    } else if games > 0 {
        print(&mut out, &ratings)?;
    }
    boards::print(&mut out, &boards)?;
    if let Some(skirmish) = skirmish {
        out.write_all(if boards.is_empty() { b"" } else { b"\n" })?;
        duels::print(&mut out, skirmish)?;
    }
    Ok(status)
}

fn print(out: &mut impl Write, ratings: &gyoji_research::Ratings) -> io::Result<()> {
    writeln!(
        out,
        "Ratings from the finishing order of {}",
        count(ratings.games, "qualified game")
    )?;
    let pools = Vec::from_iter(ratings.players.chunk_by(|a, b| a.pool == b.pool));
    for pool in &pools {
        if pools.len() > 1 {
            write!(out, "\nPool {}", pool[0].pool)?;
        }
        // The name comes last, since its width in a terminal is anyone's guess.
        writeln!(out, "\nrating  95% interval  games   wins  fallbacks  kind   player")?;
        for Rating {
            label, kind, rating, rating_95: [low, high], games, wins, fallbacks, ..
        } in *pool
        {
            let (interval, kind, name) = (format!("{low}–{high}"), kind.name(), inert(label));
            writeln!(
                out,
                "{rating:>6}  {interval:>12}  {games:>5}  {wins:>5}  {fallbacks:>9}  {kind:<5}  {name}"
            )?;
        }
    }
    writeln!(
        out,
        "\nThe average is 1500. A lead of 100 means finishing ahead about 64 times in 100."
    )?;
    if pools.len() > 1 {
        writeln!(out, "No game joins one pool to another, so compare ratings only within a pool.")?;
    }
    if ratings.players.iter().any(|player| player.label != player.name) {
        writeln!(out, "{NAMESAKES}")?;
    }
    if ratings.inherited > 0 {
        let games = count(ratings.inherited, "game");
        writeln!(
            out,
            "In {games} the board was carried over, so the intervals may be too narrow."
        )?;
    }
    if ratings.players.iter().any(|player| player.kind == Kind::Bot) {
        writeln!(out, "Built-in bots are scripts, not language models.")?;
    }
    Ok(())
}
