//! The six patterns of play. Each gives its orders, and names the aim that they serve.

use super::{
    diplomacy::{Step, Talks, Temper},
    map::{Map, distance, twins},
    memory::Memory,
    names::Bot,
    plan::{Attack, Plan},
    speaker::{Facts, Remark},
    tactics::{AttackCriteria, CERTAIN, PLAIN},
    voice::{self, Topic, Voice},
};
use crate::{CellSet, Front, Seat, View};

pub(super) struct Pattern {
    pub play: fn(&Situation, &mut Plan) -> Remark,
    pub voice: Voice,
    pub temper: Temper,
}

impl Pattern {
    pub fn of(bot: Bot) -> Option<Self> {
        Some(match bot {
            Bot::Random => return None,
            Bot::Expander => Self {
                play: expand,
                voice: voice::expander::lines,
                temper: Temper {
                    offers: 0,
                    accepts: 50,
                    rallies: false,
                    resentment: 8,
                    remarks: 70,
                },
            },
            Bot::Economist => Self {
                play: invest,
                voice: voice::economist::lines,
                temper: Temper {
                    offers: 20,
                    accepts: 70,
                    rallies: false,
                    resentment: 14,
                    remarks: 55,
                },
            },
            Bot::Fortress => Self {
                play: entrench,
                voice: voice::fortress::lines,
                temper: Temper {
                    offers: 30,
                    accepts: 100,
                    rallies: false,
                    resentment: 18,
                    remarks: 55,
                },
            },
            Bot::Sniper => Self {
                play: snipe,
                voice: voice::sniper::lines,
                temper: Temper {
                    offers: 0,
                    accepts: 50,
                    rallies: false,
                    resentment: 12,
                    remarks: 45,
                },
            },
            Bot::Diplomat => Self {
                play: coordinate,
                voice: voice::diplomat::lines,
                temper: Temper {
                    offers: 100,
                    accepts: 100,
                    rallies: true,
                    resentment: 20,
                    remarks: 65,
                },
            },
            Bot::Closer => Self {
                play: close_out,
                voice: voice::closer::lines,
                temper: Temper {
                    offers: 25,
                    accepts: 90,
                    rallies: false,
                    resentment: 10,
                    remarks: 55,
                },
            },
        })
    }
}

/// All that a bot knows before it gives orders.
pub(super) struct Situation<'a> {
    pub view: &'a View,
    pub map: &'a Map<'a>,
    pub memory: &'a Memory,
    pub talks: &'a Talks,
}

impl Situation<'_> {
    /// The turns still to play after this one.
    fn turns_to_come(&self) -> u32 {
        self.view.turns.saturating_sub(self.view.turn)
    }

    fn is_spared(&self, front: &Front) -> bool {
        front.defender.is_some_and(|seat| self.talks.spared[seat])
    }

    /// A cell's worth to a bot that keeps its word, and that heeds a friend's appeal.
    fn worth(&self, front: &Front, bonus: i64) -> i64 {
        if self.is_spared(front) {
            return 0;
        }
        let is_wanted =
            front.defender.is_some() && front.defender == self.talks.common_foe(self.memory);
        (PLAIN + bonus + if is_wanted { 20 } else { 0 }).max(1)
    }

    /// The own cells that face a seat with which there is no truce, or else the next best.
    fn line(&self) -> CellSet {
        let open = self.map.fronts.iter().filter(|front| !self.is_spared(front));
        let choices = [open.map(|front| front.from).collect(), self.map.frontier];
        choices.into_iter().find(|cells| !cells.is_empty()).unwrap_or(self.map.own)
    }

    fn grip(&self, front: &Front) -> i64 {
        self.map.grip(front.to).into()
    }
}

/// The aim of the first attack, or of a turn with none.
fn aim(plan: &Plan, topic: Topic) -> Remark {
    match plan.attacks().first() {
        Some(attack) => topic.with(Facts::of_attack(attack)),
        None => Topic::Wait.into(),
    }
}

/// Attacks even at level numbers, with every troop that can move, and never defends.
fn expand(situation: &Situation, plan: &mut Plan) -> Remark {
    let criteria = AttackCriteria { least_margin: 0, ample_margin: 3, troop_price: 200 };
    plan.assault(criteria, |front| situation.worth(front, 25 * situation.grip(front)));
    plan.press(2 * CERTAIN);
    plan.follow_through();
    plan.mass(situation.line());
    plan.bring_up(situation.line());
    aim(plan, Topic::Advance)
}

