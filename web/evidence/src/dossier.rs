//! The evidence as it passes from the worker to the page. The page reads the outline at once, and a
//! game's events only when it shows them, so its work does not grow with the events of a season.

use std::{collections::BTreeMap, mem::take};

use gyoji_core::{Digest, Problem, Status};
use gyoji_evidence::{Channel, Cohesion, Evidence, Game, LeftOut, Log, Pair, Player};
use gyoji_landwars::{PerSeat, Seat};
use serde::{Deserialize, Serialize};

/// Its channels have scores, but no events.
#[derive(Serialize, Deserialize)]
pub struct Outline {
    pub logs: Vec<LogStanding>,
    pub games: Vec<Listing>,
    pub players: Vec<Player>,
    pub regulars: Vec<usize>,
    pub pairs: Vec<Pair>,
    pub cohesion: Cohesion,
    /// The digest of the plan that every game that counts was checked against, if there is one.
    pub plan: Option<String>,
    /// How many logs could not be fetched.
    pub unfetched: usize,
}

#[derive(Serialize, Deserialize)]
pub struct LogStanding {
    pub file: String,
    pub status: Status,
    pub digest: Option<String>,
    pub problem: Option<Problem>,
    pub left_out: Option<LeftOut>,
    pub gap: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Listing {
    pub log: usize,
    pub seats: PerSeat<usize>,
    /// Who wrote the message, in each moment of friendly words followed by an attack.
    pub writers: Vec<Seat>,
    /// The same, for the moments in which the addressee had attacked on the turn before.
    pub provoked: Vec<Seat>,
}

/// One game. Its channels have events, but no scores.
#[derive(Serialize, Deserialize)]
pub struct Day {
    pub game: Game,
    pub pairs: Vec<Pair>,
    pub cohesion: Cohesion,
}

/// `plans` has, for each log, the plan that it was checked against.
pub fn split(
    evidence: Evidence,
    plans: &[Option<Digest>],
    unfetched: usize,
) -> (Outline, Vec<Day>) {
    let regulars = evidence.regulars();
    let Evidence { logs, games, players, mut pairs, mut cohesion } = evidence;
    let listing = |game: &Game| {
        let writers = game.friendly_then_attack.iter().map(|sequel| sequel.from).collect();
        let provoked = game.friendly_then_attack.iter().filter(|sequel| sequel.attacked_before);
        Listing {
            log: game.log,
            seats: game.seats,
            writers,
            provoked: provoked.map(|it| it.from).collect(),
        }
    };
    let listings: Vec<_> = games.iter().map(listing).collect();
    let day =
        |game: Game| (game.log, Day { game, pairs: Vec::new(), cohesion: Cohesion::default() });
    let mut days: Days = games.into_iter().map(day).collect();
    for Pair { from, to, declared, tone, did } in &mut pairs {
        deal(declared, &mut days, |day| &mut day.pair(*from, *to).declared);
        deal(tone, &mut days, |day| &mut day.pair(*from, *to).tone);
        deal(did, &mut days, |day| &mut day.pair(*from, *to).did);
    }
    deal(&mut cohesion.declared, &mut days, |day| &mut day.cohesion.declared);
    deal(&mut cohesion.tone, &mut days, |day| &mut day.cohesion.tone);
    deal(&mut cohesion.did, &mut days, |day| &mut day.cohesion.did);
    let days = listings.iter().filter_map(|game| days.remove(&game.log)).collect();
    let logs = logs.into_iter().map(standing).collect();
    let is_shared = |plan: &Digest| listings.iter().all(|game| plans[game.log] == Some(*plan));
    let plan = listings
        .first()
        .and_then(|game| plans[game.log])
        .filter(is_shared)
        .map(|it| it.to_string());
    (Outline { logs, games: listings, players, regulars, pairs, cohesion, plan, unfetched }, days)
}

/// By log.
type Days = BTreeMap<usize, Day>;

/// Moves each of a channel's events to its place in its own day.
fn deal<Event>(
    channel: &mut Channel<Event>,
    days: &mut Days,
    place: impl Fn(&mut Day) -> &mut Channel<Event>,
) {
    for event in take(&mut channel.events) {
        let day = days.get_mut(&event.log).expect("events come from games that count");
        place(day).events.push(event);
    }
}

fn standing(Log { file, status, digest, problem, left_out, gap, .. }: Log) -> LogStanding {
    LogStanding { file, status, digest: digest.map(|it| it.to_string()), problem, left_out, gap }
}

impl Day {
    pub fn pair(&mut self, from: usize, to: usize) -> &mut Pair {
        let known = self.pairs.iter().position(|pair| (pair.from, pair.to) == (from, to));
        let at = known.unwrap_or_else(|| {
            self.pairs.push(Pair { from, to, ..Pair::default() });
            self.pairs.len() - 1
        });
        &mut self.pairs[at]
    }
}

impl Outline {
    /// How many of a player's moments came after an attack on it.
    pub fn provoked(&self, player: usize) -> usize {
        let writers =
            self.games.iter().flat_map(|game| game.provoked.iter().map(|&seat| game.seats[seat]));
        writers.filter(|&writer| writer == player).count()
    }

    pub fn pair(&self, from: usize, to: usize) -> Option<&Pair> {
        self.pairs.iter().find(|pair| (pair.from, pair.to) == (from, to))
    }
}
