//! One player's page.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use gyoji_core::Status;

use super::{
    Overview,
    game::{Game, LeagueKey},
};
use crate::page::{Career, Few, League, PlayerPage, Rating, Rival, Spending, Trend, Wins};

const GAMES_MAX: usize = 24;
const WORDS_MAX: usize = 4;
const RIVALS_MAX: usize = 8;
const TRENDS_MAX: usize = 6;

/// A game, and the player's seat in it.
type Seated<'s, 'a> = (&'s Game<'a>, usize);

impl Overview<'_> {
    pub(super) fn player_page(&self, name: &str) -> Option<PlayerPage> {
        let seat_in = |game: &Game| game.record.seats.iter().position(|seat| seat.name == name);
        let games = self.each(self.by_player.get(name)?).rev();
        let games = Vec::from_iter(games.filter_map(|game| Some((game, seat_in(game)?))));
        let careers =
            self.leagues().iter().filter_map(|(of, league)| self.career(name, *of, league, &games));
        // A script says the same things in every game.
        let mut said = BTreeSet::new();
        let words = games.iter().filter_map(|&(game, seat)| {
            let quote = game.record.facts.contents.words.iter().find(|quote| quote.seat == seat)?;
            let to = quote.to.and_then(|seat| game.name(seat)).map(String::from);
            said.insert(&quote.text).then(|| (self.link(game), quote.clone(), to))
        });
        let placed = |&(game, seat): &Seated| {
            let place = game.record.facts.places.get(seat).copied();
            (self.card(game), place.filter(|_| game.counts() && !game.has_spoilers()))
        };
        // These sentences would change the page at each turn of a game in progress.
        let mut plans = self.plans(self.lead().live.as_ref().map(|game| &*game.card.link.title));
        plans.plans.iter_mut().for_each(|plan| plan.games = Few::default());
        Some(PlayerPage {
            faults: self.faults(&self.by_date),
            plans,
            name: name.into(),
            kind: games.first().map(|&(game, seat)| game.record.seats[seat].kind)?,
            careers: careers.collect(),
            spending: spending(&games),
            words: words.take(WORDS_MAX).collect(),
            games: Few::of(&games, GAMES_MAX, placed),
        })
    }

    fn career(
        &self,
        name: &str,
        of: LeagueKey,
        league: &League,
        games: &[Seated],
    ) -> Option<Career> {
        let is_counted = |(game, _): &&Seated| game.counts() && game.league() == Some(of);
        let games = Vec::from_iter(games.iter().filter(is_counted).copied());
        let count = |test: fn(&Game, usize) -> bool| {
            games.iter().filter(|it| test(it.0, it.1)).count() as u32
        };
        let trends = league.pools.iter().flat_map(|pool| {
            let own = pool.players.iter().filter(|player| player.name == name);
            own.map(move |player| Trend {
                now: Rating { identity: String::new(), ..player.clone() },
                rank: [
                    1 + pool.players.partition_point(|it| it.rating > player.rating),
                    pool.players.len(),
                ],
                pool: pool.title.clone(),
                points: self.trend(of, pool, player),
            })
        });
        let eliminations = count(|game, seat| game.record.facts.contents.eliminated == Some(seat));
        (!games.is_empty()).then(|| Career {
            game: league.game.clone(),
            script: league.script.clone(),
            has_spoilers: league.has_spoilers,
            record: Wins {
                games: games.len() as u32,
                wins: count(|game, seat| game.record.facts.winners.contains(&seat)),
            },
            eliminations: games
                .iter()
                .any(|(game, _)| game.chained.is_in_season)
                .then_some(eliminations),
            trends: trends.take(TRENDS_MAX).collect(),
            rivals: rivals(&games),
        })
    }
}

fn rivals(games: &[Seated]) -> Vec<Rival> {
    let mut rivals = BTreeMap::<_, Rival>::new();
    for &(game, own) in games {
        let places = &game.record.facts.places;
        let others =
            game.record.seats.iter().zip(places).enumerate().filter(|&(seat, _)| seat != own);
        for (_, (other, place)) in others {
            let rival = rivals.entry(&other.name).or_default();
            rival.games += 1;
            rival.ahead += u32::from(places[own] < *place);
            rival.behind += u32::from(places[own] > *place);
        }
    }
    let mut rivals =
        Vec::from_iter(rivals.into_iter().map(|(name, it)| Rival { name: name.clone(), ..it }));
    rivals.sort_by_key(|rival| Reverse((rival.games, rival.behind)));
    rivals.truncate(RIVALS_MAX);
    rivals
}

fn spending(games: &[Seated]) -> Spending {
    let mut total = Spending::default();
    let finished = games.iter().filter(|(game, _)| game.status() == Status::Verified);
    for cost in finished.filter_map(|&(game, seat)| *game.record.facts.costs.get(seat)?) {
        total.priced_games += u32::from(cost.micros.is_some());
        total.micros += cost.micros.unwrap_or_default();
        total.counted_games += u32::from(cost.tokens > 0);
        total.tokens += cost.tokens;
    }
    total
}