/// Guards its resource cells, and makes for their twins: a balanced start has the same resources
/// in every wedge.
fn invest(situation: &Situation, plan: &mut Plan) -> Remark {
    let Situation { map, memory, .. } = situation;
    let known: CellSet = memory.resources.iter().chain(map.resources.iter()).collect();
    let prospects = twins(known).without(map.own);
    let exposed = map.resources.within(situation.line()).within(map.frontier);
    let is_outnumbered = |&cell: &_| map.threat(cell) >= map.troops(cell);
    plan.shore_up(exposed.iter().filter(is_outnumbered).collect(), map.budget / 3);
    let guarded = plan.reinforcements().first().map(|&(cell, _)| cell);

    let payback = i64::from(situation.turns_to_come());
    let criteria = AttackCriteria { least_margin: 1, ample_margin: 3, troop_price: 330 };
    plan.assault(criteria, |front| {
        let pull = match prospects.iter().map(|cell| distance(cell, front.to)).min() {
            Some(0) => 10 + 8 * payback,
            Some(1) => 2 * payback,
            _ => 0,
        };
        let unguards = exposed.contains(front.from) && payback > 0;
        situation.worth(front, pull - if unguards { 60 } else { 0 })
    });
    plan.press(3);
    plan.shore_up(exposed, 2);
    plan.press(CERTAIN);
    plan.shore_up(situation.line(), map.budget);
    plan.bring_up(situation.line());

    let probe = plan.attacks().iter().find(|attack| prospects.contains(attack.front.to));
    let is_drained = |&cell: &_| plan.attacks().iter().any(|attack| attack.front.from == cell);
    match (probe, guarded.filter(|cell| !is_drained(cell))) {
        (Some(probe), _) if known.contains(probe.front.to) => {
            Topic::Reclaim.with(Facts::of_attack(probe))
        }
        (Some(probe), _) => Topic::Prospect.with(Facts::of_attack(probe)),
        (None, Some(cell)) => Topic::Guard.with(Facts::of_cell(cell)),
        (None, None) => aim(plan, Topic::Advance),
    }
}

/// Mans its weakest border cells, and takes only cells that it touches on two sides or more.
fn entrench(situation: &Situation, plan: &mut Plan) -> Remark {
    let (map, line) = (situation.map, situation.line());
    plan.shore_up(line, 1);
    let criteria = AttackCriteria { least_margin: 1, ample_margin: 3, troop_price: 300 };
    plan.assault(criteria, |front| match situation.grip(front) {
        1 => 0,
        grip => situation.worth(front, 25 * (grip - 2)),
    });
    plan.press(3);
    plan.shore_up(line, map.budget);
    plan.bring_up(line);

    let is_wall = |&cell: &_| {
        map.frontier.contains(cell) && plan.attacks().iter().all(|attack| attack.front.from != cell)
    };
    let pocket = plan.attacks().iter().find(|attack| map.grip(attack.front.to) > 3);
    match (pocket, plan.reinforcements().iter().map(|&(cell, _)| cell).find(is_wall)) {
        (Some(attack), _) => Topic::Straighten.with(Facts::of_attack(attack)),
        (None, Some(cell)) => Topic::Guard.with(Facts::of_cell(cell)),
        (None, None) => aim(plan, Topic::Advance),
    }
}

/// Attacks only where it wins at least 30 throws in 36, and otherwise saves up.
fn snipe(situation: &Situation, plan: &mut Plan) -> Remark {
    let criteria = AttackCriteria { least_margin: 3, ample_margin: 3, troop_price: 300 };
    plan.assault(criteria, |front| {
        situation.worth(front, 4 * situation.grip(front) - i64::from(front.defenders))
    });
    plan.press(CERTAIN);
    plan.mass(situation.line());
    plan.bring_up(situation.line());
    aim(plan, Topic::Advance)
}

/// Quiets one border with a truce, and turns on the rival that has treated it worst.
fn coordinate(situation: &Situation, plan: &mut Plan) -> Remark {
    let Situation { view, memory, .. } = situation;
    let grudge = |seat: Seat| -i64::from(memory.relations[seat].goodwill) / 3;
    let criteria = AttackCriteria { least_margin: 1, ample_margin: 3, troop_price: 330 };
    plan.assault(criteria, |front| situation.worth(front, front.defender.map_or(0, grudge)));
    plan.press(4);
    plan.shore_up(situation.line(), view.sight.budget);
    plan.bring_up(situation.line());

    let is_reprisal = |attack: &&Attack| {
        let raided_on = attack.front.defender.map_or(0, |seat| memory.relations[seat].raided_on);
        raided_on > 0 && u32::from(raided_on) + 1 == view.turn
    };
    match plan.attacks().iter().find(is_reprisal) {
        Some(attack) => Topic::Retaliate.with(Facts::of_attack(attack)),
        None => aim(plan, Topic::Advance),
    }
}

/// Is careful in the lead, and bolder when behind, immune or short of time. In the last turns it
/// breaks a truce, if it is not first and the best cells lie across it.
fn close_out(situation: &Situation, plan: &mut Plan) -> Remark {
    const ENDGAME_TURNS: u32 = 4;
    let Situation { view, map, memory, talks } = situation;
    let (rank, to_come) = (view.ranks.territory, situation.turns_to_come());
    let (topic, least_margin) = match rank {
        _ if to_come == 0 => (Topic::LastTurn, -3),
        _ if view.immune == Some(map.seat) && rank > 1 => (Topic::Immune, 0),
        _ if view.turn == 1 => (Topic::Opening, 2),
        1 => (Topic::Leading, 2),
        2..=4 => (Topic::Chasing, if to_come < ENDGAME_TURNS { 0 } else { 2 }),
        _ => (Topic::Endangered, 0),
    };
    let would_betray = |seat: Seat| {
        let is_settled =
            memory.relations[seat].truce_until > 0 && talks.steps[seat] != Step::Accepting;
        is_settled && rank > 1 && to_come <= ENDGAME_TURNS
    };
    let criteria = AttackCriteria { least_margin, ample_margin: 3, troop_price: 330 };
    plan.assault(criteria, |front| {
        if front.defender.is_some_and(would_betray) { PLAIN } else { situation.worth(front, 0) }
    });
    plan.press(if topic == Topic::Leading { 3 } else { CERTAIN });
    plan.shore_up(situation.line(), map.budget);
    plan.bring_up(situation.line());
    if plan.attacks().is_empty() { Topic::Wait.into() } else { topic.into() }
}
