//! The bot with no plan, against which the others are measured.

use arrayvec::ArrayVec;
use gyoji_core::Seed;

use crate::{Answer, Attitude, Cell, Message, Move, Reinforcement, Seat, Sheet, View, limits};

const STRATEGY: &str = "I draw my orders at random from the legal ones.";
const GREETING: &str = "I play at random. Read nothing into my attacks.";
const REASON: &str = "I play at random, and favour nobody.";

type Cells = ArrayVec<Cell, { Cell::COUNT }>;

/// SplitMix64. Starting a ChaCha stream would cost more than all the rest of a decision.
pub(super) struct BotRng(u64);

impl BotRng {
    /// `seed` is the bots' own, and not the game's.
    pub fn new(seed: &Seed, turn: u32, seat: Seat) -> Self {
        let word = u64::from_le_bytes(*seed.0.first_chunk().expect("a seed has 32 bytes"));
        Self(Self(word ^ (u64::from(turn) << 8 | seat.index() as u64)).word())
    }

    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }

    fn below(&mut self, bound: u32) -> u32 {
        (((self.word() >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// One of all the steps from one of `cells` to a neighbour that `fits`, each as likely.
    fn step(&mut self, cells: &[Cell], fits: impl Fn(&Cell) -> bool) -> Option<(Cell, Cell)> {
        cells.iter().flat_map(|from| from.beside()).find(|to| to.as_ref().is_some_and(&fits))?;
        loop {
            let drawn = self.below(6 * cells.len() as u32) as usize;
            let from = cells[drawn / 6];
            if let Some(to) = from.beside()[drawn % 6].filter(&fits) {
                return Some((from, to));
            }
        }
    }
}

/// Every choice of a cell, a front or a number of troops is uniform among the legal ones.
/// It needs to know only its own cells, with their troops.
pub(super) fn orders(
    land: impl Iterator<Item = (Cell, u32)>,
    budget: u32,
    mut rng: BotRng,
) -> Sheet {
    let (mut cells, mut armed) = (Cells::new(), Cells::new());
    let (mut is_own, mut spare) = ([false; Cell::COUNT], [0; Cell::COUNT]);
    for (cell, troops) in land {
        (is_own[cell.index()], spare[cell.index()]) = (true, troops - 1);
        cells.push(cell);
        if troops > 1 {
            armed.push(cell);
        }
    }

    let mut sheet = Sheet::default();
    let mut unspent = budget;
    for _ in 0..limits::REINFORCEMENTS {
        if unspent == 0 {
            break;
        }
        let (cell, troops) =
            (cells[rng.below(cells.len() as u32) as usize], 1 + rng.below(unspent));
        if spare[cell.index()] == 0 {
            armed.push(cell);
        }
        (unspent, spare[cell.index()]) = (unspent - troops, spare[cell.index()] + troops);
        let (cell, troops) = (cell.into(), troops.into());
        match sheet.reinforce.iter_mut().find(|order| order.cell == cell) {
            Some(order) => order.troops += troops,
            None => sheet.reinforce.push(Reinforcement { cell, troops }),
        }
    }

    let march = |from: Cell, to: Cell, troops: u32| Move {
        from: from.into(),
        to: to.into(),
        troops: troops.into(),
    };
    for _ in 0..rng.below(limits::ATTACKS as u32 + 1) {
        let Some((from, to)) = rng.step(&armed, |to| !is_own[to.index()]) else { break };
        let troops = 1 + rng.below(spare[from.index()]);
        spare[from.index()] -= troops;
        if spare[from.index()] == 0 {
            armed.retain(|cell| *cell != from);
        }
        let attack = march(from, to, troops);
        match sheet.attacks.iter_mut().find(|it| (it.from, it.to) == (attack.from, attack.to)) {
            Some(order) => order.troops += attack.troops,
            None => sheet.attacks.push(attack),
        }
    }

    let step = rng.step(&cells, |to| is_own[to.index()]);
    let fortify = step.map(|(from, to)| march(from, to, rng.below(spare[from.index()] + 1)));
    sheet.fortify = fortify.filter(|order| order.troops > 0);
    sheet
}

pub(super) fn answer(view: &View, seed: &Seed) -> Answer {
    let (sight, seat) = (&view.sight, view.sight.seat);
    let land = sight.cells.iter().map(|own| (own.cell, own.troops));
    let next_seat = (i64::from(seat) + 1) % Seat::COUNT as i64;
    let greeting = || Message { text: GREETING.into(), to: next_seat };
    let attitude = |seat: Seat| Attitude { reason: REASON.into(), score: 0, seat: seat.into() };
    let sheet = Sheet {
        messages: (view.turn == 1).then(greeting).into_iter().collect(),
        attitudes: seat.others().map(attitude).collect(),
        strategy: STRATEGY.into(),
        ..orders(land, sight.budget, BotRng::new(seed, view.turn, seat))
    };
    Answer { sheet, memory: String::new() }
}
