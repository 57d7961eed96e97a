//! How a slot has used its ticks, and the checks that every action passes before the rules see it.

use std::collections::{BTreeMap, VecDeque};

use gyoji_core::{Message, message};

use crate::{Action, Answer, Pass, Reason, Receipt, Slot, World, limits, setup::STEP_MS};

const MINUTE: u32 = 60_000 / STEP_MS;

/// One way of wasting a tick or an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lapse {
    Passed(Pass),
    Rejected(&'static str, Reason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub count: u32,
    pub first_tick: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Conduct {
    pub accepted: u32,
    pub lapses: BTreeMap<Lapse, Tally>,
    /// What became of each action of the latest tick.
    pub receipts: Vec<Receipt>,
    pub pass: Option<Pass>,
    surplus: u32,
    /// The step of each action of the last minute that counted against the budget.
    spent: VecDeque<u32>,
}

impl Conduct {
    pub fn passes(&self) -> u32 {
        self.sum(|lapse| matches!(lapse, Lapse::Passed(_)))
    }

    pub fn rejected(&self) -> u32 {
        self.sum(|lapse| matches!(lapse, Lapse::Rejected(..)))
    }

    fn sum(&self, is_meant: impl Fn(&Lapse) -> bool) -> u32 {
        self.lapses
            .iter()
            .filter(|(lapse, _)| is_meant(lapse))
            .fold(0, |sum, (_, tally)| sum.saturating_add(tally.count))
    }

    /// How many actions of its next answer are read.
    pub fn actions_read(&self) -> usize {
        if self.surplus < limits::SURPLUS { limits::ACTIONS_READ } else { limits::ACTIONS }
    }

    /// Whether a referee could have recorded this.
    pub(crate) fn admit(&self, answer: &Answer) -> Result<(), Message> {
        let (read, rest) =
            answer.actions().split_at(answer.actions().len().min(self.actions_read()));
        let is_odd = |action: &Action| match action {
            Action::Malformed { why } => why.chars().count() > limits::EXCUSE,
            Action::Unread { .. } => true,
            _ => false,
        };
        if read.iter().any(is_odd) || !matches!(rest, [] | [Action::Unread { count: 1.. }]) {
            return Err(message!(
                "skirmish.inputs.too_many_actions",
                "a tick records up to {most} actions, and then only how many more came",
                most = self.actions_read()
            ));
        }
        Ok(())
    }

    fn note(&mut self, lapse: Lapse, count: u32, tick: u32) {
        let tally = self.lapses.entry(lapse).or_insert(Tally { count: 0, first_tick: tick });
        tally.count = tally.count.saturating_add(count);
    }

    /// Rejects an action if it is unreadable, is for a unit that is not the slot's, comes after the
    /// first 32, or is followed by another for the same unit.
    fn screen(actions: &[Action], slot: Slot, world: &World) -> Vec<Option<Reason>> {
        let mut counted: Vec<(usize, u32)> = Vec::new();
        let mut reasons = Vec::with_capacity(actions.len());
        for (index, action) in actions.iter().enumerate() {
            reasons.push(match (action, action.head().1) {
                (Action::Unread { .. }, _) => Some(Reason::OverLimit),
                (_, None) => Some(Reason::Malformed),
                (_, Some(id)) if world.unit(id).is_none_or(|unit| unit.owner != slot.into()) => {
                    Some(Reason::NotYours)
                }
                _ if counted.len() == limits::ACTIONS => Some(Reason::OverLimit),
                (_, Some(id)) => {
                    counted.push((index, id));
                    None
                }
            });
        }
        for (at, &(index, id)) in counted.iter().enumerate() {
            if counted[at + 1..].iter().any(|&(_, later)| later == id) {
                reasons[index] = Some(Reason::Superseded);
            }
        }
        reasons
    }

    fn spend(&mut self, step: u32, apm: Option<u32>) -> Option<Reason> {
        let apm = apm? as usize;
        while self.spent.pop_front_if(|spent| *spent + MINUTE <= step).is_some() {}
        if self.spent.len() >= apm {
            return Some(Reason::OverBudget);
        }
        self.spent.push_back(step);
        None
    }

    pub(crate) fn hear(
        &mut self,
        answer: &Answer,
        slot: Slot,
        tick: u32,
        apm: Option<u32>,
        world: &mut World,
    ) {
        let actions = answer.actions();
        self.pass = answer.pass();
        self.receipts.clear();
        self.surplus += actions.len().saturating_sub(limits::ACTIONS) as u32;
        if let Some(pass) = self.pass {
            self.note(Lapse::Passed(pass), 1, tick);
        }
        for (action, reason) in actions.iter().zip(Self::screen(actions, slot, world)) {
            let reason = reason
                .or_else(|| self.spend(world.step, apm))
                .or_else(|| world.command(slot, action).err());
            match reason {
                Some(reason) => {
                    self.note(Lapse::Rejected(action.head().0, reason), action.count(), tick)
                }
                None => self.accepted += 1,
            }
            self.receipts.push(Receipt::new(action, reason));
        }
    }
}
