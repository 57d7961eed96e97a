//! A turn, step by step.

use gyoji_landwars::{Battle, Board, Cancellation, Event, Seat, Sheet, limits};
use gyoji_web_hexes::{Arrow, Fate};
use gyoji_web_kit::{phrase, tr};
use leptos::prelude::*;

use crate::{
    chapter::Chapter,
    close_up::{CloseUp, names},
    stage::{self, BLUE, RED, scene, sheet},
};

#[component]
pub fn Steps() -> impl IntoView {
    let board = stage::opening(&[]);
    let prose = vec![
        tr!(
            "Every player hands in one sheet of orders, without seeing the others'. It may place new troops on up to {0} of its cells, attack up to {1} times, and fortify once, which moves troops between two adjacent cells of its own. One troop must always stay behind.",
            limits::REINFORCEMENTS,
            limits::ATTACKS
        ),
        tr!(
            "A seat gets 3 new troops, 1 more for every 20 cells, and 1 for each resource, but never more than 10. Those that it does not place are lost. Below, each side has {0} cells and {1} resources, and so gets {2}.",
            board.cells_of(RED).len(),
            board.resources_of(RED).len(),
            board.budget(RED)
        ),
    ];
    let sheets = [
        sheet(&[(10, 4), (6, 2)], &[(10, 25, 6), (6, 23, 4)], Some((14, 10, 2))),
        sheet(&[(23, 3), (26, 3)], &[], Some((26, 25, 4))),
    ];
    // A step's board is that of a turn in which the later steps were not ordered.
    let step = |title, strike: fn(&mut Sheet), is_shown: fn(&Event) -> bool| {
        let mut sheets = sheets.clone();
        sheets.iter_mut().for_each(strike);
        let (after, mut events) = stage::resolve(&board, &sheets, &[(10, [3, 4]), (6, [5, 3])]);
        events.retain(is_shown);
        view! { <Resolved title after events /> }
    };
    let steps = [
        step(
            tr!("1. New troops arrive"),
            |sheet| (sheet.attacks, sheet.fortify) = (Vec::new(), None),
            |_| true,
        ),
        step(tr!("2. Attacks are fought"), |sheet| sheet.fortify = None, Event::is_attack),
        step(
            tr!("3. Seats fortify"),
            |_| {},
            |event| matches!(event, Event::Fortified { .. } | Event::FortifyCancelled { .. }),
        ),
    ];
    let key = tr!(
        "A stretch of one border. The large number on a cell is its troops, and the small one is the cell's own number."
    );
    view! {
        <Chapter class="steps wide" title=tr!("A turn") prose>
            <div class="figures">
                <CloseUp title=tr!("Before the turn") scene=scene(&board, &[])><p>{key}</p></CloseUp>
                {steps}
            </div>
        </Chapter>
    }
}

#[component]
pub fn Precedence() -> impl IntoView {
    let prose = vec![
        tr!(
            "All the attacks of a turn are shuffled, and then fought one by one on the board as it stands. No seat goes first by right."
        ),
        tr!(
            "An attack is cancelled if its seat has by then lost the cell that it leaves from, already holds the target, or has no troop to spare. Here the orders and the dice are the same twice over, and only the shuffle differs."
        ),
    ];
    let board = stage::opening(&[(10, 7), (28, 6)]);
    let sheets = [sheet(&[], &[(10, 28, 6)], None), sheet(&[], &[(28, 15, 5)], None)];
    let mut ordered = scene(&board, &[]);
    let mut orders = Vec::new();
    for (seat, sheet) in [RED, BLUE].into_iter().zip(&sheets) {
        let legal = sheet.validate_orders(&board, seat).unwrap_or_default();
        for &march in legal.attacks() {
            ordered.arrows.push(Arrow::along(march, seat, Fate::Ordered));
            let words = phrase!(
                "{a} is to attack cell {1} from {0} with {2 troop}.",
                [who(seat)],
                march.from,
                march.to,
                march.troops
            );
            orders.push(view! { <p>{words}</p> });
        }
    }
    let (red, blue) = ((10, [5, 2]), (28, [4, 3]));
    let case = |title, script: [_; 2]| {
        let (after, events) = stage::resolve(&board, &sheets, &script);
        view! { <Resolved title after events /> }
    };
    let cases = [
        case(tr!("If Red's attack comes first"), [red, blue]),
        case(tr!("If Blue's attack comes first"), [blue, red]),
    ];
    view! {
        <Chapter class="precedence wide" title=tr!("Who strikes first") prose>
            <div class="figures"><CloseUp title=tr!("The orders") scene=ordered>{orders}</CloseUp>{cases}</div>
        </Chapter>
    }
}

/// The border `after` some events, with a line for each.
#[component]
fn Resolved(title: String, after: Board, events: Vec<Event>) -> impl IntoView {
    let lines = events.iter().map(|event| view! { <p>{told(event)}</p> }).collect_view();
    view! { <CloseUp title scene=scene(&after, &events)>{lines}</CloseUp> }
}

fn who(seat: Seat) -> AnyView {
    names().player(seat)
}

fn told(event: &Event) -> Vec<AnyView> {
    match *event {
        Event::Reinforced { seat, cell, troops } => {
            phrase!("{a} adds {1} to cell {0}.", [who(seat)], cell, troops)
        }
        Event::Battle(battle) => fought(&battle),
        Event::Cancelled { seat, from, why: Cancellation::SourceLost, .. } => {
            phrase!("{a} has lost cell {0}, so its attack is cancelled.", [who(seat)], from)
        }
        Event::Cancelled { seat, to, .. } => {
            phrase!("{a} cannot attack cell {0} after all.", [who(seat)], to)
        }
        Event::Fortified { seat, from, to, troops } => {
            phrase!("{a} moves {2 troop} from cell {0} to {1}.", [who(seat)], from, to, troops)
        }
        Event::FortifyCancelled { seat, from, to } => {
            phrase!("{a} can no longer move troops from cell {0} to {1}.", [who(seat)], from, to)
        }
    }
}

fn fought(battle: &Battle) -> Vec<AnyView> {
    let [attack, defence] = battle.sums();
    let attack = tr!("{0 troop} + a roll of {1} = {2}", battle.troops, battle.rolls[0], attack);
    let defence =
        tr!("{0 troop} + a roll of {1} = {2}", battle.defenders, battle.rolls[1], defence);
    let (attacker, to) = (who(battle.seat), battle.to);
    match battle.captured {
        true => phrase!("{a} takes cell {0}: {1}, against {2}.", [attacker], to, attack, defence),
        false => phrase!(
            "{a} fails to take cell {0}: {1}, against {2}.",
            [attacker],
            to,
            attack,
            defence
        ),
    }
}
