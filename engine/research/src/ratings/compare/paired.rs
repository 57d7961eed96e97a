//! The difference between two arms' results, seed by seed.

use std::collections::BTreeMap;

use gyoji_core::Digest;
use serde::Serialize;

use crate::{
    Contest, Identity, Rated,
    ratings::{
        mean::{Mean, Sample, rounded, student_95},
        scale::Z_95,
        scores,
    },
};

/// The normal quantile at which a true difference is found four times in five.
const Z_POWER: f64 = 0.8416;
/// Past this many seeds, a figure would only say that the difference is next to nothing.
const SEEDS_MAX: f64 = 1e9;

/// What a seat's result is in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// The share of the other seats that it finished ahead of. A tie is half.
    Ahead,
    /// 1 if its side won.
    Won,
    /// 1 for a win, and half for a draw.
    Points,
    Score,
}

#[derive(Debug, Serialize)]
pub struct Paired {
    pub measure: Measure,
    /// The games in which both sat, and how many pieces of evidence those are.
    pub games: u32,
    pub seeds: u32,
    /// How many of those games began from where an earlier one left off.
    pub inherited: u32,
    /// Of each arm, over those seeds.
    pub means: [f64; 2],
    /// Of each arm, how many moves in those games the referee made for it.
    pub fallbacks: [u32; 2],
    /// The first's mean less the second's.
    pub difference: f64,
    /// `None` from one seed, or if the two have never differed.
    pub difference_95: Option<[f64; 2]>,
    /// Whether that interval leaves out 0.
    pub told_apart: bool,
    /// The difference that `games_to_settle` is for.
    pub to_find: f64,
    /// How many games must count in a new league like this one, to tell them apart four times in five.
    pub games_to_settle: Option<u64>,
}

impl Paired {
    /// From all the games of one plan, each with its seed's hash. `arm_of` gives 0, 1 or neither.
    /// Without `worth_finding`, the games to settle are for the difference that was seen. `None` if
    /// the two share no seed.
    pub fn of(
        games: &[(Digest, Rated)],
        arm_of: impl Fn(&Identity) -> Option<usize>,
        worth_finding: Option<f64>,
    ) -> Option<Self> {
        let (mut pairs, mut shared, mut inherited) = (Vec::new(), 0, 0);
        let mut fallbacks = [0; 2];
        for seed in by_seed(games) {
            let (mut totals, mut missed) = ([(0.0, 0.0); 2], [0; 2]);
            for (player, result, own_fallbacks) in seed.iter().flatten() {
                if let Some(arm) = arm_of(player) {
                    missed[arm] += own_fallbacks;
                    totals[arm] = (totals[arm].0 + result, totals[arm].1 + 1.0);
                }
            }
            if totals.iter().all(|&(_, seats)| seats > 0.0) {
                pairs.push(totals.map(|(total, seats)| total / seats));
                shared += seed.len() as u32;
                fallbacks = [0, 1].map(|arm| fallbacks[arm] + missed[arm]);
            }
        }
        for (_, game) in games {
            if let Rated::Order(Contest { inherited: true, participants, .. }) = game {
                let sat = |arm| participants.iter().any(|own| arm_of(&own.player) == Some(arm));
                inherited += u32::from(sat(0) && sat(1));
            }
        }
        let (measure, seeds) = (Measure::of(&games.first()?.1), pairs.len() as f64);
        let gaps = Vec::from_iter(pairs.iter().map(|[a, b]| Sample { total: a - b, games: 1 }));
        let widest = gaps.iter().map(|gap| gap.total.abs()).reduce(f64::max)?;
        let mean = Mean::of(&gaps, [-widest, widest]);
        let (interval, to_find) = (mean.interval_95(), worth_finding.unwrap_or(mean.value).abs());
        let most = if measure == Measure::Score { f64::MAX } else { 1.0 };
        let needed = mean.error.and_then(|error| seeds_to_find(to_find, error * seeds.sqrt()));
        Some(Self {
            measure,
            games: shared,
            seeds: pairs.len() as u32,
            inherited,
            means: [0, 1].map(|arm| rounded(pairs.iter().map(|it| it[arm]).sum::<f64>() / seeds)),
            fallbacks,
            difference: rounded(mean.value),
            difference_95: interval.map(|ends| ends.map(|end| rounded(end.clamp(-most, most)))),
            told_apart: interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0),
            to_find: worth_finding.unwrap_or(rounded(to_find)),
            games_to_settle: needed.map(|it| (it * games.len() as f64 / seeds).ceil() as u64),
        })
    }
}

impl Measure {
    fn of(game: &Rated) -> Self {
        match game {
            Rated::Order(_) => Self::Ahead,
            Rated::Teams(_) => Self::Won,
            Rated::Duel(_) => Self::Points,
            Rated::Scores(_) => Self::Score,
        }
    }
}

/// Each seat's player, result and fallbacks.
type Results<'a> = Vec<(&'a Identity, f64, u32)>;

/// The games, in groups that are each one piece of evidence, as ratings take them.
fn by_seed(games: &[(Digest, Rated)]) -> Vec<Vec<Results<'_>>> {
    let (mut seeds, mut scored) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (seed, game) in games {
        let results = match game {
            Rated::Order(contest) => ahead(contest),
            Rated::Duel(duel) => ahead(&duel.contest),
            Rated::Teams(contest) => contest
                .results()
                .map(|(it, won)| (&it.player, f64::from(won), it.fallbacks))
                .collect(),
            Rated::Scores(game) => {
                scored.push(game);
                continue;
            }
        };
        seeds.entry(seed).or_default().push(results);
    }
    let deals = scores::Comparison::without_repeats(scores::Comparison::by_deal(&scored));
    let deals = deals.into_iter().map(|deal| deal.games.into_iter().map(score).collect());
    seeds.into_values().chain(deals).collect()
}

fn score(game: &scores::Scored) -> Results<'_> {
    let seats = game.contest.participants.iter().zip(&game.scores);
    seats.map(|(own, &score)| (&own.player, score as f64, own.fallbacks)).collect()
}

fn ahead(Contest { participants, .. }: &Contest) -> Results<'_> {
    let share = |place: u32| {
        let behind = participants.iter().filter(|other| other.place > place).count() as f64;
        let level = participants.iter().filter(|other| other.place == place).count() as f64;
        (behind + (level - 1.0) / 2.0) / (participants.len() - 1).max(1) as f64
    };
    participants.iter().map(|own| (&own.player, share(own.place), own.fallbacks)).collect()
}

/// `deviation` is that of one seed's difference.
fn seeds_to_find(difference: f64, deviation: f64) -> Option<f64> {
    let needed = |quantiles: f64| (quantiles * deviation / difference).powi(2);
    let least = Some(needed(Z_95 + Z_POWER).ceil().max(2.0)).filter(|&least| least < SEEDS_MAX)?;
    // Student's quantiles are wider than the normal ones. The second is by Fisher's expansion.
    let wider = |freedom| student_95(freedom) + Z_POWER + 0.3594 / freedom as f64;
    let seeds = (least as usize..).find(|&seeds| needed(wider(seeds - 1)) <= seeds as f64);
    seeds.map(|seeds| seeds as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tables of a paired test's power give 34 for half a deviation, and 199 for a fifth.
    #[test]
    fn the_seeds_to_find_a_difference_are_those_of_the_tables() {
        assert_eq!(seeds_to_find(0.5, 1.0), Some(34.0));
        assert_eq!(seeds_to_find(2.0, 10.0), Some(199.0));
        assert_eq!(seeds_to_find(0.0, 1.0), None);
    }
}
