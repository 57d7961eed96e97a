//! Which games each page has.

use std::collections::BTreeSet;

use gyoji_core::Status;

use super::{Overview, game::Game};
use crate::{
    Address, Entry, Time,
    games::type_of,
    page::{Archive, Card, Few, Front, GamePage, Lead, Link, Page, Span},
};

const LATEST_MAX: usize = 12;
const HELD_BACK_MAX: usize = 12;
const GAMES_PER_ARCHIVE: usize = 24;
const ARCHIVES_LISTED_MAX: usize = 16;

impl Overview<'_> {
    /// Every page but the one about the site.
    pub fn addresses(&self) -> Vec<Address> {
        let entries = self.games.iter().map(|game| game.entry).chain(&self.shelf.held_back);
        let games = entries.filter_map(|entry| entry.page.clone()).map(Address::Game);
        let players = self.by_player.keys().map(|&name| Address::Player(name.into()));
        let archives = (1..=self.archives()).map(Address::Archive);
        games.chain(players).chain(archives).chain([Address::Front]).collect()
    }

    /// `None` if the shelf has no such page.
    pub fn page(&self, address: &Address) -> Option<Page> {
        Some(match address {
            Address::Front => Page::Front(self.front().into()),
            Address::Archive(number) => Page::Archive(self.archive(*number)?),
            Address::Game(page) => Page::Game(self.game_page(page)?.into()),
            Address::Player(name) => Page::Player(self.player_page(name)?.into()),
            Address::About => Page::About,
        })
    }

    pub fn front(&self) -> Front {
        let distinct = || self.games.iter().filter(|game| !game.chained.is_copy);
        let types = distinct().filter_map(|game| type_of(game.record));
        let titles = BTreeSet::from_iter(types.map(|game| game.title));
        let script = distinct().next().and_then(Game::script);
        let is_of_script =
            |game: &Game| game.script().map(|it| it.hash) == script.map(|it| it.hash);
        // A bad log must not lie hidden at the end of a long list. A season shows its own in its timeline.
        let mut latest = Vec::from_iter(self.each(&self.by_date).rev());
        latest.sort_by_key(|game| game.is_sound() || game.chained.is_in_season);
        let lead = self.lead();
        Front {
            title: self.shelf.title.clone(),
            games: distinct().count(),
            game: titles.first().copied().flatten().filter(|_| titles.len() == 1).map(String::from),
            script: script.filter(|_| distinct().all(is_of_script)).cloned(),
            held_back: Few::of(&self.shelf.held_back, HELD_BACK_MAX, Link::bare),
            faults: self.faults(&self.by_date),
            plans: self.plans(lead.live.as_ref().map(|game| &*game.card.link.title)),
            lead,
            leagues: self.leagues().iter().map(|(_, league)| league.without_identities()).collect(),
            unlisted_leagues: self.unlisted_leagues(),
            timelines: self.latest_timelines(),
            latest: Few::of(latest, LATEST_MAX, |game| self.card(game)),
            archives: Few::of((1..=self.archives()).rev(), ARCHIVES_LISTED_MAX, |it| self.span(it)),
        }
    }

    /// The game in progress, and the last result.
    pub fn lead(&self) -> Lead {
        let shown = |game: &&Game| !game.chained.is_copy && game.remark().is_none();
        let latest = |status| {
            let mut games = self.each(&self.by_date).rev().filter(shown).enumerate();
            games.find(|(_, game)| game.status() == status)
        };
        let last = latest(Status::Verified);
        // One that has been still since before the last result was given up, and is not news.
        let live = latest(Status::Incomplete).filter(|(age, game)| {
            let facts = &game.record.facts;
            let is_news = |(last_age, last): (usize, &Game)| {
                *age < last_age
                    || facts.updated.is_some_and(|it| Some(it) >= last.record.facts.updated)
            };
            facts.contents.headline.is_some() && last.is_none_or(is_news)
        });
        let [live, last] = [live, last].map(|it| it.map(|(_, game)| self.feature(game, false)));
        Lead { live, last }
    }

    /// The finished games, from the latest, as a feed lists them.
    pub fn results(&self) -> impl Iterator<Item = Card> {
        let games = self.each(&self.by_date).rev();
        let games = games.filter(|game| game.status() == Status::Verified && !game.chained.is_copy);
        games.map(|game| self.card(game))
    }

    fn archives(&self) -> usize {
        self.by_date.len().div_ceil(GAMES_PER_ARCHIVE)
    }

    fn archived(&self, number: usize) -> Option<&[usize]> {
        self.by_date.chunks(GAMES_PER_ARCHIVE).nth(number.checked_sub(1)?)
    }

    fn span(&self, number: usize) -> Span {
        let (games, before) =
            (self.archived(number).unwrap_or_default(), (number - 1) * GAMES_PER_ARCHIVE);
        let dates = || self.each(games).filter_map(|game| game.record.facts.started);
        let dates = dates().min().zip(dates().max()).map(<[Time; 2]>::from);
        Span { number, games: [before + 1, before + games.len()], dates }
    }

    fn archive(&self, number: usize) -> Option<Archive> {
        let games = self.archived(number)?;
        Some(Archive {
            number,
            span: self.span(number),
            has_later: number < self.archives(),
            faults: self.faults(games),
            timelines: self.timelines_of(games),
            games: self.each(games).rev().map(|game| self.card(game)).collect(),
        })
    }

    fn game_page(&self, page: &str) -> Option<GamePage> {
        let Some(&place) = self.by_page.get(page) else {
            let is_its = |entry: &&Entry| entry.page.as_deref() == Some(page);
            let card = Card::held_back(self.shelf.held_back.iter().find(is_its)?);
            let (feature, faults, earlier, later, archive) = Default::default();
            return Some(GamePage { card, feature, faults, earlier, later, archive });
        };
        let link = |place: usize| Some(self.link(&self.games[*self.by_date.get(place)?]));
        let game = &self.games[self.by_date[place]];
        Some(GamePage {
            card: self.card(game),
            feature: game.is_sound().then(|| self.feature(game, true)),
            faults: self.faults(&self.by_date[place..=place]).first,
            earlier: place.checked_sub(1).and_then(link),
            later: link(place + 1),
            archive: Some(place / GAMES_PER_ARCHIVE + 1),
        })
    }
}
