//! The top and the foot of every page. On a site with a name of its own, Gyoji keeps to the foot.

use gyoji_web_kit::{
    tr,
    words::{self, Language},
};
use gyoji_web_pages::{Footer, Masthead};
use leptos::{prelude::*, task::spawn_local};

use super::{
    history, intake,
    site::{self, Site, come_back},
};
use crate::route::Route;

#[component]
pub fn SiteMasthead() -> impl IntoView {
    let site = Site::get();
    let settings = site.lasting_settings();
    move || {
        match settings.get() {
        Some(settings) => view! { <Masthead settings><LanguageButton /></Masthead> }.into_any(),
        None => view! {
            <header class="masthead ours">
                <a class="brand" data-inside="" href=Route::Shelf(Default::default()).address(&site.links())>"Gyoji"</a>
                <span class="tagline">{tr!("A referee for games between AIs")}</span>
                <nav aria-label="Gyoji"><Tools class="button" /><LanguageButton /></nav>
            </header>
        }
        .into_any(),
    }
    }
}

#[component]
pub fn SiteFooter() -> impl IntoView {
    let settings = Site::get().lasting_settings();
    let tools = move || {
        settings
            .read()
            .is_some()
            .then(|| view! { <nav aria-label="Gyoji"><Tools class="link" /></nav> })
    };
    view! { <Footer>{tools}</Footer> }
}

/// `class` is that of the control that opens a log.
#[component]
fn Tools(class: &'static str) -> impl IntoView {
    let site = Site::get();
    let link = |route: Route, words: String| {
        let address = route.address(&site.links());
        let current = move || (*site.route.read() == route).then_some("page");
        view! { <a href=address data-inside="" aria-current=current>{words}</a> }
    };
    view! {
        {link(Route::Guide, tr!("The rules"))}
        {link(Route::Play, tr!("Play"))}
        <label class=class>
            {tr!("Open a log")}
            <input id="log-file" type="file" multiple on:change=move |event| intake::picked(site, &event) />
        </label>
    }
}

#[component]
fn LanguageButton() -> impl IntoView {
    let site = Site::get();
    // The other language is named in itself, for a reader who cannot read this one.
    let (other, name) =
        if site::language() == "ja" { ("en", "English") } else { ("ja", "日本語") };
    let switch = move |_| {
        let catalogue = site.host.read_value().choose(other);
        spawn_local(async move {
            words::speak(Language::from_js(catalogue.await.unwrap_or_default()));
            history::note_language(site);
            let place = site.host.read_value().note_place(None);
            site.language.notify();
            come_back(place);
        });
    };
    view! { <button id="language" class="link" lang=other on:click=switch>{name}</button> }
}
