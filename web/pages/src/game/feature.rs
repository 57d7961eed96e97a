//! A game with its board, its standings, its story and its talk.

use gyoji_summary::{Scene, page::Feature};
use gyoji_web_kit::{Fold, Name, tr};
use leptos::prelude::*;

use super::{hexes::HexBoard, standings::StandingsTable, story::Story, talk::Talk};
use crate::{
    check::Stamp,
    drawing::Picture,
    links::{Go, Links},
    published::outcome,
    words::{self, Date, Said, name_of},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Live,
    /// The last result, at the head of the page or below a game in progress.
    Last,
    Second,
    /// On the game's own page.
    Whole,
}

/// The children stand below the headline.
#[component]
pub fn FeatureView(
    feature: Feature,
    role: Role,
    #[prop(into)] is_checked: Signal<bool>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (to, card) = (Links::get().game(&feature.card.link), feature.card.clone());
    let seats = card.seats.clone();
    let (class, kicker, call) = match role {
        Role::Live => ("feature live", tr!("In progress"), tr!("Follow the game")),
        Role::Last => ("feature last", tr!("The last result"), tr!("Watch the replay")),
        Role::Second => ("feature last second", tr!("The last result"), tr!("Watch the replay")),
        Role::Whole => ("feature whole", String::new(), String::new()),
    };
    let which = (role != Role::Whole).then(|| {
        view! {
            <span class="kicker">{kicker}</span>
            <bdi>{name_of(&card.link)}</bdi>
            {card.started.filter(|_| role != Role::Live).map(|time| view! { <Date time /> })}
        }
    });
    let stamp = card.status.map(|status| view! { <Stamp status is_checked /> });
    let script = card.script.as_ref().map(|script| view! { <span>{words::script(script)}</span> });
    let kicker =
        view! { <p class="dateline">{which}{script}<span>{words::cast(&seats)}</span>{stamp}</p> };
    let headline = match (feature.headline.clone(), card.title.clone()) {
        (Some(phrase), _) => view! { <Said phrase seats=seats.clone() /> }.into_any(),
        (None, Some(name)) => view! { <Name name /> }.into_any(),
        (None, None) => words::headline(outcome(&card)),
    };
    let scene = match feature.scene.clone() {
        Scene::Hexes { owners, troops, resources } => {
            view! { <HexBoard owners troops resources seats=seats.clone() /> }.into_any()
        }
        scene => view! { <Picture scene is_large=true /> }.into_any(),
    };
    let has_talk = matches!(role, Role::Live | Role::Whole) || feature.moments.is_empty();
    let title = if card.has_spoilers { tr!("The opening words") } else { tr!("The latest talk") };
    let talk = has_talk.then(|| view! { <Talk title quotes=feature.talk.clone() seats /> });
    let call = (role != Role::Whole)
        .then(|| view! { <p class="call"><Go class="button strong" to>{call}</Go></p> });
    view! {
        <section class=class>
            <header>{kicker}<h2>{headline}</h2>{children.map(|children| children())}</header>
            <div class="scene">{scene}</div>
            <div class="account"><Account feature role />{talk}{call}</div>
        </section>
    }
}

/// The standings and the story. Those of a game with spoilers are folded away.
#[component]
fn Account(feature: Feature, role: Role) -> impl IntoView {
    let Feature { card, ending, standings, winners, eliminated, moments, .. } = feature;
    let (to, seats) = (Links::get().game(&card.link), card.seats);
    if standings.rows.is_empty() {
        return ().into_any();
    }
    let ending = ending.filter(|_| card.has_spoilers).map(|phrase| {
        view! { <p class="ending"><Said phrase seats=Vec::new() /></p> }
    });
    let story = (role != Role::Live).then(|| view! { <Story moments to /> });
    let account = view! { {ending}<StandingsTable standings seats winners eliminated />{story} };
    match card.has_spoilers {
        true => view! { <Fold class="spoilers" title=tr!("Show how it ends, and every role")>{account}</Fold> }.into_any(),
        false => account.into_any(),
    }
}
