//! How a script's league is seated and dealt.

use anyhow::{Result, anyhow};
use gyoji_core::Seed;
use gyoji_games::Aborted;
use gyoji_script::{Failure, RANDOM_BOT, ScriptGame};

use super::variant::ScriptVariant;
use crate::{
    players::Spec,
    roster::Roster,
    schedule::{Dealing, Schedule, Tables},
    variant::Variant,
};

/// So many seeds are tried before `setup` is taken never to work.
const TRIAL_SEEDS: u32 = 16;

impl ScriptVariant {
    /// The script's own bots take the empty seats first, since to beat random play says little.
    pub fn with_opponents(&self, named: &[Spec]) -> Vec<Spec> {
        let own = self.bots().into_iter().filter(|name| name != RANDOM_BOT).map(Spec::Bot);
        let unnamed = own.filter(|bot| !named.contains(bot));
        let least = self.places().stand_ins.len();
        // With nobody named, one seat is left to `bot:random`, as a mark to measure the others by.
        let room = least.saturating_sub(named.len().max(usize::from(least > 1)));
        named.iter().cloned().chain(unnamed.take(room)).collect()
    }

    pub fn league_schedule(&self, roster: &Roster) -> Result<Box<dyn Schedule>> {
        let seats = self.seats(roster);
        let can_remember = roster.everyone().any(|entrant| entrant.player == Spec::Remote);
        let dealing = match seats > 1 && self.is_dealt(seats)? {
            false => Dealing::NoDeal,
            true if can_remember => Dealing::Apart,
            true => Dealing::FromEachSeat,
        };
        Ok(Box::new(Tables::new(roster.everyone().count(), seats, dealing)))
    }

    /// Nothing in `setup` can depend on the seed before its first draw, so one seed speaks for all.
    /// But it may throw for some, and those say nothing.
    fn is_dealt(&self, seats: usize) -> Result<bool> {
        let start = |number: u32| self.start_on(&Seed::from_text(&format!("deal {number}")), seats);
        let later = |failure| (1..TRIAL_SEEDS).find_map(|number| start(number).ok()).ok_or(failure);
        Ok(start(0).or_else(later).map_err(|it| anyhow!(it.message()))?.is_dealt())
    }

    pub fn failure_to_start(&self, seed: &Seed, seats: usize) -> Option<Aborted> {
        let report = self.start_on(seed, seats).err()?.message().into();
        Some(Aborted { report, log: String::new() })
    }

    fn start_on(&self, seed: &Seed, seats: usize) -> Result<ScriptGame, Failure> {
        ScriptGame::new(&self.setup, seats, &seed.key(0))
    }
}
