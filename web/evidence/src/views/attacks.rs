//! The attacks of one sheet on one player, each leading to its battle.

use gyoji_evidence::{Attack, AttackResult};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::case::Case;

#[component]
pub fn Attacks(case: Case, game: usize, turn: u32, attacks: Vec<Attack>) -> impl IntoView {
    let link = move |Attack { battle, cell, troops, result }| {
        let words = match result {
            AttackResult::Captured => tr!("Cell {0}, with {1 troop}: captured", cell, troops),
            AttackResult::Repelled => tr!("Cell {0}, with {1 troop}: beaten back", cell, troops),
            AttackResult::Cancelled => tr!("Cell {0}, with {1 troop}: cancelled", cell, troops),
        };
        view! {
            <button type="button" class="link attack" on:click=move |_| case.visit(game, turn, battle)>
                {words}
            </button>
        }
    };
    view! { <span class="attacks">{attacks.into_iter().map(link).collect_view()}</span> }
}
