//! The pages of a shelf whose logs are verified. The publisher's data stands in, marked as such,
//! only until this browser has its own.

use gyoji_core::{Pins, inert};
use gyoji_summary::{
    Address, Finding,
    page::{Front, Page},
};
use gyoji_web_kit::{
    Phrases,
    mount::{Brief, Visit},
    tr,
    words::translate,
};
use gyoji_web_pages::{
    ArchiveView, CheckStatus, Checking, FrontView, Links, Opened, PlayerView, describe, piece,
    survey::{Question, Source, Survey},
};
use leptos::{context::Provider, prelude::*};

use super::{
    history,
    panels::{Topic, TopicPanel},
    pins::PinForm,
    replay::source,
    site::Site,
    tables::Tables,
};
use crate::{
    moment::Moment,
    route::{Route, SHELF_PINS, ShelfPage},
};

/// The publisher's data for a page, if that is the one that was loaded. It is not held to a reader's pins.
pub fn publishers_page(site: Site, route: &ShelfPage) -> Option<Page> {
    let page = site.published.read_value().as_ref().map(|(published, _)| published.page.clone())?;
    (route.folder.is_none() && route.shelf == 0 && page.address() == route.page).then_some(page)
}

/// Has the logs behind a page checked.
pub fn survey(site: Site, route: &ShelfPage) -> Survey {
    let folder =
        route.folder.as_ref().and_then(|key| site.own.read_value().folders.get(key).cloned());
    let (survey, source) = match folder {
        Some(shelves) => (site.brought, Source::Given(shelves)),
        None => (site.listed, Source::List(site.absolute("games.json"))),
    };
    let first = match publishers_page(site, route) {
        Some(Page::Front(front)) => [front.lead.live, front.lead.last]
            .into_iter()
            .flatten()
            .map(|it| it.card.link.log)
            .collect(),
        _ => Vec::new(),
    };
    let (pins, address, follows) =
        (route.pins.clone(), Some(route.page.clone()), route.folder.is_none());
    survey.ask(Question { source, pins, address, first, follows });
    survey
}

/// The front page of one shelf, which `survey` is checking.
#[component]
pub fn ShelfFront(route: ShelfPage, survey: Survey, title: String) -> impl IntoView {
    let site = Site::get();
    let finding = survey.finding(route.shelf, Address::Front);
    let of_front = |page| if let Page::Front(front) = page { Some(*front) } else { None };
    let (is_first, word) = (route.shelf == 0, publishers_page(site, &route).and_then(of_front));
    let has_word = word.is_some();
    let own = Memo::new(move |_| finding.read().as_ref()?.page.clone().and_then(of_front));
    let lead = Memo::new(move |_| survey.lead.get().filter(|_| is_first));
    let shelf_title = title.clone();
    let front = Memo::new(move |_| match (own.get(), lead.get()) {
        (None, Some(lead)) => Some(Front {
            lead,
            ..word.clone().unwrap_or(Front { title: shelf_title.clone(), ..Front::default() })
        }),
        (own, _) => own.or_else(|| word.clone()),
    });
    let is_lead_checked = Signal::derive(move || own.read().is_some() || lead.read().is_some());
    let checking = Checking { is_lead_checked, now: site.now.into(), ..survey.checking(finding) };
    let is_sites = is_first && route.folder.is_none();
    let next = Signal::derive(move || site.settings().filter(|_| is_sites)?.next);
    let settings = site.lasting_settings().get_untracked().filter(|_| is_sites).unwrap_or_default();
    // A game that ends must not take away what the reader has typed.
    let has_plans = Memo::new(move |_| {
        front.read().as_ref().is_some_and(|front| !front.plans.plans.is_empty())
    });
    let (links, pins) = (route.links(&site.links()), route.pins);
    let form = move || {
        let guide = tr!(
            "Anyone can sign a plan. If a paper or an article gives its plan's digest, check all these logs against it."
        );
        (is_first && (has_plans.get() || pins != Pins::default()))
            .then(|| view! { <PinForm names=&SHELF_PINS pins=pins.clone() guide /> })
    };
    view! {
        <Provider value=links>
            <Provider value=checking>
                <FrontView front settings next has_word placeholder=translate(&title)><ShelfAnalysis finding /></FrontView>
                {form}
            </Provider>
        </Provider>
    }
}

