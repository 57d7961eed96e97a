//! The ratings of logs of any games. Each game is rated apart, by its own method.

use std::collections::BTreeMap;

use super::{Contest, Ratings, TooManyPlayers, duels, scores, teams};
use crate::{LeftOut, Log, Rated, judge_rated, selection::select};

pub struct Report {
    /// By the game's name. A game is here only if some log of it counts.
    pub games: BTreeMap<&'static str, GameRatings>,
    pub left_out: Vec<LeftOut>,
}

pub enum GameRatings {
    Order(Ratings),
    Teams(teams::Ratings),
    Duel(duels::Ratings),
    Scores(Vec<scores::Ratings>),
}

/// The logs of one game that count. All are in the one list that its method has.
#[derive(Default)]
struct Counted {
    orders: Vec<Contest>,
    tables: Vec<teams::Contest>,
    duels: Vec<duels::Duel>,
    scored: Vec<scores::Scored>,
}

impl Report {
    pub fn of<'a>(logs: impl IntoIterator<Item = Log<'a, Rated>>) -> Result<Self, TooManyPlayers> {
        let (kept, left_out) = select(logs, judge_rated);
        let mut by_game = BTreeMap::<_, Counted>::new();
        for game in kept {
            let Counted { orders, tables, duels, scored } =
                by_game.entry(game.log.verdict.game.unwrap_or_default()).or_default();
            match game.identify(game.content) {
                Rated::Order(contest) => orders.push(contest),
                Rated::Teams(contest) => tables.push(contest),
                Rated::Duel(duel) => duels.push(duel),
                Rated::Scores(own) => scored.push(own),
            }
        }
        let rate = |(game, Counted { orders, tables, duels, scored })| {
            let ratings = if !tables.is_empty() {
                GameRatings::Teams(teams::Ratings::of_contests(&Vec::from_iter(&tables))?)
            } else if !duels.is_empty() {
                GameRatings::Duel(duels::Ratings::of_duels(&Vec::from_iter(&duels))?)
            } else if !scored.is_empty() {
                GameRatings::Scores(scores::Ratings::of_games(&scored)?)
            } else {
                GameRatings::Order(Ratings::of_contests(&Vec::from_iter(&orders))?)
            };
            Ok((game, ratings))
        };
        Ok(Self { games: by_game.into_iter().map(rate).collect::<Result<_, _>>()?, left_out })
    }
}
