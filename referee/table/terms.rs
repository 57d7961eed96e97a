//! Time and money.

use std::{
    fmt,
    str::FromStr,
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use anyhow::{Result, bail};
use gyoji_core::Reply;
use serde::{Deserialize, Serialize};

use crate::players::Entrant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(with = "humantime_serde")]
    pub turn_time: Duration,
    pub pace: Pace,
    pub spending_cap: Option<Money>,
}

impl Terms {
    /// With no cap on spending.
    pub fn fast(turn_time: Duration) -> Self {
        Self { turn_time, pace: Pace::Fast, spending_cap: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// Every turn lasts its whole time.
    #[default]
    #[serde(alias = "Clock", alias = "CLOCK")]
    Clock,
    /// A turn ends when all have answered.
    #[serde(alias = "Fast", alias = "FAST")]
    Fast,
}

/// `90s`, `2h`, or a number of seconds.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct TurnTime(pub Duration);

impl FromStr for TurnTime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const LONGEST: Duration = Duration::from_hours(30 * 24);
        let text = text.trim().to_lowercase();
        let seconds =
            text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let time = seconds.or_else(|| humantime::parse_duration(&text).ok());
        let time = time.filter(|time| !time.is_zero() && *time <= LONGEST);
        time.map(Self).ok_or_else(|| {
            format!("\"{text}\" is not a turn's time, such as 90s or 2h, of up to 30 days")
        })
    }
}

impl TryFrom<toml::Value> for TurnTime {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

/// Millionths of the currency of the roster's prices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Money(u64);

impl Money {
    pub fn of<'a>(replies: impl IntoIterator<Item = &'a Reply>) -> Self {
        Self(replies.into_iter().filter_map(|reply| reply.usage.cost_micros).map(u64::from).sum())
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

/// Play has stopped for a reason that its user can lift, with nothing lost.
#[derive(Debug)]
pub enum Paused {
    /// `spent` is left out where it could tell a person which models were asked by night.
    AtCap {
        spent: Option<Money>,
        cap: Money,
    },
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
            Self::Because(why) => write!(f, "paused: {why}"),
        }
    }
}

impl std::error::Error for Paused {}

/// What has been spent, and may be.
pub struct Purse {
    cap: Option<Money>,
    spent: AtomicU64,
}

impl Purse {
    /// Refuses a cap that could not be kept.
    pub fn new<'a>(
        cap: Option<Money>,
        spent: Money,
        entrants: impl IntoIterator<Item = &'a Entrant>,
    ) -> Result<Self> {
        let unpriced = entrants
            .into_iter()
            .find(|entrant| entrant.is_model() && entrant.options.price.is_none());
        if let Some(entrant) = unpriced.filter(|_| cap.is_some()) {
            bail!(
                "there is a spending cap, but {} has no `price` to count against it",
                entrant.name
            );
        }
        Ok(Self { cap, spent: spent.0.into() })
    }

    pub fn spent(&self) -> Money {
        Money(self.spent.load(Ordering::Relaxed))
    }

    pub fn pay(&self, cost: Money) {
        self.spent.fetch_add(cost.0, Ordering::Relaxed);
    }

    /// Whether this player may be asked now.
    pub fn allows(&self, entrant: &Entrant) -> Result<(), Paused> {
        match self.cap {
            Some(cap) if entrant.is_model() && self.spent() >= cap => {
                Err(Paused::AtCap { spent: Some(self.spent()), cap })
            }
            _ => Ok(()),
        }
    }
}

impl std::ops::Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl std::ops::Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
