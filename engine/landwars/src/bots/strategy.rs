//! A bot's public account of its turn: how the last one went, its aim, and its other business.

use super::{
    Turn,
    speaker::{Facts, Remark, Speaker},
    voice::Topic,
};

pub(super) fn explain(turn: &Turn, aim: Remark, speaker: &mut Speaker) -> String {
    if turn.map.own.is_empty() {
        return speaker.say(Topic::Landless.into());
    }
    if turn.map.fronts.is_empty() {
        return speaker.say(Topic::Unopposed.into());
    }
    let mut text = String::with_capacity(200);
    for remark in [ledger(turn), Some(aim), aside(turn)].into_iter().flatten() {
        speaker.append(remark, &mut text);
    }
    text
}

/// The cells won and lost since the last turn, unless they cancel out.
fn ledger(turn: &Turn) -> Option<Remark> {
    Some(match (turn.news.gained.len(), turn.news.lost.len()) {
        (gained, lost) if gained == lost => return None,
        (gained, 0) => Topic::Grew.with(Facts::of_count(gained)),
        (0, lost) => Topic::Shrank.with(Facts::of_count(lost)),
        (gained, lost) => {
            Topic::Traded.with(Facts { other_count: Some(lost), ..Facts::of_count(gained) })
        }
    })
}

/// A truce that shapes the orders, or else a large movement of troops.
fn aside(turn: &Turn) -> Option<Remark> {
    const NOTABLE_MARCH: u32 = 4;
    let until = |seat| turn.memory.relations[seat].truce_until;
    // A truce is not mentioned on every turn, which would be tedious to read.
    let is_due = |&seat: &_| until(seat) > 0 && u32::from(until(seat)) % 2 == turn.view.turn % 2;
    if let Some(partner) = turn.map.rivals().into_iter().find(is_due) {
        return Some(
            Topic::Peace.with(Facts { seat: Some(partner), ..Facts::of_turn(until(partner)) }),
        );
    }
    let march = turn.plan.fortification().filter(|march| march.troops >= NOTABLE_MARCH)?;
    Some(Topic::March.with(Facts { forces: Some((march.troops, 0)), ..Facts::of_cell(march.to) }))
}
