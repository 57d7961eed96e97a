//! One battle, with its dice and its odds.

use gyoji_landwars::Battle;
use gyoji_web_hexes::{Names, geometry::dot};
use gyoji_web_kit::tr;
use leptos::prelude::*;

#[component]
pub fn Fight(names: Names, battle: Battle) -> impl IntoView {
    let Battle { seat, from, to, troops, defenders, rolls, captured, .. } = battle;
    let ([attack, defence], left) = (battle.sums(), battle.survivors());
    let attacker = names.short(seat);
    let defender = battle
        .defender
        .map_or_else(|| tr!("The neutral centre").into_any(), |seat| names.short(seat));
    let upshot = match (captured, attack == defence) {
        (true, _) => tr!("Captured. Cell {0} changes hands, and holds {1 troop}.", to, left),
        (false, true) => {
            tr!(
                "A tie goes to the defender. The attackers are lost, and cell {0} keeps {1 troop}.",
                to,
                left
            )
        }
        (false, false) => {
            tr!("Beaten back. The attackers are lost, and cell {0} keeps {1 troop}.", to, left)
        }
    };
    let odds = match battle.odds() {
        0 => tr!("No roll of the dice could have won this attack."),
        36 => tr!("No roll of the dice could have stopped this attack."),
        odds => tr!("The attack's odds were {0} in 36, or {1}%.", odds, (odds * 100 + 18) / 36),
    };
    view! {
        <Fighter who=attacker role=tr!("attacks from cell {0}", from) troops roll=rolls[0] has_won=captured />
        <Fighter who=defender role=tr!("defends cell {0}", to) troops=defenders roll=rolls[1] has_won=!captured />
        <p>{upshot}</p>
        <p class="note odds">{odds}</p>
    }
}

#[component]
fn Fighter(who: AnyView, role: String, troops: u32, roll: u32, has_won: bool) -> impl IntoView {
    view! {
        <div class=if has_won { "fighter won" } else { "fighter" }>
            <div>{who}<p class="note">{role}</p></div>
            <span class="sum">
                {tr!("{0 troop}", troops) + " + "}
                <Die roll />
                " = "
                <span class="total">{(troops + roll).to_string()}</span>
            </span>
        </div>
    }
}

#[component]
fn Die(roll: u32) -> impl IntoView {
    const PAIRS: [(i32, i32); 3] = [(6, -6), (6, 6), (6, 0)];
    let pairs = PAIRS.into_iter().take(roll as usize / 2).flat_map(|(x, y)| [(x, y), (-x, -y)]);
    let pips =
        String::from_iter(pairs.chain((roll % 2 == 1).then_some((0, 0))).map(|pip| dot(pip, 2)));
    view! {
        <svg class="die" viewBox="-13 -13 26 26" aria-hidden="true">
            <path class="face" d="M-8-12H8q4 0 4 4V8q0 4-4 4H-8q-4 0-4-4V-8q0-4 4-4" />
            <path d=pips />
        </svg>
        <span class="spoken">{tr!("a roll of {0}", roll)}</span>
    }
}
