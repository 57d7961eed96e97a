//! The whole page: its frame, and whatever the address asks for within that.

use gyoji_summary::{Address, page::Page};
use gyoji_web_kit::{
    mount::{Brief, Source},
    tr,
    words::{self, Language},
};
use gyoji_web_pages::{About, Frame};
use leptos::{context::Provider, prelude::*};
use wasm_bindgen::prelude::*;

use super::{
    front::FrontPage,
    game::PublishedGame,
    history,
    host::Host,
    intake,
    masthead::{SiteFooter, SiteMasthead},
    reading::Reading,
    replay::source,
    shelf::{FolderPage, InnerPage},
    site::Site,
};
use crate::route::{Route, ShelfPage};

#[wasm_bindgen]
pub fn start(host: Host, catalogue: JsValue) {
    // It is set outside any component, so that a later choice takes its place everywhere.
    words::speak(Language::from_js(catalogue));
    let page = document().get_element_by_id("page").expect("the page has a #page");
    let about = page.query_selector(".about > div").ok().flatten().map(|it| it.inner_html());
    page.set_text_content(None);
    leptos::mount::mount_to(page.unchecked_into(), || app(host, about.unwrap_or_default()))
        .forget();
}

fn app(host: Host, about: String) -> impl IntoView {
    let site = Site::new(host);
    provide_context(site);
    history::follow(site);
    let is_dragging = intake::listen(site);
    let about = StoredValue::new(about);
    let page = move || {
        let route = site.route.get();
        untrack(|| {
            [site.listed, site.brought].into_iter().for_each(|survey| survey.rest());
            let links = match &route {
                Route::Shelf(page) => page.links(&site.links()),
                _ => site.links(),
            };
            view! { <Provider value=links>{page(site, route, about.get_value())}</Provider> }
        })
    };
    move || {
        site.language.track();
        provide_context(site.links());
        view! {
            <Frame>
                <SiteMasthead />
                <main>{page}</main>
                <SiteFooter />
                <div class="drop" hidden=move || !is_dragging.get()>{tr!("Drop a log, or a folder of logs")}</div>
            </Frame>
        }
    }
}

fn page(site: Site, route: Route, about: String) -> AnyView {
    let published = site.published.read_value().as_ref().map(|(published, _)| published.clone());
    match (route, published.map(|it| (it.page, it.settings))) {
        (Route::Log(log), _) => view! { <Reading log /> }.into_any(),
        (Route::Guide, _) => whole_panel(site, "guide", tr!("How Land Wars is played"), None),
        (Route::Play, _) => whole_panel(site, "play", tr!("Play against the bots"), None),
        (Route::Scripts(from), _) => {
            let log = from.map(|log| source(site, String::new(), &log, None));
            whole_panel(site, "scriptplay", tr!("Play a script game"), log)
        }
        (
            Route::Shelf(ShelfPage { page: Address::Game(_), pins, .. }),
            Some((Page::Game(page), settings)),
        ) => view! { <PublishedGame page=*page settings pins /> }.into_any(),
        (Route::Shelf(ShelfPage { page: Address::About, .. }), _) => {
            site.set_title(&tr!("About this site"));
            view! { <About html=about /> }.into_any()
        }
        (Route::Shelf(route @ ShelfPage { page: Address::Front, .. }), _) => match route.folder {
            Some(_) => view! { <FolderPage route /> }.into_any(),
            None => view! { <FrontPage route /> }.into_any(),
        },
        (Route::Shelf(route), _) => view! { <InnerPage route /> }.into_any(),
    }
}

fn whole_panel(site: Site, name: &'static str, title: String, log: Option<Source>) -> AnyView {
    site.set_title(&title);
    let brief = Brief { logs: Vec::from_iter(log), ..Brief::default() };
    let brief = serde_json::to_string(&brief).expect("a brief serialises");
    view! { <h1 class="spoken">{title}</h1><gyoji-panel class="loaded-panel" name=name brief=brief /> }.into_any()
}
