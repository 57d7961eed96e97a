//! Skirmish under the conditions that a command line gives.

use std::{path::Path, time::Duration};

use anyhow::{Result, ensure};
use gyoji_core::{Digest, Game, Seed, canonical};
use gyoji_games::Rules;
use gyoji_skirmish::{Map, Match, Race, Setup, Start, bots::Bot};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{
    options::{Conditions, Connections, WholeMap},
    simulate,
};
use crate::{
    games::game_commands::Verb,
    places::Places,
    players::{Entrant, Spec},
    registry::registry,
    roster::Roster,
    simulation::{Statistics, seeds},
    terms::{Timing, USUAL_TURN_TIME},
    variant::{Fixture, Variant},
};

const PROGRAMS_TIME: Duration = Duration::from_secs(10);

pub struct Skirmish {
    pub verb: Verb,
    /// Rounds of many matches take them in turn.
    pub maps: Vec<Map>,
    pub conditions: Conditions,
    pub whole_map: WholeMap,
    pub connections: Connections,
}

pub fn rules() -> &'static dyn Rules {
    registry().named(Match::NAME).expect("it is built in")
}

impl Skirmish {
    /// One for each map, in lockstep, with both slots human.
    fn setups(&self, roster: &Roster) -> Result<Vec<Setup>> {
        let setup = |map: &Map| {
            let mut setup = self.conditions.setup(map.clone(), roster)?;
            self.whole_map.lift_fog(&mut setup);
            Ok(setup)
        };
        self.maps.iter().map(setup).collect()
    }
}

impl Variant for Skirmish {
    fn rules(&self) -> &'static dyn Rules {
        rules()
    }

    fn places(&self) -> Places {
        Places {
            races: Race::ALL.map(Race::name).into(),
            is_open_ended: self.verb.takes_extra_players(),
            no_instructed_programs: Some("a program that plays Skirmish is sent no prompt"),
            no_people: Some("Skirmish is for programs and models"),
            ..Places::of(rules().info())
        }
    }

    /// In a league, a lone player is joined by the built-in bots of each level.
    fn roster(&self, file: Option<&Path>, named: &[Spec]) -> Result<Roster> {
        let mut seats = named.to_vec();
        if self.verb == Verb::League && seats.len() < 2 {
            let levels =
                [Bot::Easy, Bot::Normal, Bot::Hard].map(|bot| Spec::Bot(bot.name().into()));
            seats.extend(levels.into_iter().filter(|level| !named.contains(level)));
        }
        let mut roster = Roster::at(file, &seats, None, &self.places())?;
        if file.is_none() {
            roster.filled.start = named.len();
        }
        ensure!(
            self.verb != Verb::League || roster.everyone().all(|entrant| entrant.copy.is_none()),
            "in a league of duels each player has one seat, since a match against itself shows nothing"
        );
        self.conditions.give_races(&mut roster)?;
        if self.verb == Verb::Play {
            self.connections.admit(&mut roster)?;
        }
        ensure!(
            self.verb != Verb::League || !self.connections.has_address(),
            "a league starts its players itself, so nobody connects to it"
        );
        Ok(roster)
    }

    fn start(&self, &Fixture { roster, seats, seed, round }: &Fixture<'_>) -> Result<Value> {
        let mut setup = self.setups(roster)?.swap_remove(round % self.maps.len());
        Conditions::seat(&mut setup, seats, &seed);
        if self.verb == Verb::Play {
            self.connections.arrange(&mut setup, roster);
        }
        let models = [0, 1].map(|seat| seats.get(seat).is_some_and(Entrant::is_model));
        Ok(json!(Start { setup, models: Some(models) }))
    }

    fn turn_time(&self, roster: &Roster) -> Duration {
        if roster.everyone().any(Entrant::is_model) { USUAL_TURN_TIME } else { PROGRAMS_TIME }
    }

    fn timing(&self, roster: &Roster) -> Timing {
        self.connections.timing(roster)
    }

    fn board(&self, roster: &Roster) -> Result<Option<Digest>> {
        Ok(Some(Digest::of(canonical(&self.setups(roster)?).as_bytes())))
    }

    fn simulate(&self, roster: &Roster, games: u32, seed: &Seed) -> Result<Statistics> {
        let (setups, players) = (self.setups(roster)?, &roster.seats);
        let play = |(game, seed)| simulate::play(game as u32, &seed, &setups, players);
        let samples = seeds(games, seed).enumerate().map(play).collect::<Result<Vec<_>>>()?;
        Statistics::of(&simulate::Statistics::of(&samples, players))
    }
}
