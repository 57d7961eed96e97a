//! One chart, drawn only once this browser has checked the games behind it.

use gyoji_summary::{
    Address, Entry, Shelf,
    page::{Front, Page},
};
use gyoji_web_kit::{
    Phrases,
    mount::{self, Brief},
    tr,
};
use gyoji_web_pages::{
    Check, CheckStatus, Citation, Faults, LeagueView, Links, PlanDetails, TimelineView, coverage,
    survey::{Question, Source, Survey},
};
use leptos::{context::Provider, prelude::*};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ratings,
    Timeline,
    /// For a single-file page: the ratings, and then the plan in full and a citation.
    Report,
}

pub fn draw(Brief { logs, pins, list, figure }: Brief) -> AnyView {
    let entry = |mount::Source { name, src, plan }| Entry {
        log: src,
        title: name,
        plan,
        ..Entry::default()
    };
    let shelf =
        Shelf { verify: true, games: logs.into_iter().map(entry).collect(), ..Shelf::default() };
    let root = list.as_deref().map(root_of).unwrap_or_default();
    let source = list.map_or_else(|| Source::Given(vec![shelf].into()), Source::List);
    let survey = Survey::new(Callback::new(|()| ()));
    let address = Some(Address::Front);
    survey.ask(Question { source, pins: pins.clone(), address, first: Vec::new(), follows: false });

    // For each shelf that is verified, whether its games have pages of their own.
    let shelves = Memo::new(move |_| {
        let has_pages = |shelf: &Shelf| shelf.games.iter().any(|entry| entry.page.is_some());
        Some(Vec::from_iter(
            survey.shelves.get()?.iter().filter(|shelf| shelf.verify).map(has_pages),
        ))
    });
    let kind = match figure.as_deref() {
        Some("timeline") => Kind::Timeline,
        Some("report") => Kind::Report,
        _ => Kind::Ratings,
    };
    let draw_shelf = move |(shelf, is_published)| {
        let links = Links {
            root: root.clone(),
            is_published,
            shelf,
            pins: pins.clone(),
            ..Links::default()
        };
        view! { <Provider value=links><ShelfFigure survey shelf kind /></Provider> }
    };
    let contents = move || match shelves.get() {
        Some(shelves) if !shelves.is_empty() => {
            shelves.into_iter().enumerate().map(&draw_shelf).collect_view().into_any()
        }
        Some(_) => nothing(tr!("The list has no games to check")),
        None if survey.check.get() == Check::NoList => {
            nothing(tr!("The list of games could not be read"))
        }
        None => ().into_any(),
    };
    view! { <div class="embedded">{contents}</div> }.into_any()
}

/// The folder that a `games.json` lies in.
fn root_of(list: &str) -> String {
    let path = list.split(['?', '#']).next().unwrap_or_default();
    path.trim_end_matches(|letter| letter != '/').into()
}

fn nothing(words: String) -> AnyView {
    view! { <h2 class="nothing"><Phrases words /></h2> }.into_any()
}

#[component]
fn ShelfFigure(survey: Survey, shelf: usize, kind: Kind) -> impl IntoView {
    let finding = survey.finding(shelf, Address::Front);
    provide_context(survey.checking(finding));
    let front = Memo::new(move |_| match finding.get()?.page? {
        Page::Front(front) => Some(*front),
        _ => None,
    });
    let chart = move || front.get().map(|front| chart(front, kind == Kind::Timeline));
    let appendix = move || front.get().filter(|_| kind == Kind::Report).map(appendix);
    view! { {chart}<div class="provenance"><CheckStatus has_word=false /></div>{appendix} }
}

fn appendix(Front { plans, latest, .. }: Front) -> impl IntoView {
    let date = latest.first.iter().filter_map(|card| card.started).max();
    let mut pins = Links::get().pins;
    pins.plan = pins.plan.or(plans.common.map(|plan| plan.to_string()));
    let canonical = document().query_selector("link[rel=canonical]").ok().flatten();
    let address = canonical.and_then(|link| link.get_attribute("href"));
    view! { <PlanDetails plans /><Citation title=document().title() date address pins /> }
}

fn chart(
    Front { faults, plans, leagues, timelines, .. }: Front,
    is_timeline: bool,
) -> impl IntoView {
    let charts = match is_timeline {
        true if timelines.is_empty() => {
            nothing(tr!("These games are no season, so there is no timeline"))
        }
        true => timelines
            .into_iter()
            .map(|timeline| view! { <TimelineView timeline /> })
            .collect_view()
            .into_any(),
        false if leagues.is_empty() => nothing(tr!("No game counts, so nobody is rated")),
        false => leagues
            .into_iter()
            .map(|league| view! { <LeagueView league is_unfolded=true /> })
            .collect_view()
            .into_any(),
    };
    let pin = match Links::get().pins.plan {
        Some(plan) => tr!("Only games of the pinned plan count: {0}", plan),
        None => tr!("No plan is pinned, so the publisher can change which games these are."),
    };
    view! { <Faults faults />{charts}<p class="note scope">{coverage(&plans)} " " {pin}</p> }
}
