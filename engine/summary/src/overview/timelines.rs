//! Who held each seat of a season.

use gyoji_core::Status;

use super::{Overview, game::Game};
use crate::page::{Column, Fate, Mark, Stay, Timeline};

const GAMES_MAX: usize = 24;
const SEASONS_MAX: usize = 3;

impl Overview<'_> {
    pub(super) fn latest_timelines(&self) -> Vec<Timeline> {
        let latest = &self.seasons[self.seasons.len().saturating_sub(SEASONS_MAX)..];
        let timeline =
            |season: &Vec<_>| self.timeline(season, season.len().saturating_sub(GAMES_MAX));
        latest.iter().map(timeline).collect()
    }

    /// The stretch of each season that begins with the first of these games that it has.
    pub(super) fn timelines_of(&self, games: &[usize]) -> Vec<Timeline> {
        let timeline = |season: &Vec<usize>| {
            let first = season.iter().position(|at| games.contains(at))?;
            let length = season[first..].iter().take_while(|at| games.contains(at)).count();
            Some(self.timeline(&season[..first + length], first))
        };
        self.seasons.iter().filter_map(timeline).take(SEASONS_MAX).collect()
    }

    /// Of a season's games but for the `earlier` ones.
    fn timeline(&self, season: &[usize], earlier: usize) -> Timeline {
        let mut columns = Vec::new();
        for game in self.each(&season[earlier..]) {
            columns.extend(game.is_after_gap().then_some(None));
            columns.push(Some(game));
        }
        let seats = columns.iter().flatten().map(|game| game.record.seats.len()).max();
        let lane = |seat| {
            let stays =
                columns.chunk_by(|a, b| a.zip(*b).is_some_and(|(a, b)| stays_on(a, b, seat)));
            stays.map(|columns| stay(columns, seat)).collect()
        };
        Timeline {
            season: (self.seasons.len() > 1).then(|| self.games[season[0]].entry.title.clone()),
            earlier,
            lanes: (0..seats.unwrap_or_default()).map(lane).collect(),
            columns: columns.iter().map(|game| game.map(|game| self.column(game))).collect(),
        }
    }

    fn column(&self, game: &Game) -> Column {
        Column {
            link: self.link(game),
            number: game.number().unwrap_or(game.chained.number),
            is_from_gap: game.number().is_none(),
            status: game.status(),
            remark: game.remark(),
            is_unqualified: game.status() == Status::Verified && !game.has_winner(),
        }
    }
}

fn stays_on(before: &Game, after: &Game, seat: usize) -> bool {
    // A game that is not over has no labels, so the names must do.
    let is_same = match before.labels.is_empty() || after.labels.is_empty() {
        true => before.name(seat) == after.name(seat),
        false => before.label(seat) == after.label(seat),
    };
    is_same && after.record.facts.contents.newcomer != Some(seat) && !after.forks()
}

fn stay(columns: &[Option<&Game>], seat: usize) -> Stay {
    Stay {
        player: columns[0].and_then(|game| game.label(seat)).map(String::from),
        marks: columns.iter().flatten().map(|game| mark(game, seat)).collect(),
    }
}

fn mark(game: &Game, seat: usize) -> Mark {
    let facts = &game.record.facts;
    let fate = match game.status() {
        Status::Verified if !game.has_winner() => Fate::Unqualified,
        Status::Verified if facts.winners.contains(&seat) => Fate::Won,
        Status::Verified if facts.contents.eliminated == Some(seat) => Fate::Eliminated,
        Status::Verified => Fate::Placed(facts.places.get(seat).copied().unwrap_or_default()),
        Status::Incomplete => Fate::Playing,
        _ => Fate::Unverified,
    };
    let is_its = |marked| game.is_sound() && marked == Some(seat);
    Mark {
        fate,
        is_immune: is_its(facts.contents.immune),
        is_newcomer: is_its(facts.contents.newcomer),
    }
}
