//! The pages that list all the games, and the way to them.

use gyoji_summary::{
    Address,
    page::{Archive, Few, Span},
};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{
    CheckStatus, TimelineView,
    faults::Faults,
    game::Fixtures,
    links::{Go, Links},
    part::piece,
    words::dates,
};

fn title(span: &Span) -> String {
    tr!("Games {0} to {1}", span.games[0], span.games[1])
}

#[component]
pub fn ArchiveView(#[prop(into)] archive: Signal<Archive>) -> impl IntoView {
    let heading = |(span, has_later): (Span, bool)| {
        let link = |number, words| view! { <Go to=Links::get().page(&Address::Archive(number))>{words}</Go> };
        view! {
            <p class="kicker">{tr!("Archive")} " " {span.dates.map(|it| format!("· {}", dates(it)))}</p>
            <h1>{title(&span)}</h1>
            <nav aria-label=tr!("Archive")>
                {(span.number > 1).then(|| link(span.number - 1, tr!("← Earlier games")))}
                {has_later.then(|| link(span.number + 1, tr!("Later games →")))}
            </nav>
        }
    };
    let timelines = |timelines: Vec<_>| {
        timelines.into_iter().map(|timeline| view! { <TimelineView timeline /> }).collect_view()
    };
    let games = |cards| view! { <Fixtures title=tr!("The games") cards /> };
    view! {
        <header class="archive">
            {piece(archive, |it| (it.span.clone(), it.has_later), heading)}
            <CheckStatus has_word=true />
        </header>
        {piece(archive, |it| it.faults.clone(), |faults| view! { <Faults faults /> })}
        {piece(archive, |it| it.games.iter().map(|card| (card.clone(), None)).collect::<Vec<_>>(), games)}
        {piece(archive, |it| it.timelines.clone(), timelines)}
    }
}

/// The latest pages, and the first.
#[component]
pub fn ArchiveLinks(spans: Few<Span>) -> impl IntoView {
    let to = |number| Links::get().page(&Address::Archive(number));
    let first = (spans.total > spans.first.len())
        .then(|| view! { <li><Go to=to(1)>{tr!("The earliest games")}</Go></li> });
    let item = |span: Span| {
        let (when, words) = (span.dates.map(dates), title(&span));
        view! { <li><Go to=to(span.number)>{words}</Go> " " <small>{when}</small></li> }
    };
    view! {
        <nav class="archives" aria-label=tr!("Archive")>
            <h3>{tr!("Archive")}</h3>
            <ul>{spans.first.into_iter().map(item).collect_view()}{first}</ul>
        </nav>
    }
}
