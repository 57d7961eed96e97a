use clap::Args;

use crate::{
    money::Money,
    roster::Roster,
    terms::{Terms, TurnTime},
};

/// These take the place of what a roster says.
#[derive(Args)]
pub struct Limits {
    /// How long players have for a turn, such as 90s or 2h. Where they answer one by one it is for
    /// each answer, and in lockstep for each tick [default: 10m, or 10s for a program's tick]
    #[arg(long, value_name = "T")]
    turn_time: Option<TurnTime>,
    /// Pause once this much is spent, by the roster's prices
    #[arg(long, value_name = "AMOUNT")]
    spending_cap: Option<Money>,
}

impl Limits {
    /// `terms`, as changed by a roster and then by the command line.
    pub fn amend(&self, terms: Terms, roster: Option<&Roster>) -> Terms {
        let settings = roster.map(|roster| &roster.settings);
        let turn_time =
            self.turn_time.or_else(|| settings?.turn_time).map_or(terms.turn_time, |time| time.0);
        let spending_cap =
            self.spending_cap.or_else(|| settings?.spending_cap).or(terms.spending_cap);
        Terms { turn_time, spending_cap, ..terms }
    }
}
