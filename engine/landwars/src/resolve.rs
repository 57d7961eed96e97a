//! One turn's resolution: reinforce, attack, fortify.

use arrayvec::ArrayVec;
use gyoji_core::{Key, Stream};

use crate::{Battle, Board, Cancellation, Event, LegalOrders, March, PerSeat, Seat, State, limits};

const ORDER_STREAM: u64 = 0;
const DICE_STREAM: u64 = 1;

/// All that the rules leave to chance in a turn.
pub trait Fortune {
    /// Puts the attacks in the order in which they are resolved.
    fn arrange(&mut self, attacks: &mut [(Seat, March)]);

    /// The attacker's die, then the defender's.
    fn roll(&mut self, seat: Seat, attack: March) -> [u32; 2];
}

/// The order of attacks and the dice that a turn's key gives.
struct KeyedFortune<'a> {
    key: &'a Key,
    dice: Stream,
}

impl Fortune for KeyedFortune<'_> {
    fn arrange(&mut self, attacks: &mut [(Seat, March)]) {
        attacks.sort_unstable_by_key(|&(_, attack)| (attack.from, attack.to));
        self.key.stream(ORDER_STREAM).shuffle(attacks);
    }

    fn roll(&mut self, _: Seat, _: March) -> [u32; 2] {
        [1 + self.dice.below(6), 1 + self.dice.below(6)]
    }
}

impl State {
    /// Resolves orders that are legal on this state.
    pub fn resolve(&mut self, orders: &PerSeat<LegalOrders>, key: &Key) -> Vec<Event> {
        let mut events = Vec::with_capacity(32);
        let mut fortune = KeyedFortune { key, dice: key.stream(DICE_STREAM) };
        self.resolve_by(orders, &mut fortune, |event| events.push(event));
        events
    }

    /// The same under any fortune, and with no allocation. `witness` is told of each event.
    pub fn resolve_by(
        &mut self,
        orders: &PerSeat<LegalOrders>,
        fortune: &mut impl Fortune,
        mut witness: impl FnMut(Event),
    ) {
        let mut happen = |state: &mut Self, event| {
            state.enact(&event);
            witness(event);
        };

        let mut reinforcements = ArrayVec::<_, { Seat::COUNT * limits::REINFORCEMENTS }>::new();
        let mut attacks = ArrayVec::<_, { Seat::COUNT * limits::ATTACKS }>::new();
        for (seat, orders) in orders.iter() {
            for &(cell, troops) in &orders.reinforce {
                let place = reinforcements.iter().filter(|&&(_, other, _)| other < cell).count();
                reinforcements.insert(place, (seat, cell, troops));
            }
            for &order in &orders.attacks {
                attacks.push((seat, order));
            }
        }
        for &(seat, cell, troops) in &reinforcements {
            happen(self, Event::Reinforced { seat, cell, troops });
        }

        fortune.arrange(&mut attacks);
        for &(seat, order) in &attacks {
            happen(self, attack(&self.board, seat, order, fortune));
        }

        for (seat, orders) in orders.iter() {
            if let Some(order) = orders.fortify {
                happen(self, fortify(&self.board, seat, order));
            }
        }
    }
}

/// Earlier battles may have left fewer troops than were ordered.
fn able_to_leave(board: &Board, order: March) -> u32 {
    order.troops.min(board.troops(order.from) - 1)
}

fn attack(board: &Board, seat: Seat, order: March, fortune: &mut impl Fortune) -> Event {
    let March { from, to, .. } = order;
    let troops = able_to_leave(board, order);
    let cancelled = |why| Event::Cancelled { seat, from, to, why };
    if board.owner(from) != Some(seat) {
        cancelled(Cancellation::SourceLost)
    } else if board.owner(to) == Some(seat) {
        cancelled(Cancellation::TargetOwned)
    } else if troops == 0 {
        cancelled(Cancellation::NoTroops)
    } else {
        let rolls = fortune.roll(seat, order);
        let (defender, defenders) = (board.owner(to), board.troops(to));
        let battle = Battle { seat, from, to, troops, defender, defenders, rolls, captured: false };
        let [attack, defence] = battle.sums();
        Event::Battle(Battle { captured: attack > defence, ..battle })
    }
}

fn fortify(board: &Board, seat: Seat, order: March) -> Event {
    let March { from, to, .. } = order;
    let troops = able_to_leave(board, order);
    if board.owner(from) == Some(seat) && board.owner(to) == Some(seat) && troops > 0 {
        Event::Fortified { seat, from, to, troops }
    } else {
        Event::FortifyCancelled { seat, from, to }
    }
}
