//! Truces and appeals: what a bot hears, what it agrees to, and how its goodwill moves.
//!
//! An offer made on one turn is answered on the next, and the answer is heard on the one after.
//! The bot that offers holds its fire until then.

use gyoji_core::Stream;

use super::{
    map::Map,
    memory::{Memory, Relation},
    news::{Clashes, News},
    plan::Plan,
    speaker::label,
    voice::{Topic, signal},
};
use crate::{PerSeat, Seat, View};

/// The turns that a truce covers after the one on which it is offered.
const TRUCE_TURNS: u32 = 4;
/// The turns before the same rival is asked again.
const PATIENCE: u32 = 4;
/// The turns between one appeal for help and the next.
const RALLY_INTERVAL: u32 = 3;
/// The most truces and offers at once. More would need more messages than a sheet may hold.
const TRUCES_MAX: usize = 2;
/// A border shorter than this is not worth a truce, nor enough to grow across.
const BORDER_MIN: u32 = 3;
/// Below this goodwill, a rival's offers and appeals are turned down.
const TRUST_MIN: i8 = -55;

/// How a bot deals with others. Chances are in percent.
pub(super) struct Temper {
    /// The chance of offering a truce, on a turn when one would suit.
    pub offers: u32,
    /// The chance of accepting a truce that suits.
    pub accepts: u32,
    /// Whether it asks others to attack its own target.
    pub rallies: bool,
    /// The goodwill that a rival loses with each attack.
    pub resentment: i8,
    /// The chance of remarking on the fighting.
    pub remarks: u32,
}

/// This turn's dealings with one rival, most of them about a truce.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Step {
    #[default]
    Nothing,
    Offering {
        until: u32,
    },
    Accepting,
    Declining,
    Renouncing,
    Rallying {
        foe: Seat,
    },
    WasAccepted,
    WasDeclined,
    WasIgnored,
    WasBroken,
    /// It ran its course, with no breach seen.
    WasKept,
}

#[derive(Default)]
pub(super) struct Talks {
    pub steps: PerSeat<Step>,
    /// What each rival said to the bot, if it was a phrase that the bots know.
    pub heard: PerSeat<Option<Topic>>,
    /// Who asked for help, and against whom.
    pub appeal: Option<(Seat, Seat)>,
    /// The rivals that the bot has promised not to attack this turn.
    pub spared: PerSeat<bool>,
}

impl Talks {
    /// Hears the others, and settles what the bot promises before it gives orders.
    pub fn open(
        view: &View,
        map: &Map,
        news: &News,
        temper: &Temper,
        memory: &mut Memory,
        random: &mut Stream,
    ) -> Self {
        let mut talks = Self::default();
        let mut offers = PerSeat::<Option<u32>>::default();
        for rival in map.rivals() {
            let said = view.messages.iter().find(|said| (said.from, said.to) == (rival, map.seat));
            if let Some((topic, rest)) = said.and_then(|said| signal(&said.text)) {
                let rallied_on = u32::from(memory.relations[rival].rallied_on);
                let was_asked = rallied_on > 0 && rallied_on + 2 == view.turn;
                talks.heard[rival] = Some(topic).filter(|&topic| topic != Topic::Join || was_asked);
                match topic {
                    Topic::Offer => offers[rival] = last_turn_offered(view, rest),
                    Topic::Rally => {
                        talks.appeal =
                            talks.appeal.or(seat_named(view, rest, rival).map(|foe| (rival, foe)));
                    }
                    _ => {}
                }
            }
            let relation = &mut memory.relations[rival];
            weigh(view, relation, &news.clashes[rival], temper);
            talks.steps[rival] = review(view, relation, talks.heard[rival], &news.clashes[rival]);
            talks.spared[rival] = relation.truce_until > 0 || awaits_answer(view, relation);
        }
        for rival in map.rivals() {
            let (Some(until), relation) = (offers[rival], &mut memory.relations[rival]) else {
                continue;
            };
            let suits = talks.can_spare(map, rival) && trusts(relation);
            let is_willing = talks.spared[rival] || suits && random.below(100) < temper.accepts;
            if is_willing && until <= view.turn + TRUCE_TURNS {
                relation.truce_until = relation.truce_until.max(until as u8);
                relation.warm(15);
                (talks.steps[rival], talks.spared[rival]) = (Step::Accepting, true);
            } else if talks.steps[rival] != Step::WasBroken {
                talks.steps[rival] = Step::Declining;
            }
        }
        if random.below(100) < temper.offers {
            talks.offer(view, map, memory, random);
        }
        talks
    }

    /// Ends each truce that the orders break, and seeks help with the attacks.
    pub fn close(&mut self, view: &View, plan: &Plan, temper: &Temper, memory: &mut Memory) {
        for rival in view.sight.seat.others() {
            if self.spared[rival] && plan.attack_on(rival).is_some() {
                let relation = &mut memory.relations[rival];
                (relation.truce_until, relation.wronged_on) = (0, view.turn as u8);
                (self.steps[rival], self.spared[rival]) = (Step::Renouncing, false);
            }
        }
        if temper.rallies {
            self.rally(view, plan, memory);
        }
    }

