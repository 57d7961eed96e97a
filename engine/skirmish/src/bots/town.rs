//! A bot's economy. Its wants come in order, and each sets its price aside from those after it.

use super::round::Round;
use crate::{Action, Class, Kind, Order, Own, Point, limits, unit::Job, view::MineView};

/// A mine belongs to a hall this near.
const HAUL: i32 = 1400;
/// How far from its mine a new hall is put.
const HALL_FROM_MINE: i32 = 880;

/// `is_pressed` if enemies have lately been at its gates.
pub fn run(round: &mut Round<'_>, is_pressed: bool) {
    let plan = *round.plan;
    let soldiers = round.view.units.iter().filter(|unit| unit.figure.kind.is_soldier()).count();
    let (mines, has_barracks) =
        (worked_mines(round), round.finished(Class::Barracks).next().is_some());
    resume_foundations(round);
    if count(round, Class::Hall) == 0 {
        build(round, Class::Hall, round.home, 0);
    }
    feed(round);
    let workers = count(round, Class::Worker);
    if workers < plan.miners * count(round, Class::Hall).min(mines.len() + 1) + plan.choppers + 1 {
        train(round, round.kind(Class::Worker));
    }
    let next_mine = plan.expands_at.filter(|_| !is_pressed).and_then(|at| {
        let halls = count(round, Class::Hall);
        let is_short = mines.iter().all(|mine| mine.gold < 1500);
        next_mine(round).filter(|_| {
            (halls == 1 && soldiers >= at)
                || (is_short
                    && round.own(Class::Hall).all(|hall| !hall.figure.unfinished)
                    && !is_planned(round, Class::Hall))
        })
    });
    if let Some(mine) = next_mine {
        expand(round, mine);
    }
    if count(round, Class::Barracks) == 0 {
        build(round, Class::Barracks, round.home, 450);
    }
    if count(round, Class::Altar) == 0 && plan.altar_at.is_some_and(|at| soldiers >= at) {
        build(round, Class::Altar, round.home, 450);
    }
    raise_hero(round);
    if has_barracks && count(round, Class::Tower) < plan.towers {
        build(round, Class::Tower, round.home + (round.abroad - round.home).capped(350), 0);
    }
    let has_ranged = round.finished(Class::Altar).next().is_some() && round.funds.lumber >= 30;
    for _ in round.finished(Class::Barracks) {
        let food = |class| count(round, class) as i32 * round.kind(class).stats().food;
        let is_ranged = has_ranged && 3 * food(Class::Ranged) < 2 * food(Class::Melee);
        train(round, round.kind(if is_ranged { Class::Ranged } else { Class::Melee }));
    }
    if count(round, Class::Barracks) < plan.barracks * mines.len().max(1)
        && (next_mine.is_none() || round.funds.gold > 0)
    {
        build(round, Class::Barracks, round.home, 450);
    }
    employ(round, &mines);
}

fn is_planned(round: &Round<'_>, class: Class) -> bool {
    round
        .own(Class::Worker)
        .any(|worker| matches!(worker.order, Order::Build { code, .. } if code.class() == class))
}

/// With those that are queued or planned.
fn count(round: &Round<'_>, class: Class) -> usize {
    let of_unit = |unit: &Own| {
        let planned = if let Order::Build { code, .. } = unit.order { Some(code) } else { None };
        unit.queue
            .iter()
            .copied()
            .chain(planned)
            .chain([unit.figure.kind])
            .filter(|kind| kind.class() == class)
            .count()
    };
    round.view.units.iter().map(of_unit).sum()
}

fn worked_mines(round: &Round<'_>) -> Vec<MineView> {
    let is_worked = |mine: &MineView| {
        mine.gold > 0
            && round.finished(Class::Hall).any(|hall| hall.figure.at().is_within(HAUL, mine.at()))
    };
    round.view.mines.iter().copied().filter(is_worked).collect()
}

fn next_mine(round: &Round<'_>) -> Option<Point> {
    let halls = round
        .own(Class::Hall)
        .map(|hall| hall.figure.at())
        .chain(round.view.known_buildings.iter().map(|known| known.at()));
    let is_free = |at: &Point| {
        at.distance(round.home) < at.distance(round.abroad)
            && !halls.clone().any(|hall| hall.is_within(HAUL, *at))
    };
    round
        .view
        .mines
        .iter()
        .filter(|mine| mine.gold > 0)
        .map(MineView::at)
        .filter(is_free)
        .min_by_key(|at| at.distance(round.home))
}

fn expand(round: &mut Round<'_>, mine: Point) {
    build(round, Class::Hall, mine + (round.home - mine).capped(HALL_FROM_MINE), 0);
}

