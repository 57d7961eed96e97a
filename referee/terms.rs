//! How long players have, and how much may be spent.

use std::{str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};

use crate::money::Money;

pub const USUAL_TURN_TIME: Duration = Duration::from_mins(10);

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

/// How long programs are waited for in real time, beside the time of each tick.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Timing {
    /// For a first answer.
    #[serde(with = "humantime_serde")]
    pub startup: Duration,
    /// For all the others together.
    #[serde(with = "humantime_serde")]
    pub bank: Option<Duration>,
}

impl Default for Timing {
    fn default() -> Self {
        Self { startup: Duration::from_secs(30), bank: None }
    }
}
