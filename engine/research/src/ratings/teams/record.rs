//! What is plainly counted, with no model behind it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Member;
use crate::wilson_interval;

#[derive(Debug, Serialize)]
pub struct Wins {
    pub games: u32,
    pub wins: u32,
    /// Of the share that is won, in per cent, by Wilson's method. Several seats in one game are no
    /// more evidence than one.
    pub wins_95: [u32; 2],
}

/// One player's games: all of them, or those on one side or in one role.
#[derive(Debug, Serialize)]
pub struct Record {
    #[serde(flatten)]
    pub wins: Wins,
    pub survived: u32,
    pub ballots: u32,
    pub ballots_at_opponents: u32,
    pub fallbacks: u32,
}

/// One seat that a player had.
#[derive(Clone)]
pub(super) struct Sitting<'a> {
    pub game: usize,
    pub member: &'a Member,
    pub won: bool,
}

impl Wins {
    /// Each result comes with the number of its game.
    pub(super) fn of(results: impl Iterator<Item = (usize, bool)>) -> Self {
        let (mut games, mut wins, mut distinct) = (0, 0, BTreeSet::new());
        for (game, won) in results {
            (games, wins) = (games + 1, wins + u32::from(won));
            distinct.insert(game);
        }
        let share = f64::from(wins) / f64::from(games);
        let interval = (games > 0).then(|| wilson_interval(share, distinct.len() as f64));
        Self {
            games,
            wins,
            wins_95: interval.unwrap_or([0.0, 1.0]).map(|bound| (100.0 * bound).round() as u32),
        }
    }
}

impl Record {
    pub(super) fn of<'a>(seats: impl Iterator<Item = &'a Sitting<'a>> + Clone) -> Self {
        let total = |part: fn(&Member) -> u32| seats.clone().map(|own| part(own.member)).sum();
        Self {
            wins: Wins::of(seats.clone().map(|own| (own.game, own.won))),
            survived: total(|member| member.survived.into()),
            ballots: total(|member| member.ballots),
            ballots_at_opponents: total(|member| member.ballots_at_opponents),
            fallbacks: total(|member| member.fallbacks),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_wilsons() {
        let interval = |wins, games| Wins::of((0..games).map(|game| (game, game < wins))).wins_95;
        assert_eq!(interval(0, 0), [0, 100]);
        assert_eq!(interval(0, 10), [0, 28]);
        assert_eq!(interval(1, 1), [21, 100]);
        assert_eq!(interval(81, 263), [26, 37]);
    }
}
