//! TrueSkill, one match at a time. The server and an audit both use this, on the same logs in the
//! same order.

use std::collections::BTreeMap;

use gyoji_research::{RatingMethod, duels::TrueSkill};
use serde::{Deserialize, Serialize};
use skillratings::{
    MultiTeamOutcome,
    trueskill::{TrueSkillConfig, TrueSkillRating, trueskill_multi_team},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub mu: f64,
    pub sigma: f64,
    /// Seats taken.
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
}

impl Default for Standing {
    fn default() -> Self {
        let TrueSkill { mu, sigma } = TrueSkill::default();
        Self { mu, sigma, games: 0, wins: 0, draws: 0 }
    }
}

impl Standing {
    /// What the standings are ordered by. A lucky start is not enough to lead.
    pub fn rating(&self) -> f64 {
        self.mu - 3.0 * self.sigma
    }

    fn skill(&self) -> TrueSkill {
        TrueSkill { mu: self.mu, sigma: self.sigma }
    }
}

/// A player that had several seats gets the mean of what they would each have given it.
pub fn count<Player: Ord + Clone>(
    standings: &mut BTreeMap<Player, Standing>,
    method: RatingMethod,
    seats: &[Player],
    places: &[u32],
) {
    let before = seats.iter().map(|player| standings.entry(player.clone()).or_default().skill());
    let after = skills_after(method, &Vec::from_iter(before), places);
    let is_drawn = places.iter().all(|&place| place == 1);
    for (player, &place) in seats.iter().zip(places) {
        let own = seats.iter().zip(&after).filter(|(other, _)| *other == player);
        let standing = standings.entry(player.clone()).or_default();
        TrueSkill { mu: standing.mu, sigma: standing.sigma } = mean(own.map(|(_, &skill)| skill));
        standing.games += 1;
        standing.draws += u32::from(is_drawn);
        standing.wins += u32::from(place == 1 && !is_drawn);
    }
}

fn skills_after(method: RatingMethod, skills: &[TrueSkill], places: &[u32]) -> Vec<TrueSkill> {
    let seats = || skills.iter().copied().zip(places.iter().copied());
    match method {
        // The same as `gyoji ratings`. Its other methods fit all games at once, which a ladder cannot.
        RatingMethod::Duel => {
            let winner = (places[0] != places[1]).then_some(usize::from(places[0] > places[1]));
            TrueSkill::after([skills[0], skills[1]], winner).into()
        }
        RatingMethod::Order | RatingMethod::Scores => {
            let alone = |it: &TrueSkill| [TrueSkillRating { rating: it.mu, uncertainty: it.sigma }];
            let teams = Vec::from_iter(skills.iter().map(alone));
            let ranked = teams.iter().zip(places);
            let ranked =
                ranked.map(|(team, &place)| (&team[..], MultiTeamOutcome::new(place as usize)));
            let after =
                trueskill_multi_team(&Vec::from_iter(ranked), &TrueSkillConfig::new(), None);
            after.expect("only weights can be wrong").iter().map(|team| team[0].into()).collect()
        }
        // TrueSkill adds up a team's skills, and so would expect seven villagers always to beat two
        // wolves. Each seat is taken to have met the other side's average player.
        RatingMethod::Teams => Vec::from_iter(seats().map(|(own, place)| {
            let others = || seats().filter(|&(_, other)| other != place).map(|(skill, _)| skill);
            match others().next() {
                Some(_) => TrueSkill::after([own, mean(others())], Some(usize::from(place > 1)))[0],
                None => own,
            }
        })),
    }
}

fn mean(skills: impl Iterator<Item = TrueSkill>) -> TrueSkill {
    let add = |(n, mu, sigma), it: TrueSkill| (n + 1.0, mu + it.mu, sigma + it.sigma);
    let (n, mu, sigma): (f64, f64, f64) = skills.fold((0.0, 0.0, 0.0), add);
    TrueSkill { mu: mu / n, sigma: sigma / n }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(method: RatingMethod, seats: &str, places: &[u32]) -> BTreeMap<char, Standing> {
        let mut standings = BTreeMap::new();
        count(&mut standings, method, &Vec::from_iter(seats.chars()), places);
        standings
    }

    fn figures(standing: Standing) -> String {
        format!("{:.2} {:.2} {} {}", standing.mu, standing.sigma, standing.wins, standing.games)
    }

    #[test]
    fn a_first_win_moves_both_players_as_trueskill_does() {
        let standings = after(RatingMethod::Duel, "ab", &[2, 1]);
        assert_eq!(figures(standings[&'a']), "20.60 7.17 0 1");
        assert_eq!(figures(standings[&'b']), "29.40 7.17 1 1");
    }

    #[test]
    fn a_finishing_order_is_rated_whatever_the_seats() {
        let standings = after(RatingMethod::Order, "abcdef", &[3, 6, 1, 5, 2, 4]);
        let by_place = Vec::from_iter("ceafdb".chars().map(|player| standings[&player].mu));
        assert!(by_place.is_sorted_by(|better, worse| better > worse), "{by_place:?}");
        assert_eq!(standings.values().map(|it| it.wins).sum::<u32>(), 1);
    }

    #[test]
    fn a_small_side_gains_no_more_than_a_large_one_and_both_sides_at_once_gain_nothing() {
        let wolves_win = after(RatingMethod::Teams, "abbcdefgh", &[1, 1, 2, 2, 2, 2, 2, 2, 2]);
        let village_wins = after(RatingMethod::Teams, "abcdefghi", &[1, 1, 1, 1, 1, 1, 1, 2, 2]);
        assert_eq!(figures(wolves_win[&'a']), figures(village_wins[&'a']));
        assert_eq!(figures(wolves_win[&'b']), "25.00 7.17 1 2");
    }
}
