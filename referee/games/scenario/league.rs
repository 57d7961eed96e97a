//! A league at a scenario's table. The deal is never touched: it comes from the game's seed, and
//! then each player is led to a seat that holds the role which it is owed.

use anyhow::{Context, Result, ensure};
use gyoji_core::Seed;
use gyoji_scenario::{Setup, deal, model::RoleAssignment, results};

use super::rotation::{PLAYERS_MAX, casting};
use crate::schedule::Schedule;

pub struct Casting {
    roles: RoleAssignment,
    players: usize,
}

impl Casting {
    /// Refuses a scenario whose games could not be rated.
    pub fn new(setup: &Setup, players: usize) -> Result<Self> {
        let roles = results::board(setup).and(setup.scenario.role_assignment.clone()).context(
            "a league needs fixed sides: goals with different `winners`, and no effect that changes a role",
        )?;
        ensure!(players <= PLAYERS_MAX, "a scenario's league has at most {PLAYERS_MAX} players");
        Ok(Self { roles, players })
    }
}

impl Schedule for Casting {
    fn round(&self) -> u32 {
        self.players as u32
    }

    fn fairness(&self) -> &'static str {
        "Roles are shared out evenly"
    }

    fn secret(&self, seed: Seed) -> Seed {
        seed.derive("rotation")
    }

    fn seating(&self, game: usize, seed: &Seed, secret: Option<&Seed>) -> Vec<usize> {
        let pool = &self.roles.pool;
        let counts = Vec::from_iter(pool.values().map(|&count| count as usize));
        let mut cast = casting(&counts, self.players, game, secret.expect("it has a board"));
        let player_for = |role: &str| {
            let place = pool.keys().position(|one| one == role);
            place.and_then(|place| cast[place].pop()).expect("the deal is of the pool")
        };
        deal(&self.roles, &seed.key(0)).into_iter().map(player_for).collect()
    }
}
