//! Many games between a script's bots, with no logs kept.

use std::fmt::{self, Display};

use anyhow::Result;
use gyoji_core::{Game, Playable, Seed, count, inert};
use gyoji_games::Aborted;
use gyoji_research::wilson_interval;
use gyoji_script::{Outcome, ScriptGame, Setup};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    players::Entrant,
    simulation::{Statistics, seeds},
};

#[derive(Serialize)]
struct Found {
    games: u32,
    /// Games in which the first place was shared.
    ties: u32,
    mean_turns: f64,
    players: Vec<Record>,
    seats: Vec<Record>,
}

/// How a player or a seat did. A win is a first place that is not shared.
#[derive(Serialize)]
pub struct Record {
    pub name: String,
    pub wins: u32,
    pub win_rate_95: [f64; 2],
    pub mean_score: f64,
}

impl Record {
    /// Each game comes with the seat that counts in it.
    pub fn of<'a>(name: String, games: impl Iterator<Item = (&'a Outcome, usize)>) -> Self {
        let (mut played, mut wins, mut score) = (0, 0, 0.0);
        for (outcome, seat) in games {
            played += 1;
            wins += u32::from(winner(outcome) == Some(seat));
            score += outcome.scores[seat] as f64;
        }
        let games = f64::from(played);
        let win_rate_95 = wilson_interval(f64::from(wins) / games, games);
        Self { name, wins, win_rate_95, mean_score: score / games }
    }

    pub fn by_seat(outcomes: &[&Outcome], seats: usize) -> Vec<Self> {
        let of_seat =
            |seat| Self::of(format!("seat {seat}"), outcomes.iter().map(|&it| (it, seat)));
        (0..seats).map(of_seat).collect()
    }
}

pub fn winner(outcome: &Outcome) -> Option<usize> {
    let mut first = (0..outcome.places.len()).filter(|&seat| outcome.places[seat] == 1);
    first.next().filter(|_| first.next().is_none())
}

/// Gives the outcome, and the number of turns. `gyoji play` plays the same game from this seed.
fn play(setup: &Setup, bots: &[&str], seed: &Seed) -> Result<(Outcome, usize), Aborted> {
    let aborted = |report| Aborted { report, log: String::new() };
    let mut game = ScriptGame::new(setup, bots.len(), &seed.key(0))
        .map_err(|it| aborted(it.message().into()))?;
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok((outcome, game.history().len()));
        }
        game.play_bots_turn(bots, seed)
            .map_err(|it| aborted(game.abort_report().unwrap_or(it.into())))?;
    }
}

/// The seats are turned from game to game.
pub fn statistics(
    setup: &Setup,
    players: &[Entrant],
    games: u32,
    seed: &Seed,
) -> Result<Statistics> {
    let seats = players.len();
    let play = |(game, seed): (usize, Seed)| {
        let bots = (0..seats).filter_map(|seat| players[(game + seat) % seats].player.bot());
        play(setup, &Vec::from_iter(bots), &seed)
    };
    let played = seeds(games, seed).enumerate().map(play).collect::<Result<Vec<_>, _>>()?;
    let outcomes = Vec::from_iter(played.iter().map(|(outcome, _)| outcome));
    let of_player = |(player, entrant): (usize, &Entrant)| {
        let seat_in = |game: usize| (player + seats - game % seats) % seats;
        let games = outcomes.iter().enumerate().map(|(game, &outcome)| (outcome, seat_in(game)));
        Record::of(entrant.name.clone(), games)
    };
    Statistics::of(&Found {
        games,
        ties: outcomes.iter().filter(|outcome| winner(outcome).is_none()).count() as u32,
        mean_turns: played.iter().map(|(_, turns)| turns).sum::<usize>() as f64 / f64::from(games),
        players: players.iter().enumerate().map(of_player).collect(),
        seats: Record::by_seat(&outcomes, seats),
    })
}

/// The records as a table, under a heading for their names.
pub fn table(heading: &str, records: &[Record]) -> String {
    let mut text = format!("  wins  95% interval  mean score  {heading}\n");
    for Record { name, wins, win_rate_95: [low, high], mean_score } in records {
        let interval = format!("{:.1}–{:.1}%", 100.0 * low, 100.0 * high);
        text += &format!("{wins:>6}  {interval:>12}  {mean_score:>10.2}  {}\n", inert(name));
    }
    text
}

impl Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, ties) = (count(self.games, "game"), count(self.ties, "tie"));
        writeln!(
            f,
            "{games} between bots, of {:.1} turns on average, with {ties}\n",
            self.mean_turns
        )?;
        write!(f, "{}\n{}", table("player", &self.players), table("seat", &self.seats))
    }
}
