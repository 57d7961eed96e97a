//! A site that has games of its own leads with them. Any other leads with its first sample.

use gyoji_summary::{Entry, Shelf};
use gyoji_web_kit::{Phrases, tr, words::translate};
use gyoji_web_pages::{Check, Go, Links, Opened, site_title};
use leptos::prelude::*;

use super::{
    explanation::{Explanation, Invitation},
    forms::Forms,
    offers::Offers,
};
use crate::{
    route::ShelfPage,
    views::{
        shelf::{ShelfFront, publishers_page, survey},
        site::Site,
    },
};

/// A shelf, as far as the layout of the page depends on it.
#[derive(Clone, PartialEq)]
enum Section {
    /// With its title, unless it is a published one.
    Verified(String),
    Offered(Box<Shelf>),
}

#[component]
pub fn FrontPage(route: ShelfPage) -> impl IntoView {
    let site = Site::get();
    let (survey, is_published) = (survey(site, &route), publishers_page(site, &route).is_some());
    let settings = site.lasting_settings();
    Effect::new(move || {
        let ours = || tr!("Gyoji: a referee for games between AIs");
        document().set_title(&settings.read().as_ref().map_or_else(ours, site_title));
    });
    let sections = Memo::new(move |_| {
        let section = |shelf: &Shelf| match shelf.verify {
            true => Section::Verified(shelf.title.clone()),
            false => Section::Offered(shelf.clone().into()),
        };
        Some(Vec::from_iter(survey.shelves.get()?.iter().map(section)))
    });
    // The published shelf is drawn at once, and stays as it is when the list arrives.
    let first = Memo::new(move |_| match is_published {
        true => Some(Section::Verified(String::new())),
        false => sections.get()?.into_iter().next(),
    });
    let verified = move |shelf, title| {
        view! { <ShelfFront route=ShelfPage { shelf, ..route.clone() } survey title /> }.into_any()
    };
    let draw_verified = verified.clone();
    let lead = move || match first.get() {
        Some(Section::Verified(title)) => draw_verified(0, title),
        Some(Section::Offered(shelf)) => {
            view! { <Showcase sample=shelf.games.first().cloned() /> }.into_any()
        }
        None if sections.read().is_some() || survey.check.get() == Check::NoList => {
            view! { <Showcase sample=None /> }.into_any()
        }
        None => ().into_any(),
    };
    let rest = move || {
        let mut shelves = 0..;
        let draw = |(place, section)| match (section, place) {
            (Section::Verified(title), _) => {
                shelves.next().filter(|_| place > 0).map(|shelf| verified(shelf, title))
            }
            (Section::Offered(shelf), _) => Some(view! { <Offers shelf=*shelf /> }.into_any()),
        };
        sections.get().unwrap_or_default().into_iter().enumerate().filter_map(draw).collect_view()
    };
    let has_no_list = move || !is_published && survey.check.get() == Check::NoList;
    let is_ours = Memo::new(move |_| {
        settings.read().is_none() && (sections.read().is_some() || has_no_list())
    });
    view! {
        <p class="no-list" role="alert" hidden=move || !has_no_list()>
            {tr!("The list of games could not be fetched. Trying again…")}
        </p>
        {lead}
        {rest}
        {move || is_ours.get().then(|| view! { <Forms /><Invitation /><Explanation /> })}
    }
}

#[component]
fn Showcase(sample: Option<Entry>) -> impl IntoView {
    let site = Site::get();
    let replay = sample.map(|Entry { log, title, note, plan, .. }| {
        let (src, plan_src) =
            (site.absolute(&log), plan.as_deref().map(|plan| site.absolute(plan)));
        let to = Links::get().log(&Opened { plan, ..Opened::at(log) });
        view! {
            <p class="about-sample">
                <strong>{translate(&title)}</strong> " · " {note.map(|note| translate(&note))} " "
                <Go to>{tr!("Open its own page")}</Go>
            </p>
            <gyoji-replay src=src plan-src=plan_src />
        }
    });
    view! {
        <div class="showcase">
            <h1><Phrases words=tr!("A result you can check for yourself") /></h1>
            {replay}
        </div>
    }
}
