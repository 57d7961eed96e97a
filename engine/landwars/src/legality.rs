//! Whether a sheet is legal. Every fault is listed, so that one more try can mend them all.

use arrayvec::ArrayVec;

use crate::{Board, Cell, CellSet, Fault, Flaw, Member, Move, PerSeat, Seat, Sheet, limits};

/// How many items of a list are examined, however long it is.
const ITEMS_EXAMINED_MAX: usize = 32;

/// Orders that are legal on the board against which they were checked.
/// Only validation and the fallback make them, and resolution takes nothing else.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LegalOrders {
    pub(crate) reinforce: ArrayVec<(Cell, u32), { limits::REINFORCEMENTS }>,
    pub(crate) attacks: ArrayVec<March, { limits::ATTACKS }>,
    pub(crate) fortify: Option<March>,
}

/// Troops ordered from one cell to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct March {
    pub from: Cell,
    pub to: Cell,
    pub troops: u32,
}

impl LegalOrders {
    pub fn reinforce(&self) -> &[(Cell, u32)] {
        &self.reinforce
    }

    pub fn attacks(&self) -> &[March] {
        &self.attacks
    }

    pub fn fortify(&self) -> Option<March> {
        self.fortify
    }
}

impl Sheet {
    /// The orders of a legal sheet, or all of its faults.
    pub fn validate(&self, board: &Board, seat: Seat) -> Result<LegalOrders, Vec<Fault>> {
        let mut validator = Validator::new(board, seat);
        let orders = validator.orders(self);
        validator.words(self);
        validator.conclude(orders)
    }

    /// The same, but for the sheet's words, which move no troop and are not read.
    pub fn validate_orders(&self, board: &Board, seat: Seat) -> Result<LegalOrders, Vec<Fault>> {
        let mut validator = Validator::new(board, seat);
        let orders = validator.orders(self);
        validator.conclude(orders)
    }
}

/// The fault of a memory that is too long.
pub(crate) fn check_memory(memory: &str) -> Option<Fault> {
    too_long(memory, limits::MEMORY).map(|flaw| Fault { member: Member::Memory, index: None, flaw })
}

fn too_long(text: &str, most: usize) -> Option<Flaw> {
    // Most texts have so few bytes that their characters need no counting.
    if text.len() <= most {
        return None;
    }
    let found = text.chars().count();
    (found > most).then_some(Flaw::TextTooLong { found: found as u32, most: most as u32 })
}

/// Collects faults, noting for each the part of the sheet then under review.
struct Validator<'a> {
    board: &'a Board,
    seat: Seat,
    member: Member,
    index: Option<u32>,
    faults: Vec<Fault>,
}

impl<'a> Validator<'a> {
    fn new(board: &'a Board, seat: Seat) -> Self {
        Self { board, seat, member: Member::Reinforce, index: None, faults: Vec::new() }
    }

    fn conclude(self, orders: LegalOrders) -> Result<LegalOrders, Vec<Fault>> {
        if self.faults.is_empty() { Ok(orders) } else { Err(self.faults) }
    }

    fn report(&mut self, flaw: Flaw) {
        self.faults.push(Fault { member: self.member, index: self.index, flaw });
    }

    fn each<T>(
        &mut self,
        member: Member,
        items: &[T],
        most: usize,
        mut check: impl FnMut(&mut Self, &T),
    ) {
        self.member = member;
        if items.len() > most {
            self.report(Flaw::TooMany { found: items.len() as u32, most: most as u32 });
        }
        for (index, item) in (0..).zip(examined(items)) {
            self.index = Some(index);
            check(self, item);
        }
        self.index = None;
    }

    /// The orders that this returns may be used only if it reported no fault.
    fn orders(&mut self, sheet: &Sheet) -> LegalOrders {
        let mut orders = LegalOrders::default();
        let mut reinforced = CellSet::default();
        self.each(
            Member::Reinforce,
            &sheet.reinforce,
            limits::REINFORCEMENTS,
            |validator, order| {
                let (cell, troops) =
                    (validator.own_cell(order.cell), validator.troops(order.troops));
                if let Some(cell) = cell {
                    if !reinforced.insert(cell) {
                        validator.report(Flaw::RepeatedCell { cell: order.cell });
                    }
                    orders.reinforce.try_push((cell, troops)).ok();
                }
            },
        );
        let placed = total(examined(&sheet.reinforce).map(|order| order.troops));
        let budget = self.board.budget(self.seat);
        if placed > budget.into() {
            self.report(Flaw::OverBudget { placed, budget });
        }

        self.each(Member::Attacks, &sheet.attacks, limits::ATTACKS, |validator, order| {
            let earlier = &sheet.attacks[..validator.index.unwrap_or_default() as usize];
            if earlier.iter().any(|other| (other.from, other.to) == (order.from, order.to)) {
                validator.report(Flaw::RepeatedAttack { from: order.from, to: order.to });
            }
            if let Some(attack) = validator.march(order, false) {
                orders.attacks.try_push(attack).ok();
            }
        });
        self.member = Member::Fortify;
        orders.fortify = sheet.fortify.and_then(|order| self.march(&order, true));
        self.garrisons(sheet);
        orders
    }

