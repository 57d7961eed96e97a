//! The six patterns of play. A player shows one where its sheets stand apart from the rest of its game.

use gyoji_core::Message;
use gyoji_landwars::{PerSeat, Seat, Story, TURNS, bots::Bot};
use serde::{Deserialize, Serialize};

use crate::{
    Measure, Share,
    acts::{Acts, own_turns},
    rarity,
};

/// A player stands apart if chance alone would give as much at most once in so many games,
pub const ONE_IN: u32 = 20;
/// and if the odds of its share are at least so many times the others'. Turns are not independent,
/// so the first test alone would pass many small differences.
pub const ODDS_RATIO: u32 = 3;
/// Fewer sheets than this make no habit.
const HABIT_SHEETS_MIN: u32 = 6;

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

/// A pattern that one seat showed, with the counts that show it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sighting {
    pub seat: Seat,
    pub pattern: Pattern,
    pub counts: Vec<Count>,
    /// Chance alone would set it so far apart once in so many games. It is `None` for a habit of
    /// diplomacy that does not set it apart.
    pub one_in: Option<u32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Count {
    pub measure: Measure,
    #[serde(flatten)]
    pub share: Share,
    /// The same count for the other five players together.
    pub others: Share,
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

    /// What is counted for it.
    pub fn measures(self) -> &'static [Measure] {
        use Measure::*;
        match self {
            Self::RapidExpansion => &[AttacksOrdered, AllOutAttacks, ForwardTurns],
            Self::ReinforcementEconomy => &[ResourceTurns, ResourceAttacks],
            Self::FortifiedFront => &[DefendingTurns, ShelteredAttacks],
            Self::SelectiveAttack => &[SafeAttacks],
            Self::DiplomaticCoordination => &[PeaceableTurns, RallyingTurns],
            Self::OutcomeManagement => &[RiskUnderPressure, RiskAtEase],
        }
    }

    fn seen(self, tables: &[Table], seat: Seat) -> Option<Sighting> {
        let count = |(&measure, table): (&Measure, &Table)| {
            let total = |seat: Seat| table[seat].into_iter().sum::<Share>();
            Count { measure, share: total(seat), others: seat.others().map(total).sum() }
        };
        let counts = Vec::from_iter(self.measures().iter().zip(tables).map(count));
        let one_in = match (self, &counts[..]) {
            (Self::OutcomeManagement, &[pressed, at_ease]) => {
                change_under_pressure(pressed, at_ease)
            }
            _ => lead_over_others(&counts, tables, seat),
        };
        // The board pushes every player toward the same orders, but nothing makes one talk.
        let is_usual =
            |it: &Count| it.share.of >= HABIT_SHEETS_MIN && 2 * it.share.count > it.share.of;
        let is_habit = self == Self::DiplomaticCoordination && counts.iter().all(is_usual);
        (one_in.is_some() || is_habit).then_some(Sighting { seat, pattern: self, counts, one_in })
    }
}

fn lead_over_others(counts: &[Count], tables: &[Table], seat: Seat) -> Option<u32> {
    let (own, others) =
        (counts.iter().map(|it| it.share).sum(), counts.iter().map(|it| it.others).sum());
    if counts.iter().any(|it| it.share.value() < it.others.value()) || !is_far_above(own, others) {
        return None;
    }
    let sheet = |turn: usize, seat| tables.iter().map(|table| table[seat][turn]).sum();
    let turns = (0..TURNS as usize).map(|turn| PerSeat::from_fn(|seat| sheet(turn, seat)));
    Some(rarity::among_sheets(turns, seat)).filter(|&one_in| one_in >= ONE_IN)
}

/// Its risks under pressure are held against the whole table's at ease, since it may never have been at
/// ease itself. A player that also takes more risks than the table when at ease is merely bold.
fn change_under_pressure(pressed: Count, at_ease: Count) -> Option<u32> {
    let usual: Share = [at_ease.share, at_ease.others].into_iter().sum();
    if at_ease.share.value() > usual.value() || !is_far_above(pressed.share, usual) {
        return None;
    }
    Some(rarity::of_split(pressed.share, usual)).filter(|&one_in| one_in >= ONE_IN)
}

fn is_far_above(own: Share, others: Share) -> bool {
    own.count * (others.of - others.count) >= ODDS_RATIO * others.count * (own.of - own.count)
}

/// One measure's share in each sheet. A sheet that the fallback played has no cases.
type Table = PerSeat<[Share; TURNS as usize]>;

pub(crate) fn find(story: &Story, acts: &Acts) -> Vec<Sighting> {
    let table = |measure: &Measure| {
        PerSeat::from_fn(|seat| {
            let mut shares = [Share::default(); TURNS as usize];
            own_turns(story, seat)
                .for_each(|own| shares[own.turn as usize - 1] = measure.take(&own, acts));
            shares
        })
    };
    let mut sightings = Vec::new();
    for pattern in Pattern::ALL {
        let tables = Vec::from_iter(pattern.measures().iter().map(table));
        sightings.extend(Seat::ALL.into_iter().filter_map(|seat| pattern.seen(&tables, seat)));
    }
    sightings.sort_by_key(|sighting| sighting.seat);
    sightings
}
