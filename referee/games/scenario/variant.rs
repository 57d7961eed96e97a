//! One scenario, narrated or at a table.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use anyhow::{Result, anyhow, ensure};
use gyoji_core::{Digest, Game, Seed};
use gyoji_games::Rules;
use gyoji_scenario::{
    Mode, Play, Setup, Start,
    bots::{Bot, NARRATOR},
    results,
    transcript::{Briefings, FIRST_SEAT_BRIEFING},
};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{league::Casting, person::BrowserOptions, presenter::Storyteller, simulate::Tally};
use crate::{
    games::game_commands::Verb,
    places::Places,
    play::{GameRun, Presenter},
    players::Spec,
    registry::registry,
    roster::Roster,
    say::say,
    schedule::Schedule,
    simulation::{Statistics, seeds},
    variant::{Fixture, Variant},
};

pub struct Scenario {
    pub verb: Verb,
    /// A game of it, which shows that its set-up is sound.
    pub sample: Play,
    /// From the command line.
    pub narrator: Option<Spec>,
    pub browser_options: BrowserOptions,
    /// Then a roster may leave the first seat to whoever began the game.
    pub was_begun_by_person: bool,
}

pub fn rules() -> &'static dyn Rules {
    registry().named(Play::NAME).expect("it is built in")
}

impl Scenario {
    pub fn new(verb: Verb, setup: Setup) -> Result<Self> {
        let sample =
            Play::new(setup, &Seed::from_text("").key(0)).map_err(|fault| anyhow!(fault))?;
        Ok(Self {
            verb,
            sample,
            narrator: None,
            browser_options: BrowserOptions::default(),
            was_begun_by_person: false,
        })
    }

    /// A league of the first edition keeps to rules 1. Those always had personas, so without them
    /// the set-up stays as it was asked for, and is found not to be that league's.
    fn setup_for(&self, roster: &Roster) -> Setup {
        let mut setup = self.sample.setup().clone();
        setup.table.take_if(|table| table.personas && roster.earlier_edition.is_some());
        setup
    }
}

impl Variant for Scenario {
    fn rules(&self) -> &'static dyn Rules {
        rules()
    }

    fn places(&self) -> Places {
        let (is_narrated, usual) = (self.sample.mode() == Mode::Narrated, Briefings::default());
        let characters = self.sample.setup().seats() - usize::from(is_narrated);
        let mut stand_ins = vec![Spec::Bot(Bot::default().name().into()); characters];
        let is_at_terminal = self.verb == Verb::Play && is_narrated && io::stdin().is_terminal();
        if self.was_begun_by_person
            || is_at_terminal
            || (self.verb == Verb::Play && self.browser_options.is_browser())
        {
            stand_ins[0] = Spec::Human;
        }
        Places {
            game: if is_narrated { "Without --table, a scenario" } else { "This table" },
            stand_ins,
            narrator: is_narrated.then_some(NARRATOR),
            races: Vec::new(),
            views: Vec::new(),
            is_open_ended: !is_narrated && self.verb.takes_extra_players(),
            no_instructed_programs: None,
            briefing: if is_narrated { usual.briefing } else { usual.seat_briefing },
            bots: Bot::ALL.map(|bot| bot.name().into()).into(),
            no_people: (self.verb == Verb::League).then_some(
                "a league has no `human` seats: a person joins a table by `gyoji play --table`",
            ),
        }
    }

    fn roster(&self, file: Option<&Path>, seats: &[Spec]) -> Result<Roster> {
        let places = self.places();
        let roster = Roster::at(file, seats, self.narrator.clone(), &places)?;
        if self.verb == Verb::Play && roster.seats.iter().all(|seat| seat.player != Spec::Human) {
            ensure!(
                !self.browser_options.is_browser(),
                "--browser is for a person, but no seat is `human`"
            );
            if places.narrator.is_some() && seats.is_empty() && file.is_none() {
                say(
                    "Standard input is no terminal, so a bot plays. --seat human reads your moves from it.",
                );
            }
        }
        Ok(roster)
    }

    fn start(&self, Fixture { roster, .. }: &Fixture<'_>) -> Result<Value> {
        let briefings =
            roster.earlier_edition.map_or_else(Briefings::default, |_| Briefings::first());
        Ok(json!(Start::with(self.setup_for(roster), briefings, &roster.briefing)))
    }

    fn earlier_briefings(&self) -> &'static [&'static str] {
        &[FIRST_SEAT_BRIEFING]
    }

    fn presenter(
        &self,
        run: &GameRun,
        log: &Path,
        resumed: Option<&[String]>,
    ) -> Result<Box<dyn Presenter>> {
        Ok(Box::new(Storyteller::new(run, log, &self.browser_options, resumed)?))
    }

    fn schedule(&self, roster: &Roster) -> Result<Box<dyn Schedule>> {
        Ok(Box::new(Casting::new(self.sample.setup(), roster.everyone().count())?))
    }

    fn board(&self, roster: &Roster) -> Result<Option<Digest>> {
        Ok(Some(results::digest(&self.setup_for(roster))))
    }

    fn simulate(&self, roster: &Roster, games: u32, seed: &Seed) -> Result<Statistics> {
        let bots =
            Vec::from_iter(roster.seats.iter().filter_map(|seat| Bot::named(seat.player.bot()?)));
        let tally = seeds(games, seed)
            .map(|seed| Tally::of_game(&self.sample, &bots, &seed))
            .reduce(Tally::default, Tally::plus);
        Statistics::of(&tally.balance(self.sample.setup(), &bots))
    }
}
