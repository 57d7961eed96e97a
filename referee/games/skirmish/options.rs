//! What the command line can set of a match.

use std::{
    fs,
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use gyoji_core::Seed;
use gyoji_skirmish::{Clock, Creeps, Map, Race, Setup, limits};

use crate::{
    files::read_text,
    players::{Entrant, Spec, USUAL_PORT},
    roster::Roster,
    terms::{Timing, TurnTime},
};

/// A model takes seconds, and money, for each tick.
const MODELS_TICK: Duration = Duration::from_secs(5);
/// Someone has to pass an address on.
const REMOTE_STARTUP: Duration = Duration::from_mins(10);

#[derive(Clone, Copy, ValueEnum)]
enum RaceName {
    Human,
    Orc,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum CreepsShown {
    Sight,
    Always,
}

#[derive(Args, Default)]
pub struct Conditions {
    /// ford, quarry, or a map's file [default: ford, or each in turn over many matches]
    #[arg(long, value_name = "MAP")]
    map: Option<String>,
    /// The players' races, in their order [default: human, but a built-in bot draws lots]
    #[arg(long = "race", value_name = "RACE", num_args = 1.., ignore_case = true)]
    races: Vec<RaceName>,
    /// The game time from one view to the next [default: 200ms, or 5s with a model]
    #[arg(long, value_name = "T")]
    tick: Option<TurnTime>,
    /// The game time after which the score decides [default: 20m]
    #[arg(long, value_name = "T")]
    time_limit: Option<TurnTime>,
    /// How many of a slot's actions can count in a game minute [default: no limit]
    #[arg(long, value_name = "N")]
    apm: Option<u32>,
    /// When a slot sees the creeps [default: sight]
    #[arg(long, value_name = "WHEN", ignore_case = true)]
    creeps: Option<CreepsShown>,
}

#[derive(Args, Default)]
pub struct WholeMap {
    /// Lift the fog for the first player, the second, or both. Such a match is never rated
    #[arg(long = "whole-map", value_name = "1|2", num_args = 1..=2, value_parser = clap::value_parser!(u8).range(1..=2))]
    players: Vec<u8>,
}

#[derive(Args, Default)]
pub struct Connections {
    /// Wait for both answers on each tick, so that the speed of a machine changes nothing. A league
    /// always does, and so do two built-in bots
    #[arg(long)]
    lockstep: bool,
    /// How long a player has for its first answer [default: 30s, or 10m with a remote seat]
    #[arg(long, value_name = "T")]
    startup: Option<TurnTime>,
    /// In lockstep, how long a program may be waited for in the whole match [default: no limit]
    #[arg(long, value_name = "T")]
    time_bank: Option<TurnTime>,
    /// Let remote players in from other machines, and mark the match as a friendly one
    #[arg(long)]
    friendly: bool,
    /// Where remote players connect [default: 127.0.0.1:8128, or every address if friendly]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<SocketAddr>,
}

fn has_remote(roster: &Roster) -> bool {
    roster.everyone().any(|seat| seat.player == Spec::Remote)
}

fn milliseconds(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

impl Conditions {
    pub fn maps(&self) -> Result<Vec<Map>> {
        let Some(name) = &self.map else { return Ok(Map::built_in().collect()) };
        if let Some(map) = Map::built_in().find(|map| map.name.eq_ignore_ascii_case(name)) {
            return Ok(vec![map]);
        }
        let names = Vec::from_iter(Map::built_in().map(|map| map.name)).join(", ");
        ensure!(fs::exists(name)?, "a map is {names} or a file, and nothing has the path {name}");
        let map = serde_json::from_str(&read_text(name.as_ref())?);
        Ok(vec![map.with_context(|| format!("{name} is not a map"))?])
    }

    pub fn give_races(&self, roster: &mut Roster) -> Result<()> {
        let players = roster.everyone().count();
        ensure!(self.races.len() <= players, "--race names more races than there are players");
        for (entrant, &race) in roster.everyone_mut().zip(&self.races) {
            entrant.race = Some(Race::ALL[race as usize].name().into());
        }
        Ok(())
    }

    /// In lockstep, with both slots human.
    pub fn setup(&self, map: Map, roster: &Roster) -> Result<Setup> {
        let mut setup = Setup::new(map, Default::default());
        let usual_tick = roster.everyone().any(Entrant::is_model).then_some(MODELS_TICK);
        setup.tick_ms =
            self.tick.map(|tick| tick.0).or(usual_tick).map_or(setup.tick_ms, milliseconds);
        setup.limit_ms = self.time_limit.map_or(setup.limit_ms, |limit| milliseconds(limit.0));
        setup.apm = self.apm;
        if self.creeps == Some(CreepsShown::Always) {
            setup.creeps = Creeps::Always;
        }
        let hint =
            if setup.tick_ms > limits::TICK_MS { ", and a bare number is seconds" } else { "" };
        setup.check().map_err(|fault| anyhow!("{fault}{hint}"))?;
        Ok(setup)
    }

    /// A lot goes by the name, so that a player keeps its race when the starts are swapped.
    pub fn seat(setup: &mut Setup, seats: &[Entrant], seed: &Seed) {
        for (slot, entrant) in setup.slots.iter_mut().zip(seats) {
            let lot =
                || seed.derive(&format!("race of {}", entrant.name)).key(0).stream(0).below(2);
            let drawn = entrant.player.bot().map(|_| Race::ALL[lot() as usize]);
            let chosen =
                Race::ALL.into_iter().find(|race| entrant.race.as_deref() == Some(race.name()));
            slot.race = chosen.or(drawn).unwrap_or_default();
        }
    }
}

impl WholeMap {
    pub fn lift_fog(&self, setup: &mut Setup) {
        self.players
            .iter()
            .for_each(|&player| setup.slots[usize::from(player) - 1].sees_all = true);
    }
}

impl Connections {
    pub fn has_address(&self) -> bool {
        self.friendly || self.listen.is_some()
    }

    fn is_lockstep(&self, roster: &Roster) -> bool {
        self.lockstep || roster.seats.iter().all(|seat| seat.player.bot().is_some())
    }

    /// Checks that one match's players suit these options, and sets where they join it.
    pub fn admit(&self, roster: &mut Roster) -> Result<()> {
        let is_lockstep = self.is_lockstep(roster);
        ensure!(
            is_lockstep || !roster.seats.iter().any(Entrant::is_model),
            "a model is too slow for real time: add --lockstep"
        );
        ensure!(is_lockstep || self.time_bank.is_none(), "--time-bank needs --lockstep");
        ensure!(
            has_remote(roster) || !self.has_address(),
            "--friendly and --listen need a `remote` seat"
        );
        let everywhere = self.friendly.then_some((Ipv4Addr::UNSPECIFIED, USUAL_PORT).into());
        roster.settings.listen = self.listen.or(roster.settings.listen).or(everywhere);
        Ok(())
    }

    /// Sets the clock of one match, and whether it is a friendly one.
    pub fn arrange(&self, setup: &mut Setup, roster: &Roster) {
        let is_open = roster.settings.listen.is_some_and(|at| !at.ip().is_loopback());
        setup.clock = if self.is_lockstep(roster) { Clock::Lockstep } else { Clock::Realtime };
        setup.friendly = self.friendly || (has_remote(roster) && is_open);
    }

    pub fn timing(&self, roster: &Roster) -> Timing {
        let usual = if has_remote(roster) { REMOTE_STARTUP } else { Timing::default().startup };
        Timing {
            startup: self.startup.map_or(usual, |time| time.0),
            bank: self.time_bank.map(|time| time.0),
        }
    }
}