/// It is drawn afresh only when another game is listed or verified, and not at each turn of a live one.
#[component]
fn ShelfAnalysis(finding: Memo<Option<Finding>>) -> impl IntoView {
    let (site, links) = (Site::get(), Links::get());
    let analysed = |finding: &Option<Finding>| {
        finding.as_ref().map(|it| (it.analysed.clone(), it.analysed_verified))
    };
    piece(finding.into(), analysed, move |analysed| {
        let (entries, _) = analysed.filter(|(entries, _)| !entries.is_empty())?;
        let logs = entries
            .iter()
            .map(|it| source(site, it.title.clone(), &it.log, it.plan.as_deref()))
            .collect();
        let list = links.folder.is_none().then(|| site.absolute("games.json"));
        let (brief, links) =
            (Brief { logs, pins: links.pins.clone(), list, figure: None }, links.clone());
        let on_visit = Callback::new(move |Visit { log, turn, battle }| {
            let (Some(entry), moment) = (entries.get(log).cloned(), Moment::at(turn, battle))
            else {
                return;
            };
            match entry.page.filter(|_| links.is_published) {
                Some(page) => drop(
                    location()
                        .assign(&(links.page(&Address::Game(page)).href + &moment.fragment())),
                ),
                None => {
                    let log = Opened {
                        plan: entry.plan,
                        pins: links.pins.clone(),
                        ..Opened::at(entry.log)
                    };
                    history::show(site, &Route::Log(log), &moment);
                }
            }
        });
        Some(
            view! { <TopicPanel topic=Topic::Evidence brief=brief.clone() on_visit /><Tables brief /> },
        )
    })
}

/// The front page of many logs that the reader brings at once.
#[component]
pub fn FolderPage(route: ShelfPage) -> impl IntoView {
    let site = Site::get();
    let survey = survey(site, &route);
    let shelf = survey
        .shelves
        .get_untracked()
        .and_then(|shelves| shelves.first().cloned())
        .unwrap_or_default();
    site.set_title(&inert(&shelf.title));
    if !shelf.games.is_empty() {
        return view! { <ShelfFront route survey title=shelf.title /> }.into_any();
    }
    view! { <Absent title=tr!("There is no log in this folder")>{tr!("A log's name ends in .jsonl or .jsonl.gz.")}</Absent> }.into_any()
}

/// A player's page, or one of the archive.
#[component]
pub fn InnerPage(route: ShelfPage) -> impl IntoView {
    let site = Site::get();
    let (survey, word) = (survey(site, &route), publishers_page(site, &route));
    let finding = survey.finding(route.shelf, route.page.clone());
    provide_context(survey.checking(finding));
    // The outer `None` is for a page that is still to come.
    let page = Memo::new(move |_| {
        finding.get().map(|finding| finding.page).or_else(|| word.clone().map(Some))
    });
    let is_there = Memo::new(move |_| page.read().as_ref().map(Option::is_some));
    move || {
        match (is_there.get(), page.get_untracked().flatten()) {
        (_, Some(first)) => {
            let settings = untrack(|| site.settings()).unwrap_or_default();
            document().set_title(&describe(&settings, &first).0);
            shown(first, Signal::derive(move || page.get().flatten()))
        }
        (Some(_), None) => {
            let words = tr!("Your browser checked the logs, and none that holds belongs on this page.");
            view! { <Absent title=tr!("There is no such page")>{words}</Absent> }.into_any()
        }
        (None, None) => view! { <Absent title=tr!("Checking the games")><CheckStatus has_word=false /></Absent> }.into_any(),
    }
    }
}

/// `latest` is a page of the same kind as the `first`, for as long as this is shown.
fn shown(first: Page, latest: Signal<Option<Page>>) -> AnyView {
    match first {
        Page::Player(first) => {
            let page = move || {
                if let Some(Page::Player(page)) = latest.get() { *page } else { (*first).clone() }
            };
            view! { <PlayerView page=Signal::derive(page) /> }.into_any()
        }
        Page::Archive(first) => {
            let archive = move || {
                if let Some(Page::Archive(page)) = latest.get() { page } else { first.clone() }
            };
            view! { <ArchiveView archive=Signal::derive(archive) /> }.into_any()
        }
        _ => ().into_any(),
    }
}

#[component]
fn Absent(title: String, children: Children) -> impl IntoView {
    view! { <div class="absent"><h1><Phrases words=title /></h1><div>{children()}</div></div> }
}