    /// Appeals against the least liked seat under attack, to the seat that started beyond it.
    fn rally(&mut self, view: &View, plan: &Plan, memory: &mut Memory) {
        let latest = memory.relations.0.iter().map(|relation| u32::from(relation.rallied_on)).max();
        let due = latest.filter(|&turn| turn > 0).map_or(2, |turn| turn + RALLY_INTERVAL);
        if !(due..view.turns).contains(&view.turn) {
            return;
        }
        let is_free = |ally: Seat| {
            let is_idle = self.steps[ally] == Step::Nothing && self.heard[ally].is_none();
            is_idle && plan.attack_on(ally).is_none() && trusts(&memory.relations[ally])
        };
        let [next, after_next, opposite, before_last, last] = plan.map().rivals();
        let choice = [
            (next, after_next),
            (last, before_last),
            (after_next, opposite),
            (before_last, opposite),
        ]
        .into_iter()
        .filter(|&(foe, ally)| plan.attack_on(foe).is_some() && is_free(ally))
        .min_by_key(|&(foe, _)| memory.relations[foe].goodwill);
        if let Some((foe, ally)) = choice {
            memory.relations[ally].rallied_on = view.turn as u8;
            self.steps[ally] = Step::Rallying { foe };
        }
    }

    /// The seat against which the bot is willing to help.
    pub fn common_foe(&self, memory: &Memory) -> Option<Seat> {
        self.appeal.filter(|&(asker, _)| trusts(&memory.relations[asker])).map(|(_, foe)| foe)
    }

    /// Whether a truce with `rival` would quiet one border and leave another to grow across.
    fn can_spare(&self, map: &Map, rival: Seat) -> bool {
        let is_open = |seat: Seat| !self.spared[seat] && map.borders[seat].len() >= BORDER_MIN;
        let truces = self.spared.0.iter().filter(|&&spared| spared).count();
        truces < TRUCES_MAX && is_open(rival) && rival.others().any(is_open)
    }

    /// Offers a truce to the neighbour with the most troops on the border.
    fn offer(&mut self, view: &View, map: &Map, memory: &mut Memory, random: &mut Stream) {
        // The answer must be heard while there is still a turn to use it.
        if view.turn + 2 > view.turns {
            return;
        }
        let is_ripe = |&rival: &Seat| {
            let (relation, step) = (&memory.relations[rival], self.steps[rival]);
            let asked_lately =
                relation.offered_on > 0 && view.turn < u32::from(relation.offered_on) + PATIENCE;
            let is_free = matches!(step, Step::Nothing | Step::WasKept);
            is_free && !asked_lately && trusts(relation) && self.can_spare(map, rival)
        };
        let mut rivals = map.rivals();
        random.shuffle(&mut rivals);
        let strength =
            |&rival: &Seat| map.borders[rival].iter().map(|cell| map.troops(cell)).sum::<u32>();
        if let Some(rival) = rivals.into_iter().filter(is_ripe).max_by_key(strength) {
            memory.relations[rival].offered_on = view.turn as u8;
            self.steps[rival] = Step::Offering { until: truce_end(view, view.turn) };
            self.spared[rival] = true;
        }
    }
}

fn trusts(relation: &Relation) -> bool {
    relation.goodwill >= TRUST_MIN && relation.betrayed_on == 0 && relation.wronged_on == 0
}

fn truce_end(view: &View, offered_on: u32) -> u32 {
    (offered_on + TRUCE_TURNS).min(view.turns)
}

fn awaits_answer(view: &View, relation: &Relation) -> bool {
    relation.offered_on > 0 && u32::from(relation.offered_on) + 1 == view.turn
}

/// Attacks cost goodwill, and quiet turns let it drift back toward none.
fn weigh(view: &View, relation: &mut Relation, clashes: &Clashes, temper: &Temper) {
    if clashes.struck.is_none() {
        relation.goodwill -= relation.goodwill / 4;
        return;
    }
    relation.raided_on = view.turn.saturating_sub(1) as u8;
    relation.goodwill = relation.goodwill.min(0);
    relation.warm(-temper.resentment - 4 * clashes.taken.len().min(3) as i8);
}

/// Brings the truce with one rival up to date.
fn review(view: &View, relation: &mut Relation, heard: Option<Topic>, clashes: &Clashes) -> Step {
    let offered_on = u32::from(relation.offered_on);
    let mut step = Step::Nothing;
    if offered_on > 0 && offered_on + 2 == view.turn && relation.truce_until == 0 {
        step = match heard {
            Some(Topic::Accept) => Step::WasAccepted,
            Some(Topic::Decline) => Step::WasDeclined,
            _ if relation.betrayed_on > 0 || relation.wronged_on > 0 => Step::Nothing,
            _ => Step::WasIgnored,
        };
        if step == Step::WasAccepted {
            relation.truce_until = truce_end(view, offered_on) as u8;
        }
    }
    if relation.truce_until > 0 {
        if clashes.struck.is_some() || heard == Some(Topic::Renounce) {
            (relation.truce_until, relation.betrayed_on) = (0, view.turn.saturating_sub(1) as u8);
            step = Step::WasBroken;
        } else if view.turn > relation.truce_until.into() {
            relation.truce_until = 0;
            step = Step::WasKept;
        }
    }
    relation.warm(match step {
        Step::WasAccepted => 20,
        Step::WasKept => 35,
        Step::WasDeclined | Step::WasIgnored => -10,
        Step::WasBroken => -60,
        _ if heard == Some(Topic::Join) && clashes.struck.is_none() => 20,
        _ => 0,
    });
    step
}

/// The turn with which `text` starts, if a truce could run through it.
fn last_turn_offered(view: &View, text: &str) -> Option<u32> {
    let digits = text.split(|character: char| !character.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|until| (view.turn..=view.turns).contains(until))
}

/// The third seat whose label, and a full stop, start `text`.
fn seat_named(view: &View, text: &str, speaker: Seat) -> Option<Seat> {
    let is_named = |&seat: &Seat| {
        text.strip_prefix(label(view, seat)).is_some_and(|rest| rest.starts_with(". "))
    };
    speaker.others().filter(|&seat| seat != view.sight.seat).find(is_named)
}
