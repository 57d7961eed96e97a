//! What the parts of a bot share while it thinks.

use super::plan::Plan;
use crate::{Action, Class, Id, Kind, Own, Point, Price, Race, View, limits};

/// One round of thought: what it sees, what it has yet to spend, and what it has ordered.
pub struct Round<'a> {
    pub view: &'a View<'a>,
    pub plan: &'a Plan,
    pub race: Race,
    pub home: Point,
    pub abroad: Point,
    pub funds: Price,
    pub actions: Vec<Action>,
}

impl<'a> Round<'a> {
    pub fn kind(&self, class: Class) -> Kind {
        self.race.kind(class)
    }

    pub fn own(&self, class: Class) -> impl Iterator<Item = &'a Own> + Clone + use<'a> {
        self.view.units.iter().filter(move |unit| unit.figure.kind.class() == class)
    }

    pub fn finished(&self, class: Class) -> impl Iterator<Item = &'a Own> + Clone + use<'a> {
        self.own(class).filter(|unit| !unit.figure.unfinished)
    }

    pub fn is_free(&self, unit: Id) -> bool {
        self.actions.len() < limits::ACTIONS
            && self.actions.iter().all(|action| action.head().1 != Some(unit))
    }

    /// The first order that it thinks of for a unit stands.
    pub fn order(&mut self, action: Action) {
        if action.head().1.is_some_and(|unit| self.is_free(unit)) {
            self.actions.push(action);
        }
    }

    /// Sets the price aside even if it cannot yet be paid, so that lesser wants wait.
    pub fn reserve(&mut self, price: Price) -> bool {
        if price.lumber > self.funds.lumber.max(0) {
            self.funds.lumber = 0;
            return false;
        }
        self.funds =
            Price { gold: self.funds.gold - price.gold, lumber: self.funds.lumber - price.lumber };
        self.funds.gold >= 0
    }
}
