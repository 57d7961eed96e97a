//! A game with its options settled, which is all that a command needs to know of it.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, anyhow};
use gyoji_core::{Digest, Seed};
use gyoji_games::{Aborted, Rules};
use gyoji_research::RatingMethod;
use serde_json::Value;

use crate::{
    places::Places,
    play::{GameConfig, GameRun, PlainPresenter, Presenter, practice::Practice},
    players::{Entrant, Spec, Venue},
    roster::Roster,
    schedule::{Rotation, RoundRobin, Schedule},
    simulation::{self, Statistics},
    terms::{Terms, Timing, USUAL_TURN_TIME},
};

/// One game of a variant.
pub struct Fixture<'a> {
    pub roster: &'a Roster,
    pub seats: &'a [Entrant],
    pub seed: Seed,
    /// Of a league, from 0.
    pub round: usize,
}

/// The defaults serve a game that has no options.
pub trait Variant: Sync {
    fn rules(&self) -> &'static dyn Rules;

    fn places(&self) -> Places {
        Places::of(self.rules().info())
    }

    /// What the usual name of a log starts with.
    fn file_stem(&self) -> String {
        self.rules().info().name.into()
    }

    /// How many sit at each game.
    fn seats(&self, _roster: &Roster) -> usize {
        self.places().seats()
    }

    /// The players of a file if there is one, or else those that the command line names.
    fn roster(&self, file: Option<&Path>, seats: &[Spec]) -> Result<Roster> {
        Roster::at(file, seats, None, &self.places())
    }

    /// The game's own [`Start`](gyoji_core::Playable::Start).
    fn start(&self, _fixture: &Fixture<'_>) -> Result<Value> {
        self.rules().usual_start().context("this game has no usual start")
    }

    /// The built-in briefing of each earlier edition of the game's prompts, from edition 0 on. A
    /// league keeps to the edition that it began with, which [`Roster::earlier_edition`] then names.
    fn earlier_briefings(&self) -> &'static [&'static str] {
        &[]
    }

    /// How long players have, unless the roster or the command line says.
    fn turn_time(&self, _roster: &Roster) -> Duration {
        USUAL_TURN_TIME
    }

    fn timing(&self, _roster: &Roster) -> Timing {
        Timing::default()
    }

    /// Whether a game between built-in bots is refereed like any other, and so has a transcript.
    fn referees_bots(&self) -> bool {
        false
    }

    /// `resumed` holds the options that the next `gyoji resume` would need too, if this is one.
    fn presenter(
        &self,
        _run: &GameRun,
        _log: &Path,
        _resumed: Option<&[String]>,
    ) -> Result<Box<dyn Presenter>> {
        Ok(Box::new(PlainPresenter))
    }

    fn schedule(&self, roster: &Roster) -> Result<Box<dyn Schedule>> {
        let players = roster.everyone().count();
        Ok(match self.rules().rating() {
            RatingMethod::Duel => Box::new(RoundRobin::new(players)),
            _ => Box::new(Rotation { players, seats: self.seats(roster) }),
        })
    }

    /// Tells a league's conditions from other conditions of the same game, if it can have any.
    fn board(&self, roster: &Roster) -> Result<Option<Digest>> {
        let setup = self.rules().setup(&self.practice(roster)?.start);
        Ok(Some(Digest::of(setup.map_err(|fault| anyhow!(fault))?.1.as_bytes())))
    }

    /// What a league was begun with, if it has another [board](Self::board).
    fn other_board(&self) -> &'static str {
        "another scenario, map or setting, or another version of it"
    }

    /// Set if the game's own code fails as it sets a game up from this seed.
    fn abort_at_start(&self, _seed: &Seed, _seats: usize) -> Option<Aborted> {
        None
    }

    /// `roster` has built-in bots alone.
    fn simulate(&self, roster: &Roster, games: u32, seed: &Seed) -> Result<Statistics> {
        simulation::wins(self.rules(), &self.practice(roster)?.start, &roster.seats, games, seed)
    }

    fn practice<'a>(&self, roster: &'a Roster) -> Result<Practice<'a>> {
        let seats = &roster.seats[..self.seats(roster)];
        Ok(Practice {
            rules: self.rules(),
            start: self.start(&Fixture { roster, seats, seed: Practice::seed(), round: 0 })?,
            briefing: &roster.briefing,
            seats: seats.len(),
            turn_time: roster.turn_time_or(self.turn_time(roster)),
            timing: self.timing(roster),
        })
    }

    fn config(&self, fixture: &Fixture<'_>, terms: Terms, venue: Venue) -> Result<GameConfig> {
        let Fixture { roster, seats, seed, .. } = *fixture;
        let (rules, start) = (self.rules(), self.start(fixture)?);
        let mut config =
            GameConfig::new(rules, start, seed, seats.into(), &roster.briefing, terms, venue)?;
        config.timing = self.timing(roster);
        Ok(config)
    }
}
