//! Finding the candidates for an eliminated seat.

use anyhow::Result;
use futures_util::{StreamExt, stream::FuturesUnordered};
use gyoji_landwars::Seat;

use super::checks::{Check, Checks};
use crate::{
    budget::{Account, Budget},
    play::{Ledger, practice::Practice},
    players::{Entrant, Lobby},
    say::say,
};

pub struct Vacancy<'a> {
    /// The number of the game to come.
    pub game: u32,
    pub seat: Seat,
    /// Those who were not in the last game.
    pub pool: Vec<&'a Entrant>,
}

impl Vacancy<'_> {
    /// The names of those that have passed, in the order that the draw needs.
    pub fn passed(&self, checks: &Checks) -> Vec<String> {
        let latest = self.pool.iter().filter_map(|entrant| checks.latest(self.game, entrant));
        let mut names: Vec<_> =
            latest.filter(|check| check.passed).map(|check| check.entrant.name.clone()).collect();
        names.sort();
        names
    }

    /// Checks those who have not been checked. Those who failed are checked again only while there
    /// can be no draw without them.
    pub async fn check(
        &self,
        checks: &mut Checks,
        ledger: &Ledger,
        lobby: &Lobby,
        practice: &Practice<'_>,
        budget: &Budget,
    ) -> Result<()> {
        let second_chances = self.passed(checks).len() < 2;
        let is_due = |entrant: &&Entrant| {
            checks.latest(self.game, entrant).is_none_or(|check| !check.passed && second_chances)
        };
        let due = Vec::from_iter(self.pool.iter().copied().filter(is_due));
        if due.iter().any(|entrant| entrant.is_model()) {
            budget.check()?;
        }
        let account = Account { budget, book: Some(ledger) };
        let check = async |entrant| {
            (entrant, practice.check(lobby, entrant, self.seat.index(), account).await)
        };
        let mut trials = FuturesUnordered::from_iter(due.into_iter().map(check));
        while let Some((entrant, trial)) = trials.next().await {
            let trial = trial?;
            let standing = if trial.passed { "passes" } else { "fails" };
            say(format!("  Candidate {} {standing}: {}", trial.name, trial.detail));
            let check =
                Check { entrant: entrant.clone(), passed: trial.passed, detail: trial.detail };
            checks.write(ledger, self.game, check)?;
        }
        Ok(())
    }

    /// Why there can be no draw.
    pub fn shortfall(&self, checks: &Checks) -> String {
        let failed = self
            .pool
            .iter()
            .filter_map(|entrant| checks.latest(self.game, entrant))
            .filter(|check| !check.passed);
        let failures: String = failed
            .map(|check| {
                format!(" {} failed: {}.", check.entrant.name, check.detail.trim_end_matches('.'))
            })
            .collect();
        format!(
            "game {} needs two candidates that pass the check and were not in the last game, and has {} of {}.{failures}",
            self.game,
            self.passed(checks).len(),
            self.pool.len(),
        )
    }
}
