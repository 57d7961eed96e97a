//! Ratings from games that give each seat a score, and whose rules come with their logs.

mod comparisons;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use gyoji_core::Digest;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use super::mean::{MeanScore, figure};
use super::{Contest, Profile, TooManyPlayers, mean, pools::label};
use crate::{Identity, selection::Seated};
pub(super) use comparisons::Comparison;
pub(crate) use comparisons::partial_deals;

/// The member of a header's notes that says how many games of a league share its deal.
pub const LEGS_NOTE: &str = "legs";

/// What games must have in common to be rated together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conditions {
    /// Of the script, the options and the number of seats.
    pub conditions: Digest,
    /// The hash of the script's source. The name and the title are its own words.
    pub hash: Digest,
    pub name: String,
    pub title: String,
    pub options: BTreeMap<String, Value>,
    pub seats: usize,
}

/// What ratings need of one qualified game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scored {
    pub conditions: Conditions,
    /// This and `scores` are by seat.
    pub contest: Contest,
    pub scores: Vec<i64>,
    pub seed_hash: Digest,
    /// How many games were to be played on its seed, by its referee's word.
    pub legs: u32,
    /// The hash of its moves and of the state that they led to.
    pub course: Digest,
}

/// The games of one set of conditions.
#[derive(Debug, Serialize)]
pub struct Ratings {
    #[serde(flatten)]
    pub conditions: Conditions,
    pub games: u32,
    /// How many independent results those are.
    pub comparisons: u32,
    /// How many seeds were played more than once by the same players.
    pub deals: u32,
    /// How many games repeat another move for move, with the same players in the same seats.
    pub repeats: u32,
    /// By pool, and then from the strongest.
    pub players: Vec<Rating>,
}

#[derive(Debug, Serialize)]
pub struct Rating {
    #[serde(flatten)]
    pub who: Profile,
    pub pool: u32,
    /// `None` in a game of one seat, where nobody meets anybody.
    pub rating: Option<i32>,
    pub rating_95: Option<[i32; 2]>,
    #[serde(flatten)]
    pub score: MeanScore,
    pub games: u32,
    pub comparisons: u32,
    /// The games in which it had first place to itself.
    pub wins: u32,
    pub fallbacks: u32,
}

impl Conditions {
    /// "hands=20, blind=2"
    pub fn options_in_words(&self) -> String {
        Vec::from_iter(self.options.iter().map(|(name, value)| format!("{name}={value}")))
            .join(", ")
    }
}

impl Scored {
    fn seating(&self) -> Vec<&Identity> {
        self.contest.participants.iter().map(|own| &own.player).collect()
    }

    fn winner(&self) -> Option<&Identity> {
        let mut first = self.contest.participants.iter().filter(|own| own.place == 1);
        let winner = first.next().filter(|_| first.next().is_none() && self.scores.len() > 1);
        winner.map(|own| &own.player)
    }
}

impl Seated for Scored {
    fn players_mut(&mut self) -> impl Iterator<Item = &mut Identity> {
        self.contest.players_mut()
    }
}

impl Ratings {
    /// One for each set of conditions, those with the most games first.
    pub fn of_games(games: &[Scored]) -> Result<Vec<Self>, TooManyPlayers> {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for game in games {
            alike.entry(game.conditions.conditions).or_default().push(game);
        }
        let mut alike = Vec::from_iter(alike.into_values());
        alike.sort_by_key(|games| Reverse(games.len()));
        alike.iter().map(|games| Self::of_alike(games)).collect()
    }

    fn of_alike(games: &[&Scored]) -> Result<Self, TooManyPlayers> {
        let (conditions, deals) = (games[0].conditions.clone(), Comparison::by_deal(games));
        let shared_deals = deals.iter().filter(|deal| deal.games.len() > 1).count() as u32;
        let comparisons = Comparison::without_repeats(deals);
        let contests = Vec::from_iter(comparisons.iter().map(Comparison::contest));
        let contests = Vec::from_iter(&contests);
        let (rated, labels) = (super::Ratings::of_contests(&contests)?, label(&contests));

        let (mut samples, mut wins) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, u32>::new());
        for comparison in &comparisons {
            for (player, total) in comparison.totals() {
                let sample = mean::Sample { total: total.score as f64, games: total.seats };
                samples.entry(&labels[player]).or_default().push(sample);
            }
        }
        for winner in games.iter().filter_map(|game| game.winner()) {
            *wins.entry(&labels[winner]).or_default() += 1;
        }
        let (range, has_rivals) = (mean::range(samples.values().flatten()), conditions.seats > 1);
        let played = Vec::from_iter(games.iter().map(|game| &game.contest));
        let profiles = Profile::of_all(&played, &labels).into_values();
        let profiles = BTreeMap::from_iter(profiles.map(|who| (who.label.clone(), who)));
        let player = |own: super::Rating| Rating {
            pool: if has_rivals { own.pool } else { 1 },
            rating: has_rivals.then_some(own.rating),
            rating_95: has_rivals.then_some(own.rating_95),
            score: MeanScore::of(&samples[&own.who.label], range),
            games: samples[&own.who.label].iter().map(|sample| sample.games).sum(),
            comparisons: own.games,
            wins: wins.get(&own.who.label).copied().unwrap_or(0),
            fallbacks: own.fallbacks,
            who: profiles[&own.who.label].clone(),
        };
        let mut players = Vec::from_iter(rated.players.into_iter().map(player));
        players.sort_by(|one, other| {
            let by_rating =
                (one.pool, Reverse(one.rating)).cmp(&(other.pool, Reverse(other.rating)));
            by_rating.then(other.score.mean_score.total_cmp(&one.score.mean_score))
        });
        let distinct = BTreeSet::from_iter(games.iter().map(|game| (game.seating(), game.course)));
        Ok(Self {
            conditions,
            games: games.len() as u32,
            comparisons: comparisons.len() as u32,
            deals: shared_deals,
            repeats: (games.len() - distinct.len()) as u32,
            players,
        })
    }
}
