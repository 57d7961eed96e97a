//! Amounts of money, and what a journal or a ledger records of spending them.

use std::{collections::BTreeMap, fmt, iter::Sum, ops, str::FromStr};

use serde::{Deserialize, Serialize};

/// Millionths of the currency of the roster's prices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Money(pub u64);

impl Money {
    pub const ZERO: Self = Self(0);

    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

impl TryFrom<f64> for Money {
    type Error = String;

    fn try_from(amount: f64) -> Result<Self, String> {
        let sound = (0.0..=1e9).contains(&amount).then(|| Self((amount * 1e6).round() as u64));
        sound.ok_or_else(|| format!("{amount} is not an amount of money"))
    }
}

impl From<Money> for f64 {
    fn from(money: Money) -> Self {
        money.0 as f64 / 1e6
    }
}

impl FromStr for Money {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<f64>().map_err(|_| "an amount is a plain number, such as 12.50")?.try_into()
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*}", if self.0 < 1_000_000 { 4 } else { 2 }, f64::from(*self))
    }
}

impl ops::Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl ops::Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// An amount that was spent, and how much of it is only an estimate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spent {
    pub cost: Money,
    #[serde(skip_serializing_if = "Money::is_zero")]
    pub estimated: Money,
}

impl Spent {
    pub fn known(cost: Money) -> Self {
        Self { cost, estimated: Money::ZERO }
    }

    pub fn estimate(cost: Money) -> Self {
        Self { cost, estimated: cost }
    }

    /// "; 1.25 spent so far", for the end of a line. It is empty if nothing is spent.
    pub fn so_far(self) -> String {
        if self.cost.is_zero() { String::new() } else { format!("; {self} spent so far") }
    }
}

impl ops::Add for Spent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cost: self.cost + other.cost, estimated: self.estimated + other.estimated }
    }
}

impl Sum for Spent {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| sum + part)
    }
}

impl fmt::Display for Spent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.estimated {
            Money::ZERO => self.cost.fmt(f),
            estimated => write!(f, "{} ({estimated} of it estimated)", self.cost),
        }
    }
}

/// A line of an account. One that has the `id` of an earlier line takes its place: so a request is
/// charged at an estimate before it is sent, and again at its true cost once that is known.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Charge {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Set if it is for one request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    #[serde(flatten)]
    pub spent: Spent,
}

/// What some charges come to.
#[derive(Clone, Default)]
pub struct Spending {
    pub spent: Spent,
    /// By player, the highest cost that is known of one request.
    pub dearest: BTreeMap<String, Money>,
}

impl Spending {
    pub fn of<'a>(charges: impl IntoIterator<Item = &'a Charge>) -> Self {
        let (mut spending, mut latest) = (Self::default(), BTreeMap::new());
        for charge in charges {
            match &charge.id {
                Some(id) => drop(latest.insert(id, charge)),
                None => spending.add(charge),
            }
        }
        latest.into_values().for_each(|charge| spending.add(charge));
        spending
    }

    /// For a charge that nothing will replace.
    pub fn add(&mut self, Charge { player, spent, .. }: &Charge) {
        self.spent = self.spent + *spent;
        if let Some(player) = player
            && spent.estimated.is_zero()
            && !spent.cost.is_zero()
        {
            let dearest = self.dearest.entry(player.clone()).or_default();
            *dearest = spent.cost.max(*dearest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_true_cost_replaces_its_estimate_and_an_estimate_that_is_left_is_marked() {
        let lines = [
            r#"{"cost":1.0}"#,
            r#"{"id":"a","player":"ash","cost":5.0,"estimated":5.0}"#,
            r#"{"id":"b","player":"ash","cost":4.0,"estimated":4.0}"#,
            r#"{"id":"a","player":"ash","cost":2.0}"#,
            r#"{"cost":1.0}"#,
        ];
        let spending = Spending::of(&lines.map(|line| serde_json::from_str(line).unwrap()));
        assert_eq!(spending.spent.to_string(), "8.00 (4.00 of it estimated)");
        assert_eq!(spending.dearest, [("ash".into(), Money(2_000_000))].into());
    }
}
