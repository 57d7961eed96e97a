//! A bot at the player's end of a connection.

use gyoji_core::{JoinedBot, Seed, canonical};
use serde::Deserialize;

use super::Bot;
use crate::{Cell, CellSet, Front, Seat, Sight, TURNS, View};

/// Far more than any cell can hold, and few enough that a bot's sums cannot overflow.
const TROOPS_MAX: u32 = 1 << 20;

impl Bot {
    pub(crate) fn joined(self, seed: Seed) -> JoinedBot {
        Box::new(move |view| {
            let view = View::deserialize(view).ok().filter(is_possible)?;
            Some(canonical(&self.answer(&view, &seed)))
        })
    }
}

/// Whether a view has all that bots take for granted.
fn is_possible(view: &View) -> bool {
    let Sight { seat, budget, cells, attacks, .. } = &view.sight;
    let own: CellSet = cells.iter().map(|own| own.cell).collect();
    let beside = |from: Cell| from.neighbours().without(own).iter().map(move |to| (from, to));
    let is_foreign = |front: &Front| front.defender != Some(*seat) && front.defenders <= TROOPS_MAX;
    view.turns == TURNS
        && (1..=TURNS).contains(&view.turn)
        && (1..=Seat::COUNT).contains(&(view.ranks.territory as usize))
        && view.battles.iter().all(|past| past.turn < view.turn)
        && *budget <= if cells.is_empty() { 0 } else { TROOPS_MAX }
        && cells.iter().map(|own| own.cell).eq(own.iter())
        && cells.iter().all(|own| (1..=TROOPS_MAX).contains(&own.troops))
        && attacks.iter().map(|front| (front.from, front.to)).eq(own.iter().flat_map(beside))
        && attacks.iter().all(is_foreign)
}
