//! Orders, odds and faults in words.

use gyoji_landwars::{Fault, Member};
use gyoji_web_kit::{tr, words::render};

use crate::draft::{Order, Position};

/// Winning rolls out of 36, as the nearest whole percentage.
pub fn percent(odds: u32) -> String {
    format!("{}%", (odds * 100 + 18) / 36)
}

pub fn title(order: Order) -> String {
    match order {
        Order::Reinforce(cell) => tr!("Reinforce cell {0}", cell),
        Order::Attack(from, to) => tr!("Attack cell {1} from {0}", from, to),
        Order::Fortify(from, to) => tr!("Fortify cell {1} from {0}", from, to),
    }
}

pub fn in_full(position: &Position, order: Order, troops: i64) -> String {
    let odds = if let Order::Attack(_, to) = order { position.odds(to, troops) } else { None };
    match odds {
        Some(odds) => tr!("{0} with {1 troop}, {2} to win", title(order), troops, percent(odds)),
        None => tr!("{0} with {1 troop}", title(order), troops),
    }
}

/// The engine's own account of a fault, after the part of the sheet that it concerns.
pub fn explain(fault: &Fault) -> String {
    let flaw = render(&fault.flaw.message());
    match fault.member {
        Member::Reinforce => tr!("Reinforcements: {0}.", flaw),
        Member::Attacks => tr!("Attacks: {0}.", flaw),
        Member::Fortify => tr!("Fortify: {0}.", flaw),
        Member::Messages => tr!("Messages: {0}.", flaw),
        Member::Attitudes => tr!("Attitudes: {0}.", flaw),
        Member::Strategy => tr!("Strategy: {0}.", flaw),
        Member::Memory => tr!("Memory: {0}.", flaw),
    }
}