    /// Every cell keeps one troop.
    fn garrisons(&mut self, sheet: &Sheet) {
        let moves = || examined(&sheet.attacks).chain(&sheet.fortify);
        let sources: CellSet = moves().filter_map(|order| Cell::new(order.from)).collect();
        for source in sources.within(self.board.cells_of(self.seat)).iter() {
            let cell = i64::from(source);
            let added = examined(&sheet.reinforce)
                .filter(|order| order.cell == cell)
                .map(|order| order.troops);
            let available = total(added.chain([self.board.troops(source).into()])) - 1;
            let leaving =
                total(moves().filter(|order| order.from == cell).map(|order| order.troops));
            if leaving > available {
                let attacks = examined(&sheet.attacks).any(|order| order.from == cell);
                self.member = if attacks { Member::Attacks } else { Member::Fortify };
                self.report(Flaw::Overdrawn { cell, leaving, available });
            }
        }
    }

    fn march(&mut self, order: &Move, to_own: bool) -> Option<March> {
        let from = self.own_cell(order.from);
        let to = if to_own { self.own_cell(order.to) } else { self.cell(order.to) };
        if !to_own && to.is_some_and(|to| self.board.owner(to) == Some(self.seat)) {
            self.report(Flaw::AlreadyOwn { cell: order.to });
        }
        if from.zip(to).is_some_and(|(from, to)| !from.neighbours().contains(to)) {
            self.report(Flaw::NotAdjacent { from: order.from, to: order.to });
        }
        let troops = self.troops(order.troops);
        Some(March { from: from?, to: to?, troops })
    }

    fn cell(&mut self, number: i64) -> Option<Cell> {
        let cell = Cell::new(number);
        if cell.is_none() {
            self.report(Flaw::NoSuchCell { cell: number });
        }
        cell
    }

    /// The cell is returned even if it is another's, so that its other faults are found too.
    fn own_cell(&mut self, number: i64) -> Option<Cell> {
        let cell = self.cell(number)?;
        if self.board.owner(cell) != Some(self.seat) {
            self.report(Flaw::NotOwn { cell: number });
        }
        Some(cell)
    }

    /// A count beyond 32 bits is over the budget or overdraws its cell, and is reported as that.
    fn troops(&mut self, troops: i64) -> u32 {
        if troops < 1 {
            self.report(Flaw::TooFewTroops { troops });
        }
        troops.try_into().unwrap_or_default()
    }

    fn words(&mut self, sheet: &Sheet) {
        let mut addressed = PerSeat::default();
        self.each(Member::Messages, &sheet.messages, limits::MESSAGES, |validator, message| {
            validator.other_seat(message.to, &mut addressed);
            validator.text(&message.text, limits::MESSAGE);
        });
        let mut judged = PerSeat::default();
        self.each(Member::Attitudes, &sheet.attitudes, Seat::COUNT - 1, |validator, attitude| {
            validator.other_seat(attitude.seat, &mut judged);
            if !(-limits::SCORE..=limits::SCORE).contains(&attitude.score) {
                validator.report(Flaw::ScoreOutOfRange { score: attitude.score });
            }
            validator.text(&attitude.reason, limits::REASON);
        });
        for other in self.seat.others().filter(|&other| !judged[other]) {
            self.report(Flaw::MissingSeat { seat: other.into() });
        }
        self.member = Member::Strategy;
        self.text(&sheet.strategy, limits::STRATEGY);
    }

    fn other_seat(&mut self, number: i64, named: &mut PerSeat<bool>) {
        match Seat::new(number).filter(|&seat| seat != self.seat) {
            None => self.report(Flaw::NotAnotherSeat { seat: number }),
            Some(seat) if named[seat] => self.report(Flaw::RepeatedSeat { seat: number }),
            Some(seat) => named[seat] = true,
        }
    }

    fn text(&mut self, text: &str, most: usize) {
        if let Some(flaw) = too_long(text, most).or(text.is_empty().then_some(Flaw::EmptyText)) {
            self.report(flaw);
        }
    }
}

fn examined<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().take(ITEMS_EXAMINED_MAX)
}

/// A negative count is a fault of its own, and must not hide another.
fn total(troops: impl Iterator<Item = i64>) -> i64 {
    troops.map(|troops| troops.max(0)).fold(0, i64::saturating_add)
}
