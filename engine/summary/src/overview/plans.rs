//! How much of each plan a shelf accounts for, and whether its games were sealed.

use std::collections::BTreeSet;

use gyoji_core::{
    Checked, HELD_BACK, Message, Pins, Sealing, Sentence, Standing, Status, UnknownGame, message,
    replay,
};
use gyoji_research::{PlanCoverage, PlannedFile, coverage};

use super::{Overview, game::Game};
use crate::page::{Coverage, Few, Plans, Seals};

const SENTENCES_MAX: usize = 20;
/// These reasons are alike for every game of a plan, so one game speaks for all.
const COMMON_DOUBTS: [&str; 3] =
    ["finding.seals_untrusted", "finding.seals_unread", "finding.seals_wait"];

impl Overview<'_> {
    /// `live` is the game that the page shows as being played.
    pub(super) fn plans(&self, live: Option<&str>) -> Plans {
        let placeholder =
            Checked::from(replay::<UnknownGame>(HELD_BACK.as_ref(), &Pins::default()));
        let held = self.shelf.held_back.iter();
        let held =
            held.map(|it| PlannedFile { file: &it.title, checked: &placeholder, unfit: None });
        let shown = self.games.iter().map(|game| PlannedFile {
            file: &game.entry.title,
            checked: &game.checked,
            unfit: game.record.facts.rated.as_ref().err().copied(),
        });
        let mut found = coverage(self.plans.iter().copied(), &Vec::from_iter(shown.chain(held)));
        found.note_aborts(&self.shelf.aborted);
        let named = self.games.iter().filter(|game| game.is_sound());
        let named = BTreeSet::from_iter(named.map(|game| game.record.place.map(|it| it.digest)));
        let is_common = |plan: &_| named.iter().all(|named| named.as_ref() == Some(plan));
        Plans {
            plans: found.plans.iter_mut().map(|plan| of_one(plan, live)).collect(),
            absent: found.absent_plans().map(Sentence),
            pooling: found.pooling().map(Sentence),
            seals: self.seals(),
            common: found.plans.iter().map(|plan| plan.digest).find(is_common),
            has_spoilers: self.games.iter().any(Game::has_spoilers),
        }
    }

    fn seals(&self) -> Option<Seals> {
        let is_planned =
            |game: &&Game| game.record.place.is_some() && game.status() == Status::Verified;
        let planned = || self.games.iter().filter(is_planned);
        let with =
            |standing| planned().filter(move |it| it.verdict().claims.sealed.status == standing);
        let mut doubts = Vec::from_iter(with(Standing::NotChecked));
        doubts.dedup_by(|later, earlier| {
            let [later, earlier] = [later, earlier].map(|game| &game.verdict().claims.sealed.data);
            COMMON_DOUBTS.contains(&later.code())
                && (later.code(), later.text("services"))
                    == (earlier.code(), earlier.text("services"))
        });
        let doubt =
            |game: &Game| (self.link(game), Sentence(game.verdict().claims.sealed.data.clone()));
        planned().next().map(|_| Seals {
            games: planned().count(),
            holding: with(Standing::Holds).count(),
            replayable: planned()
                .filter(|it| it.verdict().sealing() == Some(Sealing::Plan))
                .count(),
            doubts: Few::of(doubts, SENTENCES_MAX, doubt),
        })
    }
}

fn of_one(plan: &mut PlanCoverage, live: Option<&str>) -> Coverage {
    // The game in progress is at the head of the page, and is not to be called aborted.
    let playing =
        plan.unfinished.iter().find(|game| live.is_some() && game.file.as_deref() == live);
    let playing = playing.map(|game| game.number);
    plan.unfinished.retain(|game| Some(game.number) != playing);
    let playing =
        playing.map(|number| message!("summary.playing", "Game {number} has no end yet.", number));
    let headline = Sentence(Message::paragraph([plan.headline()].into_iter().chain(playing)));
    let mut amendments = plan.details();
    let games = amendments.split_off(plan.amendments.len());
    Coverage {
        digest: plan.digest,
        amended: plan.amendments.last().map(|amendment| amendment.digest),
        falls_short: !(plan.missing.is_empty()
            && plan.cancelled.is_empty()
            && plan.aborted.is_empty()
            && plan.invalid.is_empty()),
        headline,
        amendments: Few::of(amendments, SENTENCES_MAX, Sentence),
        games: Few::of(games, SENTENCES_MAX, Sentence),
    }
}
