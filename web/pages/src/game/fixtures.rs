//! A list of games, each with its thumbnail, its date and its result.

use gyoji_summary::page::{Card, Remark};
use gyoji_web_kit::{Name, tr};
use leptos::prelude::*;

use crate::{
    Checking, Part,
    check::Stamp,
    drawing::Picture,
    links::{Go, Links},
    published::outcome,
    words::{self, Date, Said, name_of},
};

/// On a player's page, each card comes with that player's place. The children follow the list.
#[component]
pub fn Fixtures(
    title: String,
    cards: Vec<(Card, Option<u32>)>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let is_checked = Checking::get().is_checked();
    let items = cards
        .into_iter()
        .map(|(card, place)| view! { <Fixture card place is_checked /> })
        .collect_view();
    view! { <Part class="fixtures" title><ul class="cards">{items}</ul>{children.map(|children| children())}</Part> }
}

#[component]
fn Fixture(card: Card, place: Option<u32>, is_checked: Memo<bool>) -> impl IntoView {
    let result = match card.result.clone() {
        Some(phrase) => {
            view! { <Said phrase seats=card.seats.clone() marks_first=true /> }.into_any()
        }
        None => outcome(&card).into_any(),
    };
    let remark = card.remark.map(|remark| match remark {
        Remark::Copy => tr!("A copy"),
        Remark::Fork => tr!("fork"),
        Remark::NotCounted => tr!("not counted"),
        Remark::Aborted => tr!("aborted"),
    });
    let (to, name) = (Links::get().game(&card.link), name_of(&card.link));
    view! {
        <li>
            <Picture scene=card.thumbnail />
            <div>
                <p class="which">
                    <Go to><Name name /></Go>
                    {card.started.map(|time| view! { <Date time /> })}
                    {card.status.map(|status| view! { <Stamp status is_checked /> })}
                    {remark.map(|remark| view! { <span class="remark">{remark}</span> })}
                </p>
                <p class="result">{card.title.map(|name| view! { <strong><Name name /></strong> " " <br /> })}{result}</p>
                {card.script.map(|script| view! { <p class="guide">{words::script(&script)}</p> })}
                {place.map(|place| view! { <p class="guide">{tr!("Its place: {0} of {1}", place, card.seats.len())}</p> })}
                {card.note.map(|note| view! { <p class="guide">{note}</p> })}
            </div>
        </li>
    }
}
