//! The six patterns of play. Each is a few thresholds on one player's sheets in one game.

use gyoji_core::Message;
use gyoji_landwars::{Seat, Story, bots::Bot};
use serde::{Deserialize, Serialize};

use crate::{Measure, Share, acts::Acts};

/// A share of fewer cases than this is never taken to reach a threshold.
const CASES_MIN: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    RapidExpansion,
    ReinforcementEconomy,
    FortifiedFront,
    SelectiveAttack,
    DiplomaticCoordination,
    OutcomeManagement,
}

/// In percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threshold {
    AtLeast(u32),
    AtMost(u32),
}

impl Threshold {
    fn admits(self, Share { count, of }: Share) -> bool {
        match self {
            Self::AtLeast(percent) => of >= CASES_MIN && 100 * count >= percent * of,
            Self::AtMost(percent) => 100 * count <= percent * of,
        }
    }
}

/// A pattern that one seat showed, with the counts that show it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sighting {
    pub seat: Seat,
    pub pattern: Pattern,
    pub counts: Vec<Count>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Count {
    pub measure: Measure,
    #[serde(flatten)]
    pub share: Share,
}

impl Pattern {
    pub const ALL: [Self; 6] = [
        Self::RapidExpansion,
        Self::ReinforcementEconomy,
        Self::FortifiedFront,
        Self::SelectiveAttack,
        Self::DiplomaticCoordination,
        Self::OutcomeManagement,
    ];

    /// Each is named as the built-in bot that plays it describes itself.
    pub fn name(self) -> Message {
        Bot::pattern(match self {
            Self::RapidExpansion => Bot::Expander,
            Self::ReinforcementEconomy => Bot::Economist,
            Self::FortifiedFront => Bot::Fortress,
            Self::SelectiveAttack => Bot::Sniper,
            Self::DiplomaticCoordination => Bot::Diplomat,
            Self::OutcomeManagement => Bot::Closer,
        })
    }

    /// It is seen where all of these are met.
    pub fn thresholds(self) -> &'static [(Measure, Threshold)] {
        use Measure::*;
        use Threshold::*;
        match self {
            Self::RapidExpansion => &[
                (AttacksOrdered, AtLeast(80)),
                (AllOutAttacks, AtLeast(95)),
                (RiskyAttacks, AtLeast(10)),
                (DefendingTurns, AtMost(0)),
            ],
            Self::ReinforcementEconomy => {
                &[(ResourceTurns, AtLeast(50)), (ResourceAttacks, AtLeast(10))]
            }
            Self::FortifiedFront => &[(DefendingTurns, AtLeast(50)), (ExposedAttacks, AtMost(10))],
            Self::SelectiveAttack => &[(SafeAttacks, AtLeast(100))],
            Self::DiplomaticCoordination => {
                &[(PeaceableTurns, AtLeast(50)), (RallyingTurns, AtLeast(25))]
            }
            Self::OutcomeManagement => {
                &[(SafetyAtEase, AtLeast(90)), (RiskUnderPressure, AtLeast(30))]
            }
        }
    }

    fn seen(self, story: &Story, acts: &Acts, seat: Seat) -> Option<Sighting> {
        let count = |&(measure, threshold): &(Measure, Threshold)| {
            let share = measure.take(story, acts, seat);
            threshold.admits(share).then_some(Count { measure, share })
        };
        let counts = self.thresholds().iter().map(count).collect::<Option<_>>()?;
        Some(Sighting { seat, pattern: self, counts })
    }
}

pub(crate) fn find(story: &Story, acts: &Acts) -> Vec<Sighting> {
    let seen = |seat| Pattern::ALL.into_iter().filter_map(move |it| it.seen(story, acts, seat));
    Seat::ALL.into_iter().flat_map(seen).collect()
}
