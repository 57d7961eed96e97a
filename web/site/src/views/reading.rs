//! The page of any one log.

use gyoji_core::inert;
use gyoji_web_kit::words::translate;
use gyoji_web_pages::{
    Opened,
    survey::{Question, Source},
};
use leptos::prelude::*;

use super::{
    replay::{Analysis, Replay, Stage, Toolbar},
    site::Site,
};

#[component]
pub fn Reading(log: Opened) -> impl IntoView {
    let (site, src) = (Site::get(), log.src.clone());
    let own_name = site.own.read_value().names.get(&src).cloned();
    let file =
        own_name.clone().unwrap_or_else(|| src.rsplit('/').next().unwrap_or_default().into());
    let title = inert(own_name.as_ref().unwrap_or(&src));
    site.set_title(&inert(&file));
    // What the site says of one of its own games must be said wherever that is shown.
    let is_sites = !src.contains(':') && !src.starts_with('/');
    if is_sites && site.listed.shelves.read_untracked().is_none() {
        let source = Source::List(site.absolute("games.json"));
        site.listed.ask(Question {
            source,
            pins: Default::default(),
            address: None,
            first: Vec::new(),
            follows: false,
        });
    }
    let note = Memo::new(move |_| {
        let shelves = site.listed.shelves.get()?;
        shelves.iter().flat_map(|shelf| &shelf.games).find(|entry| entry.log == src)?.note.clone()
    });
    let replay = Replay::new(site, log);
    view! {
        <Toolbar replay><h1>{title}</h1></Toolbar>
        {move || note.get().map(|note| view! { <p class="note log-note">{translate(&note)}</p> })}
        <Stage replay />
        <Analysis replay name=file />
    }
}
