//! Which games are one piece of evidence. Intervals count those, and not games.

use std::collections::{BTreeMap, BTreeSet};

use gyoji_core::Digest;

use super::Scored;
use crate::{Contest, Identity, Participant};

/// Games between the same players, which are ranked by their total scores.
pub struct Comparison<'a> {
    pub games: Vec<&'a Scored>,
}

#[derive(Clone, Copy, Default)]
pub struct Total {
    pub score: i128,
    /// In all those games together.
    pub seats: u32,
    fallbacks: u32,
}

impl Total {
    /// For each seat, since one player may have had more than another.
    fn is_above(&self, other: &Self) -> bool {
        self.score * i128::from(other.seats) > other.score * i128::from(self.seats)
    }
}

/// What the legs of one deal have in common.
fn deal_of(game: &Scored) -> (Digest, Digest, BTreeSet<&Identity>) {
    (game.conditions.conditions, game.seed_hash, game.seating().into_iter().collect())
}

/// For each game, whether its deal lacks a leg. The luck of such a deal would not cancel.
pub(crate) fn partial_deals(games: &[Scored]) -> Vec<bool> {
    let mut legs = BTreeMap::<_, u32>::new();
    for game in games {
        *legs.entry(deal_of(game)).or_default() += 1;
    }
    games.iter().map(|game| legs[&deal_of(game)] < game.legs).collect()
}

fn grouped<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups.into_values().collect()
}

impl<'a> Comparison<'a> {
    pub fn by_deal(games: &[&'a Scored]) -> Vec<Self> {
        let deals = grouped(games.iter().copied(), |&game| deal_of(game));
        deals.into_iter().map(|games| Self { games }).collect()
    }

    /// A seating that has only ever given one game has shown one result, however often it played.
    /// Where it has also given others, a game that comes again is as much news as any: to drop it
    /// would count a rare ending as much as a common one.
    pub fn without_repeats(all: Vec<Self>) -> Vec<Self> {
        let seatings = |it: &Self| BTreeSet::from_iter(it.games.iter().map(|&game| game.seating()));
        let courses = |it: &Self| {
            BTreeSet::from_iter(it.games.iter().map(|&game| (game.seating(), game.course)))
        };
        let merge = |alike: Vec<Self>| {
            let first = courses(&alike[0]);
            if alike.iter().any(|other| courses(other) != first) {
                return alike;
            }
            vec![Self { games: alike.into_iter().flat_map(|it| it.games).collect() }]
        };
        grouped(all, seatings).into_iter().flat_map(merge).collect()
    }

    pub fn totals(&self) -> BTreeMap<&'a Identity, Total> {
        let mut totals = BTreeMap::<_, Total>::new();
        for &game in &self.games {
            for (own, &score) in game.contest.participants.iter().zip(&game.scores) {
                let total = totals.entry(&own.player).or_default();
                total.score += i128::from(score);
                total.seats += 1;
                total.fallbacks += own.fallbacks;
            }
        }
        totals
    }

    pub fn contest(&self) -> Contest {
        let totals = self.totals();
        let participant = |(&player, own): (&&Identity, &Total)| Participant {
            player: player.clone(),
            place: 1 + totals.values().filter(|other| other.is_above(own)).count() as u32,
            fallbacks: own.fallbacks,
            cost_micros: None,
        };
        Contest::new(totals.iter().map(participant).collect())
    }
}
