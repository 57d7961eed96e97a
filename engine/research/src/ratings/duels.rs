//! Ratings from games between two: Elo, TrueSkill, and what each pair's own games show.
//!
//! Two games on one seed, with the starts swapped, can be mirror images. So intervals count seeds.

use std::collections::{BTreeMap, BTreeSet};

use gyoji_core::Digest;
use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    trueskill::{TrueSkillConfig, TrueSkillRating, trueskill},
};

use super::{Contest, Rating, TooManyPlayers, pools::label};
use crate::{
    Identity, LeftOut, Log,
    selection::{Seated, select_contents},
    wilson_interval,
};

/// No pair is decided on fewer.
pub const DECISIVE_GAMES: u32 = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Duel {
    /// It has two participants.
    pub contest: Contest,
    pub seed_hash: Digest,
    pub is_friendly: bool,
}

/// The estimate of a skill, and its standard deviation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TrueSkill {
    pub mu: f64,
    pub sigma: f64,
}

#[derive(Debug, Serialize)]
pub struct Duellist {
    #[serde(flatten)]
    pub elo: Rating,
    pub draws: u32,
    pub trueskill: TrueSkill,
}

/// The first player is the one that has done better.
#[derive(Debug, Serialize)]
pub struct Pair {
    pub players: [String; 2],
    pub labels: [String; 2],
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Record {
    pub wins: [u32; 2],
    pub draws: u32,
    /// Of the first player's share of the points, in per cent. A draw is half a point.
    pub share_95: [u32; 2],
    pub decided: bool,
}

#[derive(Debug, Serialize)]
pub struct Ratings {
    pub games: u32,
    pub friendly: u32,
    pub players: Vec<Duellist>,
    pub pairs: Vec<Pair>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
}

impl Default for TrueSkill {
    fn default() -> Self {
        TrueSkillRating::new().into()
    }
}

impl From<TrueSkillRating> for TrueSkill {
    fn from(TrueSkillRating { rating, uncertainty }: TrueSkillRating) -> Self {
        Self { mu: rating, sigma: uncertainty }
    }
}

impl TrueSkill {
    /// Both players' skills after a game. `winner` is an index, or `None` for a draw.
    pub fn after(skills: [Self; 2], winner: Option<usize>) -> [Self; 2] {
        let [one, two] =
            skills.map(|Self { mu, sigma }| TrueSkillRating { rating: mu, uncertainty: sigma });
        let outcome =
            winner.map_or(Outcomes::DRAW, |winner| [Outcomes::WIN, Outcomes::LOSS][winner]);
        <[_; 2]>::from(trueskill(&one, &two, &outcome, &TrueSkillConfig::new())).map(Self::from)
    }

    /// The last bits depend on the machine's mathematics library.
    pub fn rounded(self) -> Self {
        let [mu, sigma] = [self.mu, self.sigma].map(|value| (value * 1000.0).round() / 1000.0);
        Self { mu, sigma }
    }
}

impl Record {
    /// Of at least one game, played on so many seeds.
    pub fn new(wins: [u32; 2], draws: u32, seeds: u32) -> Self {
        let games = wins[0] + wins[1] + draws;
        let [low, high] =
            wilson_interval(f64::from(2 * wins[0] + draws) / f64::from(2 * games), seeds.into());
        let share_95 = [(100.0 * low).floor() as u32, (100.0 * high).ceil() as u32];
        Self {
            wins,
            draws,
            share_95,
            decided: games >= DECISIVE_GAMES && !(low..=high).contains(&0.5),
        }
    }
}

impl Duel {
    fn players(&self) -> [&Identity; 2] {
        [0, 1].map(|seat| &self.contest.participants[seat].player)
    }

    fn winner(&self) -> Option<usize> {
        self.contest.participants.iter().position(|player| player.place > 1).map(|loser| 1 - loser)
    }
}

impl Seated for Duel {
    fn players_mut(&mut self) -> impl Iterator<Item = &mut Identity> {
        self.contest.players_mut()
    }
}

#[derive(Default)]
struct Tally {
    wins: [u32; 2],
    draws: u32,
    seeds: BTreeSet<Digest>,
}

impl Tally {
    fn add(&mut self, duel: &Duel, first_seat: usize) {
        self.seeds.insert(duel.seed_hash);
        *duel.winner().map_or(&mut self.draws, |winner| &mut self.wins[winner ^ first_seat]) += 1;
    }
}

impl Ratings {
    /// TrueSkill takes the games in the order of their seeds' hashes. Nothing else depends on order.
    pub fn of<'a>(logs: impl IntoIterator<Item = Log<'a, Duel>>) -> Result<Self, TooManyPlayers> {
        let (duels, left_out) = select_contents(logs);
        Ok(Self { left_out, ..Self::of_duels(&Vec::from_iter(&duels))? })
    }

    pub fn of_duels(duels: &[&Duel]) -> Result<Self, TooManyPlayers> {
        let contests = Vec::from_iter(duels.iter().map(|duel| &duel.contest));
        let (elo, labels) = (super::Ratings::of_contests(&contests)?, label(&contests));
        let mut players = BTreeMap::<_, (TrueSkill, Tally)>::new();
        let mut pairs = BTreeMap::<_, Tally>::new();
        for duel in duels {
            let both @ [one, two] = duel.players();
            let before = both.map(|player| players.entry(player).or_default().0);
            // A game against itself shows nothing of a player's skill.
            let skills = if one == two { before } else { TrueSkill::after(before, duel.winner()) };
            for (seat, player) in both.into_iter().enumerate() {
                let (skill, tally) = players.entry(player).or_default();
                *skill = skills[seat];
                tally.add(duel, seat);
            }
            if one != two {
                let pair = pairs.entry([one.min(two), one.max(two)]).or_default();
                pair.add(duel, usize::from(one > two));
            }
        }
        let by_label = BTreeMap::from_iter(players.iter().map(|(it, own)| (&labels[it], own)));
        let duellist = |mut elo: Rating| {
            let (skill, tally) = by_label[&elo.who.label];
            let (widening, trueskill, draws) = (
                (f64::from(elo.games) / tally.seeds.len() as f64).sqrt(),
                skill.rounded(),
                tally.draws,
            );
            elo.rating_95 = elo.rating_95.map(|bound| {
                elo.rating + (f64::from(bound - elo.rating) * widening).round() as i32
            });
            Duellist { elo, draws, trueskill }
        };
        let pair = |(mut names, Tally { mut wins, draws, seeds }): ([&Identity; 2], Tally)| {
            if wins[1] > wins[0] {
                wins.reverse();
                names.reverse();
            }
            Pair {
                players: names.map(|player| player.name.clone()),
                labels: names.map(|player| labels[player].clone()),
                record: Record::new(wins, draws, seeds.len() as u32),
            }
        };
        Ok(Self {
            games: elo.games,
            friendly: duels.iter().filter(|duel| duel.is_friendly).count() as u32,
            players: Vec::from_iter(elo.players.iter().cloned().map(duellist)),
            pairs: pairs.into_iter().map(pair).collect(),
            left_out: Vec::new(),
        })
    }
}
