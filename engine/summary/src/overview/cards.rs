//! What a page says of one game. Nothing of a log's contents is given unless the log is sound.

use gyoji_core::{Pins, Sentence, Standing, Status, message};

use super::{Overview, game::Game};
use crate::{
    Entry, Phrase, Scene,
    page::{Card, Fault, Feature, Few, Link},
};

const FAULTS_MAX: usize = 20;

impl Link {
    pub(super) fn bare(entry: &Entry) -> Self {
        let Entry { title, page, log, plan, .. } = entry.clone();
        Self { title, page, log, plan, ..Self::default() }
    }
}

impl Card {
    pub(super) fn held_back(entry: &Entry) -> Self {
        Self {
            link: Link::bare(entry),
            note: entry.note.clone(),
            status: None,
            remark: None,
            started: None,
            updated: None,
            seats: Vec::new(),
            title: None,
            script: None,
            has_spoilers: false,
            result: None,
            thumbnail: Scene::Blank,
            problem: None,
        }
    }
}

impl Overview<'_> {
    pub(super) fn link(&self, game: &Game) -> Link {
        let title = game.entry.title.to_ascii_lowercase();
        let is_file_name = title.ends_with(".jsonl") || title.ends_with(".jsonl.gz");
        let is_numbered =
            is_file_name && self.are_numbers_distinct && game.is_sound() && !game.chained.is_copy;
        Link {
            number: game.number().filter(|_| is_numbered),
            previous: game.chained.previous.map(|at| self.games[at].entry.log.clone()),
            pins: if game.is_sound() { self.pins(game) } else { Pins::default() },
            ..Link::bare(game.entry)
        }
    }

    fn pins(&self, game: &Game) -> Pins {
        let verdict = game.verdict();
        let plan = verdict.plan.as_ref().filter(|plan| plan.amended_after.is_some());
        let plan = plan.filter(|_| verdict.claims.plan.status != Standing::Fails);
        // A plan at hand names its signer, and the log has been held to that.
        let signer = verdict.signer.filter(|&own| plan.is_some() || self.signer == Some(own));
        Pins {
            digest: verdict
                .digest
                .filter(|_| game.status() == Status::Verified)
                .map(|it| it.to_string()),
            signer: signer.map(|signer| signer.to_string()),
            plan: plan.map(|plan| plan.place.digest.to_string()),
            ..Pins::default()
        }
    }

    pub(super) fn card(&self, game: &Game) -> Card {
        let facts = &game.record.facts;
        let contents = Some(&facts.contents).filter(|_| game.is_sound());
        Card {
            link: self.link(game),
            note: game.entry.note.clone(),
            status: Some(game.status()),
            remark: game.remark(),
            started: facts.started,
            updated: facts.updated,
            seats: game.record.seats.clone(),
            title: facts.contents.title.clone(),
            script: game.script().cloned(),
            has_spoilers: game.has_spoilers(),
            result: contents
                .filter(|_| !game.has_spoilers() && game.abort.is_none())
                .and_then(|it| it.result.clone()),
            thumbnail: contents.map(|it| it.scene.thumbnail()).unwrap_or_default(),
            problem: game.problem().or_else(|| Some(Sentence(game.abort?.words()))),
        }
    }

    /// Of a sound log.
    pub(super) fn feature(&self, game: &Game, with_spoilers: bool) -> Feature {
        let facts = &game.record.facts;
        let contents = &facts.contents;
        let told = Some(contents).filter(|_| with_spoilers || !game.has_spoilers());
        Feature {
            card: self.card(game),
            headline: match game.abort {
                Some(_) => Phrase::of(message!("summary.aborted", "The game was aborted")),
                None => contents.headline.clone(),
            },
            scene: contents.scene.clone(),
            talk: contents.talk.clone(),
            ending: told.and_then(|it| it.result.clone()),
            standings: told.map(|it| it.standings.clone()).unwrap_or_default(),
            winners: told.map(|_| facts.winners.clone()).unwrap_or_default(),
            eliminated: told.and_then(|it| it.eliminated),
            moments: told.map(|it| it.moments.clone()).unwrap_or_default(),
        }
    }

    pub(super) fn faults(&self, games: &[usize]) -> Few<Fault> {
        let all = self.each(games).flat_map(|game| game.faults().map(move |kind| (game, kind)));
        Few::of(all, FAULTS_MAX, |(game, kind)| Fault { game: self.link(game), kind })
    }
}
