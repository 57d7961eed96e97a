//! What the editor's parts share.

use gyoji_landwars::{Cell, Sheet};
use gyoji_web_hexes::Names;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::wording;
use crate::{
    choice::{Choice, Tool},
    draft::{Order, Position},
};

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
    pub names: StoredValue<Names>,
    pub position: StoredValue<Position>,
    pub sheet: RwSignal<Sheet>,
    pub tool: RwSignal<Tool>,
    pub source: RwSignal<Option<Cell>>,
    pub news: RwSignal<News>,
}

impl Desk {
    pub fn new(names: Names, position: Position, sheet: RwSignal<Sheet>) -> Self {
        let desk = Self {
            names: StoredValue::new(names),
            position: StoredValue::new(position),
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
        self.position.read_value().choice(
            &self.sheet.read(),
            self.tool.get(),
            self.source.get(),
            cell,
        )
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
