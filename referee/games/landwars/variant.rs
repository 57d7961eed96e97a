//! A game of Land Wars from a balanced start, with empty memories.

use std::path::Path;

use anyhow::Result;
use gyoji_core::{Digest, Game, Seed, count};
use gyoji_games::{Played, Rules, TurnState, TypedTurns};
use gyoji_landwars::{
    LandWars, Seat, Setup, Start, ViewKind,
    transcript::{ORIGINAL_BRIEFING, Version},
};
use serde_json::{Value, json};

use super::{seating::Seating, simulate};
use crate::{
    money::Spent,
    places::Places,
    play::{GameRun, Presenter},
    players::Spec,
    registry::registry,
    roster::Roster,
    schedule::Schedule,
    simulation::Statistics,
    variant::{Fixture, Variant},
};

#[derive(Default)]
pub struct LandWarsVariant {
    pub referees_bots: bool,
    pub takes_extra_players: bool,
    /// From the command line. It takes the place of the roster's.
    pub view: Option<String>,
}

pub fn view_of(roster: &Roster) -> ViewKind {
    ViewKind::ALL.into_iter().find(|kind| Some(kind.name()) == roster.view).unwrap_or_default()
}

impl Variant for LandWarsVariant {
    fn rules(&self) -> &'static dyn Rules {
        registry().named(LandWars::NAME).expect("it is built in")
    }

    fn places(&self) -> Places {
        let no_people = Some("a person plays Land Wars on the site, or through a remote seat");
        let views = ViewKind::ALL.map(ViewKind::name).into();
        let is_open_ended = self.takes_extra_players;
        Places { no_people, views, is_open_ended, ..Places::of(self.rules().info()) }
    }

    fn roster(&self, file: Option<&Path>, seats: &[Spec]) -> Result<Roster> {
        let places = self.places();
        let mut roster = Roster::at(file, seats, None, &places)?;
        if let Some(name) = &self.view {
            roster.view = places.view_named(name)?;
        }
        Ok(roster)
    }

    fn start(&self, Fixture { roster, .. }: &Fixture<'_>) -> Result<Value> {
        Ok(json!(Start {
            setup: Setup { view: view_of(roster), ..Setup::default() },
            transcript: roster.earlier_edition.map_or(Version::LATEST, |_| Version::Original),
            ..Start::default()
        }))
    }

    fn earlier_briefings(&self) -> &'static [&'static str] {
        &[ORIGINAL_BRIEFING]
    }

    fn referees_bots(&self) -> bool {
        self.referees_bots
    }

    fn presenter(&self, _: &GameRun, _: &Path, _: Option<&[String]>) -> Result<Box<dyn Presenter>> {
        Ok(Box::new(SheetCounter))
    }

    fn schedule(&self, roster: &Roster) -> Result<Box<dyn Schedule>> {
        Ok(Box::new(Seating { players: roster.everyone().count() }))
    }

    fn board(&self, _: &Roster) -> Result<Option<Digest>> {
        Ok(None)
    }

    fn simulate(&self, roster: &Roster, games: u32, seed: &Seed) -> Result<Statistics> {
        simulate::run(&roster.seats, games, seed)
    }
}

/// Says how many seats played a sheet of their own on each turn.
pub struct SheetCounter;

impl Presenter for SheetCounter {
    fn turn_played(&mut self, state: &dyn TurnState, played: &Played, spent: Spent) -> Result<()> {
        let (inputs, ..) = TypedTurns::<LandWars>::played(played);
        let sheets = inputs.0.iter().filter(|input| input.sheet().is_some()).count() as u32;
        let (turn, fallbacks) = (state.turns(), count(Seat::COUNT as u32 - sheets, "fallback"));
        let (sheets, bill) = (count(sheets, "sheet"), spent.so_far());
        self.progress(&format!("  Turn {turn} is played: {sheets}, {fallbacks}{bill}"));
        Ok(())
    }
}
