//! What the marks on the board mean.

use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{
    Fate,
    land::{ArrowShape, RESOURCE},
};

#[component]
pub fn Legend() -> impl IntoView {
    let attack =
        |fate, meaning| view! { <Key view_box="11 -7 32 32" meaning><ArrowShape fate /></Key> };
    view! {
        <ul class="legend">
            {attack(Fate::Captured, tr!("Captured"))}
            {attack(Fate::Repulsed, tr!("Beaten back"))}
            {attack(Fate::Cancelled, tr!("Cancelled"))}
            <Key view_box="11 -15 30 30" meaning=tr!("Troops moved")><ArrowShape fate=Fate::Fortified /></Key>
            <Key view_box="-25 -25 50 50" meaning=tr!("Resource")><path class="resource" d=RESOURCE /></Key>
        </ul>
    }
}

#[component]
fn Key(view_box: &'static str, meaning: String, children: Children) -> impl IntoView {
    view! { <li><svg class="key" viewBox=view_box aria-hidden="true">{children()}</svg>{meaning}</li> }
}
