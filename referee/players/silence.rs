//! Why a player gave no reply.

use std::{fmt, time::Duration};

use gyoji_core::Absence;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Silence {
    pub cause: Cause,
    /// They never hold a key. But they may quote a provider, which may repeat a prompt, so a person
    /// who plays is told only the cause.
    pub words: String,
}

/// A number is the status of the provider's response.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It was asked, and had not answered by the deadline.
    Late,
    /// Nothing could be reached at its address by the deadline.
    Unreachable,
    /// A remote player had not connected.
    NotConnected,
    /// It stayed busy, rate-limited or failing for as long as there was time.
    Failing(Option<u16>),
    /// Its provider does not accept the key.
    BadKey,
    QuotaSpent,
    /// The provider does not have the model, or does not let this account use it.
    NoModel,
    /// The provider refuses this request, perhaps for what the game has put in it.
    Refused(Option<u16>),
}

impl Silence {
    pub fn new(cause: Cause, words: impl Into<String>) -> Self {
        Self { cause, words: words.into() }
    }

    pub fn late() -> Self {
        Self::new(Cause::Late, Cause::Late.to_string())
    }

    /// What the referee's operator must do, if that is the only way for the player to answer again.
    pub fn remedy(&self) -> Option<&'static str> {
        match self.cause {
            Cause::BadKey => Some("Mend its key"),
            Cause::QuotaSpent => Some("Add credit, or wait until the quota is renewed"),
            Cause::NoModel => Some(
                "Mend the account or the address. If the model is retired, give the seat another under the same \
                 `name` in a roster: the game is then finished, but not rated",
            ),
            _ => None,
        }
    }

    /// As a log records it.
    pub fn absence(&self) -> Absence {
        if self.cause == Cause::Late { Absence::Missing } else { Absence::Unavailable }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, status) = match *self {
            Self::Late => ("no answer came in time", None),
            Self::Unreachable => ("it cannot be reached", None),
            Self::NotConnected => ("the player was not connected", None),
            Self::Failing(status) => ("its provider is busy or failing", status),
            Self::BadKey => ("its provider does not accept the key", None),
            Self::QuotaSpent => ("its provider's quota is spent", None),
            Self::NoModel => ("its provider refuses every request for the model", None),
            Self::Refused(status) => ("its provider refuses the request", status),
        };
        f.write_str(words)?;
        status.map_or(Ok(()), |status| write!(f, " (HTTP {status})"))
    }
}

impl fmt::Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

/// A failure after which the player is still waited for.
pub struct Setback {
    pub silence: Silence,
    /// Set if the question will be sent again after this long.
    pub retry_in: Option<Duration>,
}

impl fmt::Display for Setback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.silence.fmt(f)?;
        self.retry_in.map_or(Ok(()), |wait| write!(f, "; asking again in {}", brief(wait)))
    }
}

/// "0.4s", "2m 30s"
pub fn brief(duration: Duration) -> String {
    match duration.as_secs() {
        0..10 => format!("{:.1}s", duration.as_secs_f64()),
        seconds => humantime::format_duration(Duration::from_secs(seconds)).to_string(),
    }
}
