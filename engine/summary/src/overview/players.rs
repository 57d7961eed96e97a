//! One player's page.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    ptr,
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
        let mut games = Vec::new();
        for game in self.each(self.by_player.get(name)?).rev() {
            let own = game.record.seats.iter().enumerate().filter(|(_, it)| it.player() == name);
            games.extend(own.map(|(seat, _)| (game, seat)));
        }
        let careers =
            self.leagues().iter().filter_map(|(of, league)| self.career(name, *of, league, &games));
        // A script says the same things in every game.
        let mut said = BTreeSet::new();
        let words = games.iter().filter_map(|&(game, seat)| {
            let quote = game.record.facts.contents.words.iter().find(|quote| quote.seat == seat)?;
            let to = quote.to.and_then(|seat| game.name(seat)).map(String::from);
            said.insert(&quote.text).then(|| (self.link(game), quote.clone(), to))
        });
        // Of several seats in one game, the card has the best.
        let placed = |seats: &[Seated]| {
            let game = seats[0].0;
            let places = seats.iter().filter_map(|&(_, seat)| game.record.facts.places.get(seat));
            let place = places.min().copied();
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
            games: Few::of(
                Vec::from_iter(games.chunk_by(|a, b| ptr::eq(a.0, b.0))),
                GAMES_MAX,
                placed,
            ),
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
        let seats = &game.record.seats;
        for (other, place) in
            seats.iter().zip(places).filter(|it| it.0.player() != seats[own].player())
        {
            let rival = rivals.entry(other.player()).or_default();
            rival.games += 1;
            rival.ahead += u32::from(places[own] < *place);
            rival.behind += u32::from(places[own] > *place);
        }
    }
    let mut rivals =
        Vec::from_iter(rivals.into_iter().map(|(name, it)| Rival { name: name.into(), ..it }));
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
