//! What is wrong comes first. Then the game in progress, the last result, the ratings and the games.

use gyoji_core::{Digest, Pins, inert};
use gyoji_summary::{
    Address, Next, Settings,
    page::{Card, Few, Front, Lead, League, Link, Span, Timeline},
};
use gyoji_web_kit::{FigureSource, tr};
use leptos::prelude::*;

use super::{
    next::NextNews,
    plans::{PlanDetails, PlanNotes, coverage},
};
use crate::{
    CheckStatus, Checking, Citation, LeagueView, TimelineView,
    archive::ArchiveLinks,
    faults::Faults,
    game::{FeatureView, Fixtures, Role},
    links::{Go, Links},
    part::piece,
    site_title,
    words::{self, name_of, say},
};

/// `front` is `None` until there is anything to show. The children follow the games.
#[component]
pub fn FrontView(
    #[prop(into)] front: Signal<Option<Front>>,
    settings: Settings,
    #[prop(into)] next: Signal<Option<Next>>,
    /// Whether the publisher's figures stand in until the shelf is checked.
    has_word: bool,
    /// What stands for the heading until there is any.
    #[prop(optional)]
    placeholder: String,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (checking, links) = (Checking::get(), Links::get());
    let title = move || front.read().as_ref().map_or_else(|| inert(&placeholder), heading);
    let title = match links.shelf {
        0 => view! { <h1 class="kicker">{title}</h1> }.into_any(),
        _ => view! { <h2 class="kicker">{title}</h2> }.into_any(),
    };
    let front = Signal::from(Memo::new(move |_| front.get().unwrap_or_default()));
    let (source, is_own) = (figure_source(front, checking, links.clone()), links.folder.is_some());
    // A saved picture cites the plan, and so must say how much of it is there.
    let scope = Memo::new(move |_| coverage(&front.read().plans));
    let leagues = move |leagues: Vec<League>| {
        leagues
            .into_iter()
            .map(|league| view! { <LeagueView league source=source.get() scope=scope.get() /> })
            .collect_view()
    };
    let timelines = move |timelines: Vec<Timeline>| {
        timelines
            .into_iter()
            .map(|timeline| view! { <TimelineView timeline source=source.get() scope=scope.get() /> })
            .collect_view()
    };
    let pooling =
        |words: Option<_>| words.map(|words| view! { <p class="pooling">{say(&words)}</p> });
    let unlisted = |leagues: usize| {
        let words = tr!("The ratings of {0} more scripts or settings are not shown here.", leagues);
        (leagues > 0).then(|| view! { <p class="pooling">{words}</p> })
    };
    let cited = |it: &Front| {
        (it.title.clone(), it.latest.first.iter().map(|card| card.started).max(), it.plans.common)
    };
    let citation = move |(shelf, date, plan): (String, Option<_>, Option<Digest>)| {
        let title = if settings.title.is_empty() { inert(&shelf) } else { site_title(&settings) };
        let pins = Pins { plan: plan.map(|plan| plan.to_string()), ..Pins::default() };
        let address = links.public(&settings, &Address::Front);
        date.filter(|_| !is_own).map(|date| view! { <Citation title date address pins /> })
    };
    view! {
        <div class="shelf">
            <header>{title}<CheckStatus has_word /></header>
            {piece(front, |it| it.faults.clone(), |faults| view! { <Faults faults /> })}
            {piece(front, |it| it.plans.clone(), |plans| view! { <PlanNotes plans /> })}
            {piece(front, |it| it.held_back.clone(), held_back)}
            <LeadGames lead=Memo::new(move |_| front.read().lead.clone()) next />
            {piece(front, |it| it.plans.pooling.clone(), pooling)}
            {piece(front, |it| it.leagues.clone(), leagues)}
            {piece(front, |it| it.unlisted_leagues, unlisted)}
            {piece(front, |it| it.timelines.clone(), timelines)}
            {piece(front, |it| (it.latest.clone(), it.archives.clone()), latest)}
            {piece(front, |it| it.plans.clone(), |plans| view! { <PlanDetails plans /> })}
            {children.map(|children| children())}
            {piece(front, cited, citation)}
        </div>
    }
}

fn heading(front: &Front) -> String {
    match (front.games, front.script.as_ref().map(words::script).or_else(|| front.game.clone())) {
        (0, _) if front.held_back.total == 0 && front.lead == Lead::default() => tr!("No game yet"),
        (0, _) if front.lead == Lead::default() => tr!("No game to show yet"),
        (0, _) => inert(&front.title),
        (games, Some(game)) => tr!("{0 game} of {1}", games, game),
        (games, None) => tr!("{0 game}", games),
    }
}

/// A figure can be saved or embedded once this browser has checked it. Embed code for a reader's
/// own files names a list that the reader must publish.
fn figure_source(
    front: Signal<Front>,
    checking: Checking,
    links: Links,
) -> Memo<Option<FigureSource>> {
    Memo::new(move |_| {
        let common = front.read().plans.common.map(|plan| plan.to_string());
        checking.tally.read().is_some().then(|| FigureSource {
            src: if links.folder.is_none() { links.file("games.json") } else { String::new() },
            plan: links.pins.plan.clone().or(common),
            digest: None,
            trust: links.pins.trust.clone(),
        })
    })
}

#[component]
fn LeadGames(#[prop(into)] lead: Signal<Lead>, next: Signal<Option<Next>>) -> impl IntoView {
    let is_checked = Checking::get().is_lead_checked;
    let has_live = Memo::new(move |_| lead.read().live.is_some());
    let live = move |feature: Option<_>| {
        match feature {
        Some(feature) => {
            view! { <FeatureView feature role=Role::Live is_checked><NextNews next /></FeatureView> }.into_any()
        }
        None => view! { <div class="between"><NextNews next /></div> }.into_any(),
    }
    };
    let last = move |feature: Option<_>| {
        let role = if has_live.get() { Role::Second } else { Role::Last };
        feature.map(|feature| view! { <FeatureView feature role is_checked /> })
    };
    (piece(lead, |it| it.live.clone(), live), piece(lead, |it| it.last.clone(), last))
}

fn held_back(games: Few<Link>) -> impl IntoView {
    let rest = games.total.saturating_sub(games.first.len());
    let link = |(at, link): (usize, &Link)| {
        let name = name_of(link);
        view! { {if at == 0 { " ".into() } else { tr!(", ") }}<Go to=Links::get().game(link)><bdi>{name}</bdi></Go> }
    };
    (games.total > 0).then(|| {
        view! {
            <p class="held">
                {tr!("Held back for now, and so neither checked nor counted. The publisher says that a player could gain by looking:")}
                {games.first.iter().enumerate().map(link).collect_view()}
                {(rest > 0).then(|| tr!(", and {0} more", rest))}
            </p>
        }
    })
}

fn latest((cards, spans): (Few<Card>, Few<Span>)) -> impl IntoView {
    let has_more = cards.total > cards.first.len();
    let title = if has_more { tr!("The latest games") } else { tr!("The games") };
    let cards = Vec::from_iter(cards.first.into_iter().map(|card| (card, None)));
    (!cards.is_empty()).then(|| {
        view! { <Fixtures title cards>{has_more.then(|| view! { <ArchiveLinks spans /> })}</Fixtures> }
    })
}
