//! The spending cap. A request is on the disk before it is sent, so no crash can hide its cost.

use std::fmt;

use anyhow::Result;
use tokio::sync::watch;

use crate::{
    money::{Charge, Money, Spending, Spent},
    secrets,
};

/// Play has stopped for a reason that its user can lift, with nothing lost.
#[derive(Debug)]
pub enum Paused {
    /// `spent` is left out where it could tell a person which models were asked in secret.
    AtCap {
        spent: Option<Spent>,
        cap: Money,
    },
    /// A person asked to stop.
    Left,
    Because(String),
}

impl fmt::Display for Paused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtCap { spent: None, cap } => {
                write!(f, "paused: the spending cap of {cap} is reached")
            }
            Self::AtCap { spent: Some(spent), cap } => {
                write!(f, "paused: {spent} is spent, and the spending cap is {cap}")
            }
            Self::Left => f.write_str("the player left the game"),
            Self::Because(why) => write!(f, "paused: {why}"),
        }
    }
}

impl std::error::Error for Paused {}

/// Keeps the graver of two reasons to stop: a failure is reported rather than a pause.
pub fn keep_graver(kept: &mut Option<anyhow::Error>, new: anyhow::Error) {
    if kept.as_ref().is_none_or(anyhow::Error::is::<Paused>) {
        *kept = Some(new);
    }
}

/// What has been spent, and may be. All the games of a league or a season share one.
pub struct Budget(watch::Sender<Totals>);

struct Totals {
    cap: Option<Money>,
    spending: Spending,
    /// The estimates of the requests that are under way.
    in_flight: Money,
}

impl Budget {
    pub fn new(cap: Option<Money>, spending: Spending) -> Self {
        Self(watch::Sender::new(Totals { cap, spending, in_flight: Money::ZERO }))
    }

    pub fn set_cap(&self, cap: Option<Money>) {
        self.0.send_modify(|totals| totals.cap = cap);
    }

    pub fn cap(&self) -> Option<Money> {
        self.0.borrow().cap
    }

    pub fn spent(&self) -> Spent {
        self.0.borrow().spending.spent
    }

    /// Fails if no model may be asked any more.
    pub fn check(&self) -> Result<(), Paused> {
        let Totals { cap, spending: Spending { spent, .. }, .. } = *self.0.borrow();
        match cap {
            Some(cap) if spent.cost >= cap => Err(Paused::AtCap { spent: Some(spent), cap }),
            _ => Ok(()),
        }
    }

    /// Gives a pause at the cap the final total, since replies that were under way have added to it.
    pub fn update_pause(&self, mut error: anyhow::Error) -> anyhow::Error {
        if let Some(Paused::AtCap { spent: Some(spent), .. }) = error.downcast_mut() {
            *spent = self.spent();
        }
        error
    }

    /// As [`Self::check`], but first waits for other games' requests if they could reach the cap.
    pub async fn wait_for_room(&self) -> Result<(), Paused> {
        let is_settled = |Totals { cap, spending, in_flight }: &Totals| {
            in_flight.is_zero() || cap.is_none_or(|cap| spending.spent.cost + *in_flight < cap)
        };
        drop(self.0.subscribe().wait_for(is_settled).await);
        self.check()
    }
}

/// Where charges are kept: a game's journal, or the ledger of a league or a season.
pub trait ChargeBook {
    /// Returns once the charge is on the disk.
    fn write(&self, charge: Charge) -> Result<()>;
}

/// A budget, and the book that requests are now charged to.
#[derive(Clone, Copy)]
pub struct Account<'a> {
    pub budget: &'a Budget,
    /// `None` for a command that keeps nothing.
    pub book: Option<&'a dyn ChargeBook>,
}

/// A request that is under way. Unless it is settled, it costs its estimate.
pub struct Payment<'a> {
    account: Account<'a>,
    charge: Charge,
    estimate: Money,
}

impl<'a> Account<'a> {
    /// Comes before each request. `guess` is its estimate until some request of this player's has a
    /// known cost. It is `None` for a player whose requests have no price.
    pub fn begin(self, player: &str, guess: Option<Money>) -> Result<Payment<'a>> {
        let dearest = self.budget.0.borrow().spending.dearest.get(player).copied();
        let estimate = guess.map_or(Money::ZERO, |guess| dearest.unwrap_or(guess));
        let (id, player) = (Some(secrets::token()?[..16].into()), Some(player.into()));
        let charge = Charge { id, player, spent: Spent::estimate(estimate) };
        if !estimate.is_zero() {
            self.write(&charge)?;
        }
        self.budget.0.send_modify(|totals| totals.in_flight = totals.in_flight + estimate);
        Ok(Payment { account: self, charge, estimate })
    }

    fn write(self, charge: &Charge) -> Result<()> {
        self.book.map_or(Ok(()), |book| book.write(charge.clone()))
    }
}

impl Payment<'_> {
    /// `cost` is `None` if it is not known. Gives what the request is charged.
    pub fn settle(mut self, cost: Option<Money>) -> Result<Money> {
        let Some(cost) = cost else { return Ok(self.estimate) };
        self.charge.spent = Spent::known(cost);
        if !(cost + self.estimate).is_zero() {
            self.account.write(&self.charge)?;
        }
        Ok(cost)
    }
}

impl Drop for Payment<'_> {
    fn drop(&mut self) {
        self.account.budget.0.send_modify(|totals| {
            totals.in_flight = totals.in_flight - self.estimate;
            totals.spending.add(&self.charge);
        });
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_request_waits_for_those_that_could_reach_the_cap_and_an_unsettled_one_is_estimated() {
        let budget = Budget::new(Some(Money(10)), Spending::default());
        let begin =
            |guess| Account { budget: &budget, book: None }.begin("ash", Some(Money(guess)));
        let first = begin(10).unwrap();
        assert!(budget.wait_for_room().now_or_never().is_none());
        first.settle(Some(Money(5))).unwrap();
        assert!(budget.wait_for_room().now_or_never().unwrap().is_ok());

        drop(begin(1));
        assert_eq!(budget.spent(), Spent { cost: Money(10), estimated: Money(5) });
        assert!(budget.wait_for_room().now_or_never().unwrap().is_err());
    }
}
