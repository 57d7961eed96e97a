//! Ratings from the finishing orders of games, of any kind and any number of players.

pub mod compare;
pub mod duels;
mod fit;
mod matrix;
mod mean;
mod newton;
mod pools;
mod profile;
mod report;
mod scale;
pub mod scores;
pub mod teams;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use serde::{Deserialize, Serialize};

use crate::{
    Identity, LeftOut, Log,
    selection::{Seated, select_contents},
};
use pools::{Field, Labels, label, number, pools};
pub use pools::{PLAYERS_MAX, TooManyPlayers};
pub use profile::Profile;
pub use report::{GameRatings, Report};
use scale::{POINTS_PER_LOGIT, PRIOR_DEVIATION, Z_95, points};

/// What ratings need of one qualified game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contest {
    pub participants: Vec<Participant>,
    /// Whether it began from where an earlier game left off.
    pub inherited: bool,
    /// Set if its seats were shown more than usual. Games are rated apart by this.
    pub view: Option<String>,
    /// The version of its prompts, where a game has had several and the log discloses it.
    pub transcript: Option<String>,
}

impl Contest {
    /// A game from a fresh start, under the usual conditions.
    pub fn new(participants: Vec<Participant>) -> Self {
        Self { participants, inherited: false, view: None, transcript: None }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Participant {
    pub player: Identity,
    /// From 1. Those who tie share one.
    pub place: u32,
    /// The turns that the referee played for it.
    pub fallbacks: u32,
    /// What its replies cost, if the log shows that.
    pub cost_micros: Option<u64>,
}

#[derive(Debug, Serialize)]
pub struct Ratings {
    pub games: u32,
    pub inherited: u32,
    /// The transcript versions that the games disclose.
    pub transcripts: BTreeSet<String>,
    /// By pool, and then from the strongest.
    pub players: Vec<Rating>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rating {
    #[serde(flatten)]
    pub who: Profile,
    /// From 1: by view, the usual one first, and then the largest first. No game joins one pool to
    /// another.
    pub pool: u32,
    /// Of its pool's games. A player has a rating for each view under which it played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<String>,
    pub rating: i32,
    pub rating_95: [i32; 2],
    pub games: u32,
    pub wins: u32,
    pub fallbacks: u32,
}

impl Field for Contest {
    fn seats(&self) -> impl Iterator<Item = (&Identity, Option<u64>)> {
        self.participants.iter().map(|own| (&own.player, own.cost_micros))
    }
}

impl Seated for Contest {
    fn players_mut(&mut self) -> impl Iterator<Item = &mut Identity> {
        self.participants.iter_mut().map(|own| &mut own.player)
    }
}

impl Ratings {
    /// From the verified games that qualify, each counted once.
    pub fn of<'a>(
        logs: impl IntoIterator<Item = Log<'a, Contest>>,
    ) -> Result<Self, TooManyPlayers> {
        let (contests, left_out) = select_contents(logs);
        Ok(Self { left_out, ..Self::of_contests(&Vec::from_iter(&contests))? })
    }

    pub fn of_contests(contests: &[&Contest]) -> Result<Self, TooManyPlayers> {
        let mut all_pools = Vec::new();
        for view in BTreeSet::from_iter(contests.iter().map(|contest| &contest.view)) {
            let alike = Vec::from_iter(contests.iter().copied().filter(|it| it.view == *view));
            all_pools.extend(pools(&alike, PLAYERS_MAX)?);
        }
        let labels = label(contests);
        let rated = (1..).zip(all_pools).flat_map(|(pool, games)| rate(pool, &games, &labels));
        Ok(Self {
            games: contests.len() as u32,
            inherited: contests.iter().filter(|contest| contest.inherited).count() as u32,
            transcripts: contests.iter().filter_map(|contest| contest.transcript.clone()).collect(),
            players: rated.collect(),
            left_out: Vec::new(),
        })
    }
}

fn rate(pool: u32, contests: &[&Contest], labels: &Labels<'_>) -> Vec<Rating> {
    let numbers = number(contests);
    let order_of = |contest: &&Contest| {
        let finisher = |own: &Participant| (own.place, numbers[&own.player]);
        let mut order = Vec::from_iter(contest.participants.iter().map(finisher));
        order.sort_unstable();
        order
    };
    let mut orders = Vec::from_iter(contests.iter().map(order_of));
    // So that not even the rounding depends on the order of the games.
    orders.sort_unstable();
    let strengths = fit::strengths(numbers.len(), &orders, PRIOR_DEVIATION / POINTS_PER_LOGIT);

    let (profiles, mut ratings) = (Profile::of_all(contests, labels), BTreeMap::new());
    for contest in contests {
        let is_won = contest.participants.iter().filter(|player| player.place == 1).count() == 1;
        for Participant { player, place, fallbacks, .. } in &contest.participants {
            let number = numbers[player];
            let own = ratings.entry(number).or_insert_with(|| {
                let fit::Strength { logit, deviation } = strengths[number];
                Rating {
                    who: profiles[player].clone(),
                    pool,
                    view: contest.view.clone(),
                    rating: points(logit, deviation, 0.0),
                    rating_95: [-Z_95, Z_95].map(|z| points(logit, deviation, z)),
                    games: 0,
                    wins: 0,
                    fallbacks: 0,
                }
            });
            own.games += 1;
            own.wins += u32::from(is_won && *place == 1);
            own.fallbacks += fallbacks;
        }
    }
    let mut ratings = Vec::from_iter(ratings.into_values());
    ratings.sort_by_key(|own| Reverse(own.rating));
    ratings
}
