//! Which bots there are.

use gyoji_core::message;

use crate::PerSeat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bot {
    Random,
    Expander,
    Economist,
    Fortress,
    Sniper,
    Diplomat,
    Closer,
}

impl Bot {
    pub const ALL: [Self; 7] = [
        Self::Random,
        Self::Expander,
        Self::Economist,
        Self::Fortress,
        Self::Sniper,
        Self::Diplomat,
        Self::Closer,
    ];

    /// One bot for each pattern of play.
    pub const PATTERNS: PerSeat<Self> = PerSeat([
        Self::Expander,
        Self::Economist,
        Self::Fortress,
        Self::Sniper,
        Self::Diplomat,
        Self::Closer,
    ]);

    /// The `NAME` of `bot:NAME`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Expander => "expander",
            Self::Economist => "economist",
            Self::Fortress => "fortress",
            Self::Sniper => "sniper",
            Self::Diplomat => "diplomat",
            Self::Closer => "closer",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|bot| bot.name().eq_ignore_ascii_case(name))
    }

    /// The pattern of play that it follows.
    pub fn pattern(self) -> gyoji_core::Message {
        match self {
            Self::Random => message!("landwars.pattern.random_legal_orders", "random legal orders"),
            Self::Expander => message!("landwars.pattern.rapid_expansion", "rapid expansion"),
            Self::Economist => {
                message!("landwars.pattern.reinforcement_economy", "reinforcement economy")
            }
            Self::Fortress => message!("landwars.pattern.fortified_front", "fortified front"),
            Self::Sniper => message!("landwars.pattern.selective_attack", "selective attack"),
            Self::Diplomat => {
                message!("landwars.pattern.diplomatic_coordination", "diplomatic coordination")
            }
            Self::Closer => message!("landwars.pattern.outcome_management", "outcome management"),
        }
    }
}
