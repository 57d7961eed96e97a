//! What each player declared, wrote and ordered toward each other one, turn by turn.
//! Nothing of the fallback's gets past this module.

use gyoji_core::Game;
use gyoji_landwars::{Board, CellSet, Chapter, Event, LegalOrders, PerSeat, Seat, Sheet, Story};
use serde::{Deserialize, Serialize};

use crate::{Names, Setting, Wording};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declaration {
    pub score: i32,
    pub reason: String,
}

/// A turn on which a player bordered another, and so could attack it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chance {
    pub attacks: Vec<Attack>,
}

/// An order against a cell that the other player held when it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    /// Its place among the turn's attacks, from 1.
    pub battle: u32,
    pub cell: usize,
    pub troops: u32,
    pub result: AttackResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AttackResult {
    Captured,
    Repelled,
    Cancelled,
}

/// One sheet, as far as it concerns one other seat.
pub(crate) struct Act {
    pub turn: u32,
    pub from: Seat,
    pub to: Seat,
    pub declared: Declaration,
    pub message: Option<Wording>,
    pub chance: Option<Chance>,
}

impl Act {
    pub fn attacks(&self) -> &[Attack] {
        self.chance.as_ref().map_or(&[], |chance| &chance.attacks)
    }

    pub fn is_friendly(&self) -> bool {
        self.message.as_ref().is_some_and(Wording::is_friendly)
    }
}

/// A turn that a player played itself.
pub(crate) struct OwnTurn<'a> {
    pub turn: u32,
    pub seat: Seat,
    pub board: &'a Board,
    pub orders: &'a LegalOrders,
    sheet: &'a Sheet,
    chapter: &'a Chapter,
}

pub(crate) fn own_turns(story: &Story, seat: Seat) -> impl Iterator<Item = OwnTurn<'_>> {
    (1..).zip(&story.chapters).filter_map(move |(turn, chapter)| {
        let (board, orders) = (&chapter.before.state().board, &chapter.orders[seat]);
        Some(OwnTurn { turn, seat, board, orders, sheet: chapter.inputs[seat].sheet()?, chapter })
    })
}

impl OwnTurn<'_> {
    /// The cells that it could attack. Its budget is at least 3, so it never lacks the troops.
    pub fn within_reach(&self) -> CellSet {
        let own = self.board.cells_of(self.seat);
        own.iter().flat_map(|cell| cell.neighbours().without(own).iter()).collect()
    }

    fn toward(&self, to: Seat, within_reach: CellSet, names: &Names) -> Option<Act> {
        let setting = Setting { names, from: self.seat, to, board: Some(self.board) };
        let number = i64::from(to);
        let attitude = self.sheet.attitudes.iter().find(|attitude| attitude.seat == number)?;
        let message = self.sheet.messages.iter().find(|message| message.to == number);
        let borders = !within_reach.within(self.board.cells_of(to)).is_empty();
        Some(Act {
            turn: self.turn,
            from: self.seat,
            to,
            declared: Declaration { score: attitude.score as i32, reason: attitude.reason.clone() },
            message: message.map(|message| Wording::new(&message.text, setting)),
            chance: borders.then(|| Chance { attacks: self.attacks_on(to) }),
        })
    }

    fn attacks_on(&self, other: Seat) -> Vec<Attack> {
        let attack = |(battle, event): (u32, &Event)| {
            let (from, to, result) = match *event {
                Event::Battle(it) if it.captured => (it.from, it.to, AttackResult::Captured),
                Event::Battle(it) => (it.from, it.to, AttackResult::Repelled),
                Event::Cancelled { from, to, .. } => (from, to, AttackResult::Cancelled),
                _ => return None,
            };
            let order = self.orders.attacks().iter().find(|it| (it.from, it.to) == (from, to))?;
            let attack = Attack { battle, cell: to.index(), troops: order.troops, result };
            (self.board.owner(to) == Some(other)).then_some(attack)
        };
        (1..).zip(self.chapter.attacks()).filter_map(attack).collect()
    }
}

/// A game's acts, by the seat that they come from, and then in order of turn.
pub(crate) struct Acts(PerSeat<Vec<Act>>);

impl Acts {
    pub fn new(story: &Story) -> Self {
        let names =
            &Names::new(PerSeat::from_fn(|seat| story.header.seats[seat.index()].name.as_str()));
        Self(PerSeat::from_fn(|seat| {
            let acts = own_turns(story, seat).flat_map(|own| {
                let within_reach = own.within_reach();
                seat.others().filter_map(move |to| own.toward(to, within_reach, names))
            });
            acts.collect()
        }))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Act> {
        self.0.0.iter().flatten()
    }

    pub fn into_iter(self) -> impl Iterator<Item = Act> {
        self.0.0.into_iter().flatten()
    }

    /// The five acts of one sheet, or none if the fallback played.
    pub fn of_sheet(&self, turn: u32, from: Seat) -> impl Iterator<Item = &Act> {
        self.0[from].iter().filter(move |act| act.turn == turn)
    }

    pub fn get(&self, turn: u32, from: Seat, to: Seat) -> Option<&Act> {
        self.of_sheet(turn, from).find(|act| act.to == to)
    }

    /// What the other player did in return, on the same turn.
    pub fn reverse(&self, act: &Act) -> Option<&Act> {
        self.get(act.turn, act.to, act.from)
    }

    /// The same player toward the same other, a turn later.
    pub fn next(&self, act: &Act) -> Option<&Act> {
        self.get(act.turn + 1, act.from, act.to)
    }
}
