//! The spending cap. A request is on the disk before it is sent, so no crash can hide its cost.

use std::{collections::BTreeMap, fmt};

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
pub fn prefer_failure_to_pause(kept: &mut Option<anyhow::Error>, new: anyhow::Error) {
    if kept.as_ref().is_none_or(anyhow::Error::is::<Paused>) {
        *kept = Some(new);
    }
}

/// Pauses a league or a season after three such games in a row. A player that has gone away spoils
/// every game, while the others are still paid for.
pub fn check_unqualified(in_a_row: u32) -> Result<(), Paused> {
    match in_a_row {
        ..3 => Ok(()),
        _ => Err(Paused::Because(format!("{in_a_row} games in a row did not qualify"))),
    }
}

/// What has been spent, and may be. All the games of a league or a season share one.
pub struct Budget(watch::Sender<Totals>);

struct Totals {
    cap: Option<Money>,
    spending: Spending,
    /// By player, the estimate of its latest request.
    estimates: BTreeMap<String, Money>,
    /// What is set aside for the questions that games are asking just now.
    reserved: Money,
}

/// Money that is set aside until this is dropped.
pub struct Reservation<'a> {
    budget: &'a Budget,
    amount: Money,
}

impl Budget {
    pub fn new(cap: Option<Money>, spending: Spending) -> Self {
        Self(watch::Sender::new(Totals {
            cap,
            spending,
            estimates: BTreeMap::new(),
            reserved: Money::ZERO,
        }))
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

    /// What one request for each of these players would cost. `None` if one has not been asked yet.
    pub fn expected(&self, players: &[&str]) -> Option<Money> {
        let Totals { spending, estimates, .. } = &*self.0.borrow();
        let of = |&player: &&str| spending.dearest.get(player).or(estimates.get(player));
        players.iter().try_fold(Money::ZERO, |sum, player| Some(sum + *of(player)?))
    }

    /// Comes before a game asks these models. It waits while the other games' questions could reach
    /// the cap, so that only one game can pass it.
    pub async fn reserve(&self, players: &[&str]) -> Reservation<'_> {
        let mut changes = self.0.subscribe();
        loop {
            // A cost that is not known could be any.
            let amount = self.expected(players).or(self.cap()).unwrap_or_default();
            let take = |totals: &mut Totals| {
                let committed = totals.spending.spent.cost + totals.reserved;
                let has_room = amount.is_zero()
                    || totals.reserved.is_zero()
                    || totals.cap.is_none_or(|cap| committed < cap);
                if has_room {
                    totals.reserved = totals.reserved + amount;
                }
                has_room
            };
            if self.0.send_if_modified(take) {
                return Reservation { budget: self, amount };
            }
            changes.changed().await.expect("the budget outlives this call");
        }
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.0.send_modify(|totals| totals.reserved = totals.reserved - self.amount);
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
        self.budget.0.send_modify(|totals| totals.estimates.extend([(player.into(), estimate)]));
        let (id, player) = (Some(secrets::token()?[..16].into()), Some(player.into()));
        let charge = Charge { id, player, spent: Spent::estimate(estimate) };
        if !estimate.is_zero() {
            self.write(&charge)?;
        }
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
        self.account.budget.0.send_modify(|totals| totals.spending.add(&self.charge));
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_game_waits_for_questions_that_could_reach_the_cap_and_an_unsettled_request_is_estimated() {
        let budget = Budget::new(Some(Money(10)), Spending::default());
        let begin =
            |guess| Account { budget: &budget, book: None }.begin("ash", Some(Money(guess)));
        let reserve = |players| budget.reserve(players).now_or_never();
        let of_unknown_cost = reserve(&["ash"]).unwrap();
        assert!(reserve(&["ash"]).is_none() && reserve(&[]).is_some());
        begin(9).unwrap().settle(Some(Money(4))).unwrap();
        drop(of_unknown_cost);

        let held = [reserve(&["ash"]), reserve(&["ash"]), reserve(&["ash"])];
        assert_eq!(held.each_ref().map(Option::is_some), [true, true, false]);
        drop([begin(1), begin(1)]);
        assert_eq!(budget.spent(), Spent { cost: Money(12), estimated: Money(8) });
        assert!(budget.check().is_err());
    }
}
