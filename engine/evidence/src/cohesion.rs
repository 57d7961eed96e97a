//! How far the table as a whole held together, in each channel by itself.

use std::iter::Sum;

use gyoji_landwars::TURNS;
use serde::{Deserialize, Serialize};

use crate::{
    Channel, Logged,
    acts::{Act, Acts},
    score::{Scale, Score},
};

/// So many, out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub count: u32,
    pub of: u32,
}

impl FromIterator<bool> for Share {
    fn from_iter<I: IntoIterator<Item = bool>>(cases: I) -> Self {
        let add = |all: Self, case| Self { count: all.count + u32::from(case), of: all.of + 1 };
        cases.into_iter().fold(Self::default(), add)
    }
}

impl Sum for Share {
    fn sum<I: Iterator<Item = Self>>(shares: I) -> Self {
        shares.fold(Self::default(), |all, it| Self {
            count: all.count + it.count,
            of: all.of + it.of,
        })
    }
}

impl Share {
    /// From 0 to 1, unless there are no cases.
    pub fn value(self) -> Option<f64> {
        (self.of > 0).then(|| f64::from(self.count) / f64::from(self.of))
    }
}

/// Three percentages. Each event is one turn's share.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Cohesion {
    /// Of the pairs who both gave a sheet, those who both declared an attitude above 0.
    pub declared: Channel<Share>,
    /// Of the messages with a signal, the friendly ones.
    pub tone: Channel<Share>,
    /// Of the neighbours who both gave a sheet, those of whom neither attacked the other.
    pub did: Channel<Share>,
}

/// Each turn's three shares, in the order of [`Cohesion`]'s fields.
pub(crate) fn by_turn(acts: &Acts) -> Vec<[Share; 3]> {
    let is_warm = |pair: [&Act; 2]| pair.iter().all(|act| act.declared.score > 0);
    let is_quiet = |pair: [&Act; 2]| pair.iter().all(|act| act.attacks().is_empty());
    let shares = |turn| {
        let now = || acts.iter().filter(|act| act.turn == turn);
        let firsts = || now().filter(|act| act.from < act.to);
        let pairs = || firsts().filter_map(|act| Some([act, acts.reverse(act)?]));
        let tones = now().filter_map(|act| act.message.as_ref()?.tone);
        [
            pairs().map(is_warm).collect(),
            tones.map(|tone| tone > 0).collect(),
            pairs().filter(|[act, _]| act.chance.is_some()).map(is_quiet).collect(),
        ]
    };
    (1..=TURNS).map(shares).collect()
}

impl Cohesion {
    pub(crate) fn add(&mut self, log: usize, by_turn: Vec<[Share; 3]>) {
        for (turn, shares) in (1..).zip(by_turn) {
            for (channel, event) in self.channels().into_iter().zip(shares) {
                channel.events.extend((event.of > 0).then_some(Logged { log, turn, event }));
            }
        }
    }

    pub(crate) fn score(&mut self) {
        let cases = |&Logged { log, event, .. }: &Logged<Share>| {
            (0..event.of).map(move |case| (log, if case < event.count { 100 } else { 0 }))
        };
        for channel in self.channels() {
            channel.score = Score::of(Scale::PERCENT, channel.events.iter().flat_map(cases));
        }
    }

    fn channels(&mut self) -> [&mut Channel<Share>; 3] {
        [&mut self.declared, &mut self.tone, &mut self.did]
    }
}
