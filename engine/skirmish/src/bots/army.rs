//! A bot's soldiers: they muster, defend, hunt creeps, attack and fall back.

use gyoji_core::Stream;

use super::round::Round;
use crate::{Action, Class, Figure, Order, Own, Point, Spell};

/// An enemy this near one of its buildings is at its gates.
const GATES: i32 = 1100;
/// Those this near each other are in the same fight.
const FRAY: i32 = 1400;
/// A soldier this near its goal has arrived.
const CAMP: i32 = 500;
const FOOD_NEARLY_FULL: i32 = 92;

#[derive(Default)]
pub struct Army {
    /// Where it is marching, if it is.
    campaign: Option<Point>,
    waves: i32,
    /// It runs for home until this game millisecond.
    flees_until: u32,
    last_pressed: Option<u32>,
    /// The most that it has lately seen of the enemy's army. It fades.
    dread: i32,
}

/// A unit's price, scaled by its health. A tower counts for more than it costs.
fn strength(figure: &Figure) -> i32 {
    let price = figure.kind.stats().price.total();
    let whole = match figure.kind.class() {
        Class::Melee | Class::Ranged => price,
        Class::Hero => price + 60 * figure.level.unwrap_or(1),
        Class::Tower if !figure.unfinished => 2 * price,
        _ => 0,
    };
    whole * (figure.hp + figure.hp_max) / (2 * figure.hp_max)
}

fn centre(points: impl Iterator<Item = Point> + Clone) -> Point {
    points.clone().fold(Point::default(), |sum, point| sum + point).scaled(1, points.count() as i32)
}

impl Army {
    pub fn is_pressed(&self, game_ms: u32) -> bool {
        self.last_pressed.is_some_and(|then| game_ms < then + 20_000)
    }

    pub fn run(&mut self, round: &mut Round<'_>, rng: &mut Stream) {
        let (view, plan) = (round.view, *round.plan);
        let soldiers =
            Vec::from_iter(view.units.iter().filter(|unit| unit.figure.kind.is_soldier()));
        let might: i32 = soldiers.iter().map(|soldier| strength(&soldier.figure)).sum();
        self.dread = (self.dread - self.dread / 100 - 1)
            .max(view.visible_enemies.iter().map(strength).sum());
        if plan.is_skilled {
            soldiers.iter().for_each(|soldier| use_skill(round, soldier));
        }
        let buildings =
            view.units.iter().map(|unit| &unit.figure).filter(|figure| figure.kind.is_building());
        let intruders = view
            .visible_enemies
            .iter()
            .filter(|enemy| buildings.clone().any(|own| own.at().is_within(GATES, enemy.at())));
        let threat: i32 = intruders.clone().map(strength).sum();
        let intruder = intruders.min_by_key(|enemy| enemy.at().distance(round.home));
        if let Some(intruder) = intruder.filter(|_| self.campaign.is_none() || 4 * threat > might) {
            (self.last_pressed, self.campaign) = (Some(view.game_ms), None);
            return send(round, &soldiers, intruder.at());
        }
        let muster = round.home
            + (round.abroad - round.home).capped(if plan.towers > 1 { 450 } else { 900 });
        if view.game_ms < self.flees_until {
            let strays = soldiers.iter().filter(|it| {
                !matches!(it.order, Order::Move { .. }) && !it.figure.at().is_within(FRAY, muster)
            });
            return strays.for_each(|soldier| {
                round.order(Action::Move {
                    unit: soldier.figure.id,
                    x: muster.x,
                    y: muster.y,
                    queue: None,
                })
            });
        }
        let wave = plan.wave + self.waves * plan.wave_growth;
        // Having just beaten off an attack, or seeing that the enemy is weak, it strikes sooner.
        let sees_a_chance =
            plan.is_skilled && might > 1200 && self.dread > 0 && might > 2 * self.dread + 400;
        let is_ready = (might >= wave && (!plan.is_skilled || might > self.dread))
            || sees_a_chance
            || view.res.food[0] >= FOOD_NEARLY_FULL;
        if self.campaign.is_none() && is_ready {
            (self.campaign, self.waves) = (Some(round.abroad), self.waves + 1);
        }
        match self.campaign {
            Some(goal) => self.attack(round, &soldiers, goal, rng),
            None => send(round, &soldiers, prey(round, might).unwrap_or(muster)),
        }
    }

