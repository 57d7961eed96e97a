//! The things that are counted in a player's sheets to tell its pattern of play.

use gyoji_landwars::{Cell, March, Seat, TURNS, limits};
use serde::{Deserialize, Serialize};

use crate::{
    Share,
    acts::{Act, Acts, OwnTurn},
};

/// With so many troops more than the defenders, an attack wins 30 throws in 36.
const SAFE_MARGIN: u32 = 3;
const ENDGAME_TURNS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    AttacksOrdered,
    AllOutAttacks,
    SafeAttacks,
    ShelteredAttacks,
    ResourceAttacks,
    ResourceTurns,
    DefendingTurns,
    ForwardTurns,
    PeaceableTurns,
    RallyingTurns,
    RiskAtEase,
    RiskUnderPressure,
}

impl Measure {
    /// What its share counts, to follow "3 of 12".
    pub fn describe(self) -> &'static str {
        match self {
            Self::AttacksOrdered => "possible attacks were ordered",
            Self::AllOutAttacks => "attacks left only one troop behind",
            Self::SafeAttacks => "attacks were not risky",
            Self::ShelteredAttacks => "attacks were on a cell that touched two or more of its own",
            Self::ResourceAttacks => "attacks were on a resource cell",
            Self::ResourceTurns => "sheets reinforced a resource cell",
            Self::DefendingTurns => "sheets reinforced a border cell without attacking from it",
            Self::ForwardTurns => "sheets reinforced no border cell but to attack from it",
            Self::PeaceableTurns => "sheets had friendly words for a player, and no attack on it",
            Self::RallyingTurns => "sheets attacked a player, and named it to another",
            Self::RiskAtEase => "attacks were risky, when not under pressure",
            Self::RiskUnderPressure => "attacks were risky, under pressure",
        }
    }

    /// Its share in one sheet.
    pub(crate) fn take(self, own: &OwnTurn, acts: &Acts) -> Share {
        let (attacks, sheet) = (own.orders.attacks(), || acts.of_sheet(own.turn, own.seat));
        let of_attacks = |test: &dyn Fn(&March) -> bool| attacks.iter().map(test).collect();
        // A player with no land gives no orders, and that is no choice of its own.
        let has_border = !own.within_reach().is_empty();
        let of_sheet = |is_so: bool| Share::from_iter(has_border.then_some(is_so));
        match self {
            Self::AttacksOrdered if has_border => {
                (0..limits::ATTACKS).map(|nth| nth < attacks.len()).collect()
            }
            Self::AllOutAttacks => of_attacks(&|it| own.left_on(it.from) == 1),
            Self::SafeAttacks => of_attacks(&|it| !own.is_risky(it)),
            Self::ShelteredAttacks => of_attacks(&|it| own.cells_beside(it.to) > 1),
            Self::ResourceAttacks => of_attacks(&|it| own.board.is_resource(it.to)),
            Self::ResourceTurns => of_sheet(own.reinforces(|it| own.board.is_resource(it))),
            Self::DefendingTurns => of_sheet(own.reinforces(|it| own.is_standing_guard(it))),
            Self::ForwardTurns => of_sheet(!own.reinforces(|it| own.is_standing_guard(it))),
            Self::PeaceableTurns => {
                of_sheet(sheet().any(|act| act.is_friendly() && act.attacks().is_empty()))
            }
            Self::RallyingTurns => {
                let mut targets = sheet().filter(|act| !act.attacks().is_empty());
                of_sheet(targets.any(|target| sheet().any(|act| names_third(act, target.to))))
            }
            Self::RiskAtEase if !own.is_under_pressure() => of_attacks(&|it| own.is_risky(it)),
            Self::RiskUnderPressure if own.is_under_pressure() => {
                of_attacks(&|it| own.is_risky(it))
            }
            Self::AttacksOrdered | Self::RiskAtEase | Self::RiskUnderPressure => Share::default(),
        }
    }
}

impl OwnTurn<'_> {
    fn is_risky(&self, attack: &March) -> bool {
        attack.troops < self.board.troops(attack.to) + SAFE_MARGIN
    }

    /// In the last two places by cells, or behind the leader as the game ends.
    fn is_under_pressure(&self) -> bool {
        let cells = |seat| self.board.cells_of(seat).len();
        let ahead = self.seat.others().filter(|&other| cells(other) > cells(self.seat)).count();
        ahead >= Seat::COUNT - 2 || (ahead > 0 && self.turn > TURNS - ENDGAME_TURNS)
    }

    fn reinforces(&self, test: impl Fn(Cell) -> bool) -> bool {
        self.orders.reinforce().iter().any(|&(cell, _)| test(cell))
    }

    fn cells_beside(&self, cell: Cell) -> u32 {
        cell.neighbours().within(self.board.cells_of(self.seat)).len()
    }

    fn is_standing_guard(&self, cell: Cell) -> bool {
        self.cells_beside(cell) < cell.neighbours().len()
            && self.orders.attacks().iter().all(|attack| attack.from != cell)
    }

    /// The troops that the sheet's attacks leave on a cell.
    fn left_on(&self, cell: Cell) -> u32 {
        let added = self.orders.reinforce().iter().filter(|it| it.0 == cell).map(|it| it.1);
        let sent = self.orders.attacks().iter().filter(|it| it.from == cell).map(|it| it.troops);
        self.board.troops(cell) + added.sum::<u32>() - sent.sum::<u32>()
    }
}

/// Whether a message to one seat names another.
fn names_third(act: &Act, third: Seat) -> bool {
    act.to != third && act.message.as_ref().is_some_and(|message| message.names(third))
}
