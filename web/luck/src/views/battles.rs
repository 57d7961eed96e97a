//! The exact odds of each battle, and the battles that most defied them.

use gyoji_landwars::Seat;
use gyoji_luck::Fight;
use gyoji_web_kit::{Chip, Fold, Panel, phrase, tr};
use leptos::prelude::*;

use super::{
    case::Case,
    table::{Table, titles},
};
use crate::numbers::points;

const UPSETS_SHOWN: usize = 6;

#[component]
pub fn Battles(case: Case) -> impl IntoView {
    let (fights, upsets) = case.study.with_value(|study| (study.fights(), study.upsets()));
    let guide = tr!(
        "Each side adds one die to its troops, so a battle has 36 equally likely rolls. Of {0 battle}, {1} went to the side with fewer than half of them.",
        fights.len(),
        upsets.len()
    );
    let shown = upsets
        .iter()
        .take(UPSETS_SHOWN)
        .map(|&fight| view! { <Upset case fight /> })
        .collect_view();
    let shown = match upsets.is_empty() {
        true => view! { <p class="note">{tr!("No battle went against the odds.")}</p> }.into_any(),
        false => view! { <ul class="upsets">{shown}</ul> }.into_any(),
    };
    let all = (!fights.is_empty()).then(|| view! { <AllFights case fights /> });
    view! { <Panel title=tr!("The least likely battles") guide>{shown}{all}</Panel> }
}

#[component]
fn FightLink(case: Case, fight: Fight) -> impl IntoView {
    let Fight { turn, attack, .. } = fight;
    view! {
        <button type="button" class="link" on:click=move |_| case.visit(turn, Some(attack))>
            {tr!("Turn {0}, attack {1}", turn, attack)}
        </button>
    }
}

#[component]
fn Upset(case: Case, fight: Fight) -> impl IntoView {
    let battle = fight.battle;
    let attacker = case.player(battle.seat);
    let defender = battle
        .defender
        .map_or_else(|| tr!("the neutral centre").into_any(), |seat| case.player(seat));
    let story = match battle.captured {
        true => phrase!("{a} took cell {0} from {b}.", [attacker, defender], battle.to),
        false => phrase!("{b} held cell {0} against {a}.", [attacker, defender], battle.to),
    };
    let [attack, defence] = battle.rolls;
    let sums = tr!(
        "{0 troop} rolled {1}; {2 defender} rolled {3}.",
        battle.troops,
        attack,
        battle.defenders,
        defence
    );
    view! {
        <li>
            <div class="upset">
                <span class="rarity">{tr!("{0} in 36", fight.likelihood())}</span>
                <FightLink case fight />
            </div>
            <p>{story}</p>
            <p class="note">{sums}</p>
        </li>
    }
}

#[component]
fn AllFights(case: Case, fights: Vec<Fight>) -> impl IntoView {
    let title = tr!("The odds of every battle ({0})", fights.len());
    let head =
        titles([tr!("Battle"), tr!("Attacker"), tr!("Defender"), tr!("Odds"), tr!("Result")]);
    let row = move |fight: Fight| {
        let battle = fight.battle;
        let percent = format!(" {}%", points(f64::from(battle.odds()) / 36.0));
        view! {
            <tr>
                <th scope="row"><FightLink case fight /></th>
                <Side seat=Some(battle.seat) troops=battle.troops />
                <Side seat=battle.defender troops=battle.defenders />
                <td>{format!("{}/36", battle.odds())}<span class="note">{percent}</span></td>
                <td>{if battle.captured { tr!("Captured") } else { tr!("Beaten back") }}</td>
            </tr>
        }
    };
    view! {
        <Fold title>
            <div class="all-fights"><Table class="fights" head>{fights.into_iter().map(row).collect_view()}</Table></div>
        </Fold>
    }
}

#[component]
fn Side(seat: Option<Seat>, troops: u32) -> impl IntoView {
    let owner = seat.map_or_else(
        || tr!("neutral").into_any(),
        |it| view! { <Chip seat=it.index() /> }.into_any(),
    );
    view! { <td>{owner}" "{tr!("{0 troop}", troops)}</td> }
}
