//! What the editor's parts share, and what choosing a cell does.

use gyoji_landwars::{Board, Cell, Fault, PerSeat, Seat, Sheet};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{
    draft::{Order, Position},
    wording,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Reinforce,
    Attack,
    Fortify,
}

/// What choosing a cell would do.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Write(Order, i64),
    /// Makes it the cell that troops leave from.
    Pick,
    Unpick,
    Refused(Fault),
    Nothing,
}

#[derive(Clone, Default, PartialEq)]
pub enum News {
    #[default]
    None,
    /// Plain to the eye, and so only spoken.
    Done(String),
    Refused(String),
}

#[derive(Clone, Copy)]
pub struct Desk {
    pub names: StoredValue<PerSeat<String>>,
    pub position: StoredValue<Position>,
    pub sheet: RwSignal<Sheet>,
    pub tool: RwSignal<Tool>,
    pub source: RwSignal<Option<Cell>>,
    pub news: RwSignal<News>,
}

impl Desk {
    pub fn new(names: PerSeat<String>, board: Board, seat: Seat, sheet: RwSignal<Sheet>) -> Self {
        let desk = Self {
            names: StoredValue::new(names),
            position: StoredValue::new(Position::new(board, seat)),
            sheet,
            tool: RwSignal::new(Tool::Reinforce),
            source: RwSignal::new(None),
            news: RwSignal::default(),
        };
        desk.take_up_first_tool();
        desk
    }

    /// Reinforcing comes first, for as long as there are troops to place.
    pub fn take_up_first_tool(self) {
        let has_budget = untrack(|| self.budget_left()) > 0;
        self.take_up(if has_budget { Tool::Reinforce } else { Tool::Attack });
    }

    pub fn take_up(self, tool: Tool) {
        self.tool.set(tool);
        self.source.set(None);
        self.news.set(News::None);
    }

    pub fn budget_left(self) -> i64 {
        self.position.read_value().budget_left(&self.sheet.read())
    }

    pub fn choice(self, cell: Cell) -> Choice {
        let (position, sheet) = (self.position.read_value(), self.sheet.read());
        let (source, sight) = (self.source.get(), &position.sight);
        let all_in = |order| match position.most(&sheet, order) {
            Ok(troops) => Choice::Write(order, troops),
            Err(fault) => Choice::Refused(fault),
        };
        match (self.tool.get(), position.is_own(cell)) {
            (Tool::Reinforce, true) => {
                let order = Order::Reinforce(cell);
                let troops = order.troops(&sheet) + 1;
                (position.objection(&sheet, order, troops))
                    .map_or(Choice::Write(order, troops), Choice::Refused)
            }
            (_, true) if source == Some(cell) => Choice::Unpick,
            (Tool::Fortify, true) => match source {
                Some(from) if sight.fortify.contains(&(from, cell)) => {
                    all_in(Order::Fortify(from, cell))
                }
                _ if sight.fortify.iter().any(|&(from, _)| from == cell) => Choice::Pick,
                _ => Choice::Nothing,
            },
            (Tool::Attack, true) if sight.attacks.iter().any(|front| front.from == cell) => {
                Choice::Pick
            }
            (Tool::Attack, false) => (sight.attacks.iter())
                .filter(|front| front.to == cell && source.is_none_or(|from| from == front.from))
                .map(|front| all_in(Order::Attack(front.from, cell)))
                // An attack that is ordered already comes first, or a double tap would order two.
                .max_by_key(|choice| match *choice {
                    Choice::Write(order, troops) => (order.troops(&sheet) > 0, troops),
                    _ => (false, 0),
                })
                .unwrap_or(Choice::Nothing),
            _ => Choice::Nothing,
        }
    }

    pub fn choose(self, cell: Cell) {
        match untrack(|| self.choice(cell)) {
            Choice::Write(order, troops) => {
                self.source.set(None);
                self.write(order, troops);
                if matches!(order, Order::Reinforce(_)) && untrack(|| self.budget_left()) == 0 {
                    self.tool.set(Tool::Attack);
                }
            }
            Choice::Pick => {
                self.source.set(Some(cell));
                self.news.set(News::None);
            }
            Choice::Unpick => self.take_up(self.tool.get_untracked()),
            Choice::Refused(fault) => self.news.set(News::Refused(wording::explain(&fault))),
            Choice::Nothing => {
                self.source.set(None);
                self.news.set(News::Refused(tr!("No such order is open on cell {0}.", cell)));
            }
        }
    }

    /// Fewer troops are always accepted, so that a sheet with faults can be mended.
    pub fn adjust(self, order: Order, by: i64) {
        let sheet = self.sheet.get_untracked();
        let troops = order.troops(&sheet).saturating_add(by);
        let objection = self.position.read_value().objection(&sheet, order, troops);
        match objection.filter(|_| by > 0) {
            Some(fault) => self.news.set(News::Refused(wording::explain(&fault))),
            None => self.write(order, troops),
        }
    }

    pub fn write(self, order: Order, troops: i64) {
        self.sheet.update(|sheet| order.write(sheet, troops));
        self.news.set(News::Done(match troops {
            ..=0 => tr!("Removed: {0}.", wording::title(order)),
            _ => tr!("Ordered: {0}.", wording::in_full(&self.position.read_value(), order, troops)),
        }));
    }
}