    fn attack(&mut self, round: &mut Round<'_>, soldiers: &[&Own], goal: Point, rng: &mut Stream) {
        let view = round.view;
        let Some(van) =
            soldiers.iter().map(|soldier| soldier.figure.at()).min_by_key(|at| at.distance(goal))
        else {
            return self.campaign = None;
        };
        let front = soldiers
            .iter()
            .map(|soldier| &soldier.figure)
            .filter(|figure| figure.at().is_within(FRAY, van));
        let (heart, ours) =
            (centre(front.clone().map(Figure::at)), front.map(strength).sum::<i32>());
        let theirs: i32 = view
            .visible_enemies
            .iter()
            .filter(|enemy| enemy.at().is_within(FRAY, van))
            .map(strength)
            .sum();
        let might: i32 = soldiers.iter().map(|soldier| strength(&soldier.figure)).sum();
        let is_losing =
            round.plan.is_skilled && 4 * theirs > 5 * ours && view.res.food[0] < FOOD_NEARLY_FULL;
        if is_losing || 4 * might < round.plan.wave.min(2000) {
            (self.campaign, self.flees_until) =
                (None, if is_losing { view.game_ms + 8000 } else { 0 });
            return;
        }
        let known =
            view.known_buildings.iter().map(|known| known.at()).min_by_key(|at| at.distance(heart));
        let goal = known.unwrap_or_else(|| {
            // Nothing is known to stand, so it searches round the mines.
            let around = rng.choose(&view.mines).map_or(round.abroad, |mine| mine.at());
            let stray = Point::new(rng.below(2001) as i32 - 1000, rng.below(2001) as i32 - 1000);
            let has_searched = soldiers.iter().any(|soldier| {
                soldier.order == Order::Idle && soldier.figure.at().is_within(FRAY, goal)
            });
            if has_searched || van.is_within(CAMP, goal) { around + stray } else { goal }
        });
        self.campaign = Some(goal);
        send(round, soldiers, goal);
    }
}

/// A camp in sight, or the mine that it means to take, if its hero has company enough.
fn prey(round: &Round<'_>, might: i32) -> Option<Point> {
    round.own(Class::Hero).next().filter(|hero| {
        round.plan.is_skilled && might >= 700 && 2 * hero.figure.hp > hero.figure.hp_max
    })?;
    let is_ours = |at: &Point| at.distance(round.home) < at.distance(round.abroad);
    round
        .view
        .creeps
        .iter()
        .map(Figure::at)
        .filter(is_ours)
        .min_by_key(|at| at.distance(round.home))
}

/// Orders only those who are not on their way already, which keeps its log small.
fn send(round: &mut Round<'_>, soldiers: &[&Own], goal: Point) {
    for soldier in soldiers {
        let is_content = match soldier.order {
            Order::AttackMove { to } => {
                to.is_within(CAMP, goal) || soldier.foe.is_some() && to.is_within(FRAY, goal)
            }
            Order::Idle => soldier.figure.at().is_within(CAMP, goal),
            Order::Attack { .. } | Order::Cast { .. } => true,
            _ => false,
        };
        if !is_content {
            round.order(Action::AttackMove {
                unit: soldier.figure.id,
                x: goal.x,
                y: goal.y,
                queue: None,
            });
        }
    }
}

fn use_skill(round: &mut Round<'_>, soldier: &Own) {
    let (view, unit, at) = (round.view, soldier.figure.id, soldier.figure.at());
    let within = |reach| {
        view.visible_enemies
            .iter()
            .filter(move |enemy| enemy.kind.is_soldier() && enemy.at().is_within(reach, at))
    };
    let Some(hero) = &soldier.hero else {
        let range = soldier.figure.kind.stats().range;
        let weakest = within(range)
            .min_by_key(|enemy| enemy.hp)
            .filter(|_| soldier.figure.kind.class() == Class::Ranged);
        match (weakest, soldier.order) {
            (_, Order::Attack { target })
                if within(range + 100).any(|enemy| enemy.id == target) => {}
            (Some(enemy), _) if soldier.foe != Some(enemy.id) => {
                round.order(Action::Attack { unit, target: enemy.id, force: false, queue: None })
            }
            (None, Order::Attack { .. }) => round.order(Action::Stop { unit }),
            _ => {}
        }
        return;
    };
    let is_open = |rank: u32| {
        rank < Spell::RANKS && soldier.figure.level.is_some_and(|level| level > 2 * rank as i32)
    };
    if let Some((&ability, _)) =
        hero.skills.iter().find(|(_, skill)| hero.skill_points > 0 && is_open(skill.rank))
    {
        return round.order(Action::Learn { unit, ability });
    }
    let is_casting = matches!(soldier.order, Order::Cast { .. }) || soldier.figure.stunned;
    for (&spell, skill) in hero.skills.iter().filter(|(_, skill)| {
        skill.rank > 0 && skill.cooldown_ms == 0 && hero.mana >= Spell::MANA && !is_casting
    }) {
        let friends = view
            .units
            .iter()
            .map(|own| &own.figure)
            .filter(|own| own.kind.is_soldier() && own.at().is_within(Spell::RANGE, at));
        let target = match spell {
            Spell::Thunderbolt => within(Spell::RANGE).max_by_key(|enemy| (enemy.level, -enemy.hp)),
            Spell::Mend => friends
                .filter(|own| own.hp + spell.power(skill.rank) <= own.hp_max)
                .min_by_key(|own| own.hp),
            Spell::Fury => within(200).next().map(|_| &soldier.figure),
        };
        if let Some(target) = target {
            round.order(Action::Cast { unit, spell, target: Some(target.id) });
        }
    }
}
