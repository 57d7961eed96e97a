//! A league at a scenario's table. The deal is never touched: it comes from the game's seed, and
//! then each player is led to a seat that holds the role which it is owed.

use anyhow::{Result, anyhow, ensure};
use gyoji_core::{Digest, Replay, Seed};
use gyoji_scenario::{Mode, Play, Scenario, Setup, deal, transcript::Transcript};

use super::{
    fixture::{Fixture, Slot},
    rotation::{PLAYERS_MAX, casting},
};
use crate::{
    players::{Entrant, Player, Spec},
    roster::Roster,
    scenario::{self, Audience, Sitting, Staging},
    table::{Money, Purse, Terms},
};

pub struct OfScenario {
    pub setup: Setup,
}

impl OfScenario {
    /// Refuses a scenario whose games could not be rated.
    pub fn new(scenario: Scenario) -> Result<Self> {
        let setup = Setup::new(scenario, Mode::Table);
        Play::new(setup.clone(), &Seed::from_text("").key(0)).map_err(|fault| anyhow!(fault))?;
        ensure!(
            gyoji_scenario::results::board(&setup.scenario).is_some(),
            "a league needs fixed sides: goals with different `winners`, and no effect that changes a role"
        );
        Ok(Self { setup })
    }

    pub fn check(roster: &Roster) -> Result<()> {
        ensure!(
            roster.everyone().all(|entrant| entrant.player != Spec::Human),
            "a league has no `human` seats: a person joins a table by `gyoji play --table`"
        );
        ensure!(
            roster.everyone().count() <= PLAYERS_MAX,
            "a scenario's league has at most {PLAYERS_MAX} players"
        );
        Ok(())
    }
}

impl Fixture for OfScenario {
    type Game = Play;
    const ROTATED: &'static str = "Roles";

    fn seats(&self) -> usize {
        self.setup.seats()
    }

    fn board(&self) -> Option<Digest> {
        Some(gyoji_scenario::results::digest(&self.setup.scenario))
    }

    fn seating(&self, Slot { players, game, secret, key }: Slot<'_>) -> Vec<usize> {
        let roles = self.setup.scenario.role_assignment.as_ref().expect("a table has a deal");
        let counts = Vec::from_iter(roles.pool.values().map(|&count| count as usize));
        let mut cast = casting(&counts, players, game, secret.expect("it has a board"));
        let player_for = |role: &str| {
            let place = roles.pool.keys().position(|one| one == role);
            place.and_then(|place| cast[place].pop()).expect("the deal is of the pool")
        };
        deal(roles, key).into_iter().map(player_for).collect()
    }

    fn lineage(&self, briefing: &str) -> Staging {
        Staging::new(self.setup.clone(), briefing)
    }

    fn between_bots(&self, seats: &[Entrant], seed: Seed) -> Result<String> {
        scenario::between_bots(self.setup.clone(), seats, seed)
    }

    async fn greet(
        &self,
        players: &mut [Player],
        briefing: &str,
        terms: Terms,
        purse: &Purse,
    ) -> Result<()> {
        scenario::greet(players, &[], &self.lineage(briefing), terms.turn_time, purse).await
    }

    async fn play(
        sitting: Sitting,
        players: &mut [Player],
        terms: Terms,
        purse: &Purse,
    ) -> Result<String> {
        scenario::play(sitting, players, &mut Audience::default(), terms, purse).await
    }

    fn admits(&self, setup: &Setup) -> bool {
        *setup == self.setup
    }

    fn qualifies(replay: &Replay<Play>) -> bool {
        gyoji_scenario::results::contest(replay).is_ok()
    }

    fn cost(turn: &Transcript) -> Money {
        Money::of(turn.exchanges.iter().flat_map(|exchange| &exchange.reply))
    }
}
