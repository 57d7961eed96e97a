//! A shelf that is only offered. The samples' words are in the catalogue, and any others stay as they are.

use gyoji_core::inert;
use gyoji_summary::{Entry, Shelf};
use gyoji_web_kit::{tr, words::translate};
use gyoji_web_pages::{Go, Links, Opened, Part};
use leptos::prelude::*;

#[component]
pub fn Offers(shelf: Shelf) -> impl IntoView {
    let links = Links::get();
    let offer = |Entry { log, title, note, plan, picture, .. }: Entry| {
        let (to, picture) =
            (links.log(&Opened { plan, ..Opened::at(log) }), picture.map(|path| links.file(&path)));
        view! {
            <li>
                {picture.map(|src| view! { <img src=src alt="" loading="lazy" width="104" height="92" /> })}
                <div><Go to>{inert(&translate(&title))}</Go><p>{note.map(|note| translate(&note))}</p></div>
            </li>
        }
    };
    let none =
        shelf.games.is_empty().then(|| view! { <p class="guide">{tr!("There are none yet.")}</p> });
    let offers = shelf.games.into_iter().map(offer).collect_view();
    view! { <Part title=inert(&translate(&shelf.title))>{none}<ul class="games">{offers}</ul></Part> }
}
