//! One script, with its options.

use std::{path::Path, sync::Arc};

use anyhow::{Result, ensure};
use gyoji_core::{Digest, Game, Seed, count, inert};
use gyoji_games::{Aborted, Rules};
use gyoji_script::{RANDOM_BOT, Script, ScriptGame, Setup};
use serde_json::{Value, json};

use super::{presenter::Commentator, simulate};
use crate::{
    games::game_commands::Verb,
    places::Places,
    play::{GameRun, Presenter},
    players::{Entrant, Spec},
    registry::registry,
    roster::Roster,
    say::say,
    schedule::Schedule,
    simulation::Statistics,
    variant::{Fixture, Variant},
};

pub struct ScriptVariant {
    verb: Verb,
    pub script: Arc<Script>,
    pub setup: Setup,
    /// From the command line.
    pub seat_count: Option<usize>,
}

pub fn rules() -> &'static dyn Rules {
    registry().named(ScriptGame::NAME).expect("it is built in")
}

impl ScriptVariant {
    pub fn new(verb: Verb, setup: Setup, seat_count: Option<usize>) -> Result<Self> {
        let script = Script::load(&setup.source).map_err(|failure| failure.message())?;
        let variant = Self { verb, script, setup, seat_count };
        let [least, most] = variant.script.info.seats;
        if let Some(seats) = seat_count {
            ensure!((least..=most).contains(&seats), "{}, not {seats}", variant.seats_in_words());
        }
        Ok(variant)
    }

    fn seats_in_words(&self) -> String {
        let (title, [least, most]) = (inert(&self.script.info.title), self.script.info.seats);
        let from = if least < most { format!("{least} to ") } else { String::new() };
        format!("{title} has {from}{}", count(most as u64, "seat"))
    }

    /// `bot:random`, and then the script's own, as a command line's are read.
    pub fn bots(&self) -> Vec<String> {
        let own = self.script.bots.iter().map(|name| name.trim().to_ascii_lowercase());
        let own = own.filter(|name| name != RANDOM_BOT);
        [RANDOM_BOT.into()].into_iter().chain(own).collect()
    }
}

impl Variant for ScriptVariant {
    fn rules(&self) -> &'static dyn Rules {
        rules()
    }

    fn places(&self) -> Places {
        let least = self.seat_count.unwrap_or(self.script.info.seats[0]);
        Places {
            stand_ins: vec![Spec::Bot(RANDOM_BOT.into()); least],
            is_open_ended: true,
            briefing: self.script.info.rules.clone(),
            bots: self.bots(),
            no_people: (self.verb == Verb::League)
                .then_some("a league has no `human` seats: a person plays by `gyoji play`"),
            ..Places::of(rules().info())
        }
    }

    fn file_stem(&self) -> String {
        let words = self.script.info.name.split(|letter: char| !letter.is_alphanumeric());
        let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        if stem.is_empty() { ScriptGame::NAME.into() } else { stem }
    }

    fn seats(&self, roster: &Roster) -> usize {
        self.seat_count.unwrap_or(roster.seats.len().min(self.script.info.seats[1]))
    }

    fn roster(&self, file: Option<&Path>, named: &[Spec]) -> Result<Roster> {
        let seats = if self.verb == Verb::League { &self.with_opponents(named) } else { named };
        let mut roster = Roster::at(file, seats, None, &self.places())?;
        if file.is_none() {
            roster.filled.start = named.len();
        }
        let (named, seats) = (roster.seats.len(), self.seats(&roster));
        let table =
            self.seat_count.map_or(self.seats_in_words(), |_| format!("--seat-count is {seats}"));
        ensure!(
            named == seats || self.verb.takes_extra_players(),
            "{table}, but {named} are named"
        );
        let fills_a_table = |entrant: &Entrant| entrant.copy == Some(seats as u32);
        if self.verb == Verb::League && named > seats && roster.everyone().any(fills_a_table) {
            say(
                "A player has enough seats to fill a table, so it will also play itself. Those games count in its mean score",
            );
        }
        let people = roster.seats.iter().filter(|seat| seat.player == Spec::Human).count();
        ensure!(
            people < 2 || self.script.info.is_public,
            "this game has secrets, so only one person can play at this terminal: give the others `remote` seats"
        );
        Ok(roster)
    }

    fn start(&self, _: &Fixture<'_>) -> Result<Value> {
        Ok(json!(self.setup))
    }

    fn presenter(
        &self,
        run: &GameRun,
        _: &Path,
        _: Option<&[String]>,
    ) -> Result<Box<dyn Presenter>> {
        Ok(Box::new(Commentator::new(self.script.clone(), run)))
    }

    fn schedule(&self, roster: &Roster) -> Result<Box<dyn Schedule>> {
        self.league_schedule(roster)
    }

    fn board(&self, roster: &Roster) -> Result<Option<Digest>> {
        Ok(Some(self.setup.digest(self.seats(roster))))
    }

    fn other_board(&self) -> &'static str {
        "another script, another version of this one, or other options or number of seats"
    }

    fn abort_at_start(&self, seed: &Seed, seats: usize) -> Option<Aborted> {
        self.failure_to_start(seed, seats)
    }

    fn simulate(&self, roster: &Roster, games: u32, seed: &Seed) -> Result<Statistics> {
        simulate::statistics(&self.setup, &roster.seats, games, seed)
    }
}
