//! Why a player gave no reply.

use std::{fmt, time::Duration};

/// Each message is fit to show and to log: it never holds a key. Anything that it quotes from
/// a provider follows its first colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Silence {
    /// It was asked, and had not answered by the deadline.
    Late,
    /// Nothing could be reached at its address by the deadline.
    Unreachable(String),
    /// It stayed busy, rate-limited or failing for as long as there was time.
    Failing(String),
    /// Its provider does not accept the key.
    BadKey(String),
    /// Asking again would not help: no such model, a parameter refused, a quota spent.
    Refused(String),
}

impl Silence {
    /// Our own part of a message, which may come from a journal. What a provider said is left out,
    /// since it may repeat the prompt.
    pub fn without_quotation(message: &str) -> String {
        let own = message.split_once(": ").map_or(message, |(own, _)| own);
        let open_brackets = own.matches('(').count().saturating_sub(own.matches(')').count());
        own.to_owned() + &")".repeat(open_brackets)
    }
}

impl fmt::Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Late => f.write_str("no answer came in time"),
            Self::Unreachable(why)
            | Self::Failing(why)
            | Self::BadKey(why)
            | Self::Refused(why) => f.write_str(why),
        }
    }
}

/// A failure after which the player is still waited for.
pub struct Setback {
    pub cause: Silence,
    /// Set if the question will be sent again after this long.
    pub retry_in: Option<Duration>,
}

impl Setback {
    /// "; asking again in 4.0s", or nothing.
    pub fn next_step(&self) -> String {
        self.retry_in.map_or(String::new(), |wait| format!("; asking again in {}", brief(wait)))
    }
}

impl fmt::Display for Setback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.cause, self.next_step())
    }
}

pub(super) fn brief(duration: Duration) -> String {
    match duration.as_secs() {
        0..10 => format!("{:.1}s", duration.as_secs_f64()),
        seconds => humantime::format_duration(Duration::from_secs(seconds)).to_string(),
    }
}
