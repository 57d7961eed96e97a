//! The ballots of a count, and the lot that breaks a tie.

use std::sync::Arc;

use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::person::Person;
use crate::{deeds::tally, scene::Scene};

/// Each target has a bar, which is made of its voters.
#[component]
pub fn Count(scene: Arc<Scene>, beat: usize, is_secret: bool) -> impl IntoView {
    let person = |id: &str| view! { <Person who=scene.character(id) /> };
    let row = |(target, voters): (&str, Vec<&str>)| {
        view! {
            <li>
                {person(target)}
                <span class="votes">{voters.len().to_string()}</span>
                <span class="spoken">{tr!("from")}</span>
                <span class="voters">{voters.into_iter().map(person).collect_view()}</span>
            </li>
        }
    };
    let rows = tally(scene.events(beat..beat + 1)).into_iter().map(row).collect_view();
    let title = if is_secret { tr!("The hunt") } else { tr!("The count") };
    view! { <span class="tag">{title}</span><ul class="tally">{rows}</ul> }
}

#[component]
pub fn Lots(scene: Arc<Scene>, among: Vec<String>, drawn: String) -> impl IntoView {
    let lot = |id: &String| {
        let (who, class) = (scene.character(id), if *id == drawn { "drawn" } else { "" });
        view! { <li class=class><Person who /></li> }
    };
    view! {
        <span class="tag">{tr!("The tie-break, drawn from the seed")}</span>
        <ul class="lots">{among.iter().map(lot).collect_view()}</ul>
    }
}
