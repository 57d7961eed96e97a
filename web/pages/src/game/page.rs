//! A game's own page. With a script, the replay takes the place of the publisher's account.

use gyoji_core::Standing;
use gyoji_summary::{
    Address, Seat, Settings,
    page::{Few, GamePage, Link, Remark},
};
use gyoji_web_kit::{Mark, Name, tr};
use leptos::prelude::*;

use super::{FeatureView, Role};
use crate::{
    Citation, Part,
    faults::Faults,
    links::{Go, Links},
    published::{game_title, outcome},
    site_title,
    words::{Date, name_of},
};

/// The children are the replay, and all else that needs a script. Once that has a verdict,
/// `replayed` has the names of its players.
#[component]
pub fn GameView(
    page: GamePage,
    settings: Settings,
    #[prop(optional, into)] replayed: Signal<Option<Vec<String>>>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let GamePage { card, feature, faults, earlier, later, archive } = page;
    let links = Links::get();
    let is_replayed = move || replayed.read().is_some();
    let whose_word = move || match is_replayed() {
        true => tr!("The replay is your browser's own. All around it is the publisher's word."),
        false => tr!("Not checked yet: this page is the publisher's word."),
    };
    let neighbour = |link: Link, words: fn(String) -> String| {
        let to = links.game(&link);
        view! { <Go to><bdi>{words(name_of(&link))}</bdi></Go> }
    };
    let earlier = earlier.map(|link| neighbour(link, |name| format!("← {name}")));
    let later = later.map(|link| neighbour(link, |name| format!("{name} →")));
    let archive =
        archive.map(|it| view! { <Go to=links.page(&Address::Archive(it))>{tr!("Archive")}</Go> });
    // Only the players of a sound log have pages.
    let listed = if feature.is_some() { card.seats.clone() } else { Vec::new() };
    let players = Memo::new(move |_| {
        let seats = replayed.get().filter(|_| !listed.is_empty());
        let seats = seats.unwrap_or_else(|| listed.iter().map(|it| it.name.clone()).collect());
        let mut players = Vec::new();
        for seat in &seats {
            let player = listed.iter().find(|it| it.name == *seat).map_or(&**seat, Seat::player);
            if !players.iter().any(|known| known == player) {
                players.push(player.to_owned());
            }
        }
        players
    });
    let account = match feature {
        Some(feature) => {
            view! { <FeatureView feature role=Role::Whole is_checked=false /> }.into_any()
        }
        None => view! { <p class="unshown">{outcome(&card)}</p> }.into_any(),
    };
    // The replay cannot tell this from the log, so it stays in sight beside that.
    let aborted = (card.remark == Some(Remark::Aborted))
        .then(|| view! { <p class="aborted">{outcome(&card)}</p> });
    let address =
        links.public(&settings, &Address::Game(card.link.page.clone().unwrap_or_default()));
    let title = tr!("{0}: {1}", site_title(&settings), game_title(&card));
    let citation = card.link.pins.digest.is_some().then(|| {
        view! { <Citation title date=card.started address pins=card.link.pins.clone() /> }
    });
    view! {
        <article class="game-page">
            <header>
                <h1><bdi>{name_of(&card.link)}</bdi></h1>
                {card.started.map(|time| view! { <Date time /> })}
                <nav aria-label=tr!("Other games")>{earlier}{later}{archive}</nav>
                <div class="check"><Mark standing=Standing::NotChecked /><p class="deck" role="status">{whose_word}</p></div>
            </header>
            <Faults faults=Few { total: faults.len(), first: faults } />
            {aborted}
            <div class="account-ahead" hidden=is_replayed>{account}</div>
            {children.map(|children| children())}
            {move || players_of(players.get())}
            {citation}
        </article>
    }
}

fn players_of(names: Vec<String>) -> impl IntoView {
    let item = |name: String| {
        let to = Links::get().page(&Address::Player(name.clone()));
        view! { <li><Go to><Name name /></Go></li> }
    };
    (!names.is_empty()).then(|| {
        let items = names.into_iter().map(item).collect_view();
        view! { <Part class="cast" title=tr!("The players")><ul>{items}</ul></Part> }
    })
}
