//! A shelf's records taken together.

mod cards;
mod chain;
mod game;
mod leagues;
mod pages;
mod plans;
mod players;
mod timelines;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use gyoji_core::{Plan, Signer, Status, link};
use gyoji_research::{AnsweringModels, judge_rated, labels};

use crate::{
    Address, Entry, Finding, Record, Seat, Shelf, Tally,
    games::{GAMES, restore},
    page::{League, Point},
};
use game::{Chained, Game, LeagueKey};

/// Making one takes time in proportion to the games. Ratings wait until a page needs them.
pub struct Overview<'a> {
    shelf: &'a Shelf,
    plans: Vec<&'a Plan>,
    /// In the shelf's order. Every other list here holds places in this one.
    games: Vec<Game<'a>>,
    /// From the earliest.
    by_date: Vec<usize>,
    seasons: Vec<Vec<usize>>,
    /// Each name's sound games, from the earliest, without copies.
    by_player: BTreeMap<&'a str, Vec<usize>>,
    /// The place in `by_date` of the game that has each page.
    by_page: BTreeMap<&'a str, usize>,
    /// Whether no two games have one number, so that a number is enough to name one.
    are_numbers_distinct: bool,
    /// The one key that has signed every sound log that is signed.
    signer: Option<Signer>,
    leagues: OnceLock<Vec<(LeagueKey, League)>>,
    trends: OnceLock<BTreeMap<Rated, Vec<Point>>>,
}

/// What has a rating: the league, the pool's conditions, and the player's identity.
type Rated = (LeagueKey, Option<String>, String);

impl<'a> Overview<'a> {
    /// Checks the logs against each other. An entry that has no record is passed over.
    /// `plans` are those at hand, in any order and perhaps repeated.
    pub fn new(
        shelf: &'a Shelf,
        record_of: impl Fn(&Entry) -> Option<&'a Record>,
        plans: impl IntoIterator<Item = &'a Plan>,
    ) -> Self {
        let listed = Vec::from_iter(shelf.games.iter().filter_map(|it| Some((it, record_of(it)?))));
        let mut checked = Vec::from_iter(listed.iter().map(|(_, record)| restore(record)));
        link(&mut checked);
        let aborts = BTreeMap::from_iter(shelf.aborted.iter().map(|it| ((it.plan, it.number), it)));
        let games = listed.into_iter().zip(checked).map(|((entry, record), checked)| {
            let (left_out, labels, chained) = (None, Vec::new(), Chained::default());
            let place = record.place.filter(|_| checked.verdict.status == Status::Incomplete);
            let abort = place.and_then(|place| aborts.get(&(place.digest, place.number)).copied());
            Game { entry, record, checked, abort, left_out, labels, chained }
        });
        let mut games = Vec::from_iter(games);
        GAMES.iter().for_each(|game| identify(&mut games, game.name));
        let runs = chain::runs(&mut games);
        let by_date = by_date(&games, &runs);
        let seasons = seasons(&mut games, runs);
        let mut by_player = BTreeMap::<_, Vec<_>>::new();
        for &at in by_date.iter().filter(|&&at| games[at].is_sound() && !games[at].chained.is_copy)
        {
            for player in BTreeSet::from_iter(games[at].record.seats.iter().map(Seat::player)) {
                by_player.entry(player).or_default().push(at);
            }
        }
        let page = |(place, &at): (usize, &usize)| Some((games[at].entry.page.as_deref()?, place));
        let by_page = by_date.iter().enumerate().filter_map(page).collect();
        let sound = || games.iter().filter(|game| game.is_sound());
        let numbers =
            Vec::from_iter(sound().filter(|it| !it.chained.is_copy).filter_map(Game::number));
        let signers = BTreeSet::from_iter(sound().filter_map(|game| game.record.signer));
        Self {
            shelf,
            plans: plans.into_iter().collect(),
            are_numbers_distinct: BTreeSet::from_iter(&numbers).len() == numbers.len(),
            signer: signers.first().copied().filter(|_| signers.len() == 1),
            games,
            by_date,
            seasons,
            by_player,
            by_page,
            leagues: OnceLock::new(),
            trends: OnceLock::new(),
        }
    }

    /// Each log's status among the others, in the shelf's order.
    pub fn statuses(&self) -> impl Iterator<Item = (&'a Entry, Status)> {
        self.games.iter().map(|game| (game.entry, game.status()))
    }

    /// Its tally has only the statuses, since the rest depends on where the records came from.
    pub fn finding(&self, address: &Address) -> Finding {
        use Status::*;
        let count =
            |status| (status, self.games.iter().filter(|game| game.status() == status).count());
        let statuses = [Verified, Incomplete, Invalid, Unreadable, Unsupported].map(count);
        let analysed = || self.games.iter().filter(|game| !game.is(|it| !it.is_analysed));
        let analysed_verified = analysed().filter(|game| game.status() == Verified).count();
        let is_wanted = analysed_verified > 0 && *address == Address::Front;
        Finding {
            page: self.page(address),
            tally: Tally {
                statuses: statuses.into_iter().filter(|it| it.1 > 0).collect(),
                aborted: self.games.iter().filter(|game| game.abort.is_some()).count(),
                ..Tally::default()
            },
            analysed: analysed().filter(|_| is_wanted).map(|game| game.entry.clone()).collect(),
            analysed_verified,
        }
    }

    fn each<'s>(&'s self, places: &'s [usize]) -> impl DoubleEndedIterator<Item = &'s Game<'a>> {
        places.iter().map(|&at| &self.games[at])
    }
}

/// Finds which logs of one game count, and tells apart the players that share a name.
fn identify(games: &mut [Game], name: &str) {
    let mut own = Vec::from_iter(games.iter_mut().filter(|game| game.is(|it| it.name == name)));
    let logs = Vec::from_iter(own.iter().map(|game| game.log()));
    let reasons = Vec::from_iter(judge_rated(&logs).into_iter().map(|it| Some(it?.why)));
    let models = AnsweringModels::of(&logs);
    let seated = logs.iter().map(|log| log.id.map(|id| models.players(id)).unwrap_or_default());
    let seated = Vec::from_iter(seated);
    let counted = seated.iter().zip(&reasons).filter(|(_, why)| why.is_none());
    let labels = labels(counted.flat_map(|(players, _)| players));
    for ((game, players), &left_out) in own.iter_mut().zip(&seated).zip(&reasons) {
        game.left_out = left_out;
        game.labels = players.iter().map(|it| labels.get(it).unwrap_or(&it.name).clone()).collect();
    }
}

/// A game with no date takes that of the one before it, in its chain or else on the shelf.
fn by_date(games: &[Game], runs: &[Vec<usize>]) -> Vec<usize> {
    let copies = (0..games.len()).filter(|&at| games[at].chained.is_copy);
    let (mut dated, mut latest) =
        (Vec::from_iter(copies.map(|at| (games[at].record.facts.started, at))), None);
    for &at in runs.iter().flatten() {
        latest = games[at].record.facts.started.or(latest);
        dated.push((latest, at));
    }
    dated.sort_by_key(|&(date, _)| date);
    dated.into_iter().map(|(_, at)| at).collect()
}

fn seasons(games: &mut [Game], mut runs: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let is_alone = runs.len() == 1;
    runs.retain(|run| {
        let first = &games[run[0]];
        run.iter().all(|&at| games[at].is(|game| game.has_seasons))
            && (run.len() > 1 || first.is_after_gap() || (is_alone && first.is_sound()))
    });
    runs.iter().flatten().for_each(|&at| games[at].chained.is_in_season = true);
    runs
}