/// An idle one if there is one, else one at the trees, else a miner.
fn spare_worker<'a>(round: &Round<'a>, near: Point) -> Option<&'a Own> {
    let ranked = round
        .own(Class::Worker)
        .filter(|worker| round.is_free(worker.figure.id))
        .filter_map(|worker| {
            let rank = match worker.order {
                Order::Idle => 0,
                Order::Gather { target } => {
                    1 + i32::from(round.view.mines.iter().any(|mine| mine.id == target))
                }
                _ => return None,
            };
            Some((worker.figure.at().distance(near) + 1500 * rank, worker))
        });
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, worker)| worker)
}

fn build(round: &mut Round<'_>, class: Class, near: Point, least: i32) {
    let code = round.kind(class);
    let is_open =
        code.prerequisite().is_none_or(|needed| round.finished(needed.class()).next().is_some());
    if let Some(worker) =
        spare_worker(round, near).filter(|_| is_open && round.reserve(code.stats().price))
    {
        round.order(Action::BuildNear {
            unit: worker.figure.id,
            code,
            x: near.x,
            y: near.y,
            min_r: Some(least),
            max_r: None,
        });
    }
}

/// One at a time in each building, so that no gold lies in a queue.
fn train(round: &mut Round<'_>, code: Kind) {
    let [used, available] = round.view.res.food;
    let is_nearly_free = |maker: &&Own| {
        maker.queue.len() <= 1 && maker.left_ms.is_none_or(|left| left <= round.plan.think_ms)
    };
    let mut makers = round
        .view
        .units
        .iter()
        .filter(|unit| Some(unit.figure.kind) == code.maker() && !unit.figure.unfinished);
    let maker = makers.find(|maker| is_nearly_free(maker) && round.is_free(maker.figure.id));
    if let Some(maker) =
        maker.filter(|_| used + code.stats().food <= available && round.reserve(code.stats().price))
    {
        round.order(Action::Train { unit: maker.figure.id, code });
    }
}

fn feed(round: &mut Round<'_>) {
    let food = |class| count(round, class) as i32 * round.kind(class).stats().food;
    let coming = round.finished(Class::Hall).count() as i32 * round.kind(Class::Hall).stats().food
        + food(Class::Supply);
    let margin = 2 + 3 * round.own(Class::Barracks).chain(round.own(Class::Altar)).count() as i32;
    if coming < limits::FOOD && coming < round.view.res.food[0] + margin {
        build(round, Class::Supply, round.home, 550);
    }
}

fn raise_hero(round: &mut Round<'_>) {
    let Some(altar) =
        round.finished(Class::Altar).next().filter(|_| count(round, Class::Hero) == 0)
    else {
        return;
    };
    if round.view.fallen_hero.is_none() {
        train(round, round.kind(Class::Hero));
    } else if round.reserve(Job::REVIVAL_PRICE) {
        round.order(Action::Revive { unit: altar.figure.id });
    }
}

fn resume_foundations(round: &mut Round<'_>) {
    for site in round.view.units.iter().filter(|unit| {
        unit.figure.unfinished
            || (unit.figure.kind.class() == Class::Tower && unit.figure.hp < unit.figure.hp_max)
    }) {
        let building = site.figure.id;
        let is_tended = round
            .own(Class::Worker)
            .any(|worker| worker.order == Order::Repair { target: building });
        if let Some(worker) = spare_worker(round, site.figure.at()).filter(|_| !is_tended) {
            round.order(Action::Repair { unit: worker.figure.id, building, queue: None });
        }
    }
}

/// Fills the mines from the idle and from any surplus at the trees, and sends the rest for lumber.
fn employ(round: &mut Round<'_>, mines: &[MineView]) {
    let is_at = |worker: &Own, target| worker.order == Order::Gather { target };
    let is_chopping = |worker: &&Own| matches!(worker.order, Order::Gather { target } if round.view.mines.iter().all(|mine| mine.id != target));
    let choppers = round.own(Class::Worker).filter(is_chopping).skip(round.plan.choppers);
    let idle = round.own(Class::Worker).filter(|worker| worker.order == Order::Idle);
    let mut hands =
        Vec::from_iter(choppers.chain(idle).filter(|worker| round.is_free(worker.figure.id)));
    for mine in mines {
        for _ in round.own(Class::Worker).filter(|worker| is_at(worker, mine.id)).count()
            ..round.plan.miners
        {
            let Some(worker) = hands.pop() else { return };
            round.order(Action::Gather { unit: worker.figure.id, target: mine.id, queue: None });
        }
    }
    for (worker, tree) in hands
        .into_iter()
        .filter(|worker| worker.order == Order::Idle)
        .zip(round.view.trees.iter().cycle())
    {
        round.order(Action::Gather { unit: worker.figure.id, target: tree.id, queue: None });
    }
}
