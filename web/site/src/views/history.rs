//! Keeps the page and the browser's address in step.

use std::{cell::Cell, rc::Rc};

use gloo::events::{EventListener, EventListenerOptions};
use gyoji_web_pages::Links;
use js_sys::Math;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

use super::site::{Site, come_back, language};
use crate::{moment::Moment, query::Query, route::Route};

fn search() -> String {
    location().search().unwrap_or_default()
}

pub fn moment() -> Moment {
    Moment::read(&location().hash().unwrap_or_default())
}

/// That of the present entry of the history. One that has none yet is given one.
fn key() -> String {
    let Ok(history) = window().history() else { return String::new() };
    history.state().ok().and_then(|state| state.as_string()).unwrap_or_else(|| {
        let key = Math::random().to_bits().to_string();
        history.replace_state(&key.as_str().into(), "").ok();
        key
    })
}

fn replace(address: &str) {
    if let Ok(history) = window().history() {
        history.replace_state_with_url(&key().into(), "", Some(address)).ok();
    }
}

fn push(address: &str) {
    if let Ok(history) = window().history() {
        history.push_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(address)).ok();
    }
}

/// Shows the page that the address asks for, and says whether that is another.
fn read_address(site: Site) -> bool {
    let is_loaded = |(_, path): &&(_, String)| location().pathname().is_ok_and(|now| now == *path);
    let published =
        site.published.read_value().as_ref().filter(is_loaded).map(|(it, _)| it.page.address());
    let mut route = Route::read(&search(), published);
    if site.own.read_value().has_lost(&route) {
        route = Route::Shelf(Default::default());
        replace(&route.address(&site.links()));
    }
    let is_another = *site.route.read_untracked() != route;
    if is_another {
        site.route.set(route);
    }
    is_another
}

/// Shows an address as a new page of the history. `link` is the one that the reader left by.
fn go(site: Site, address: &str, link: Option<Element>) {
    site.places.write_value().insert(key(), site.host.read_value().note_place(link));
    push(address);
    read_address(site);
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

pub fn show(site: Site, route: &Route, moment: &Moment) {
    go(site, &(route.address(&site.links()) + &moment.fragment()), None);
}

/// The same page and moment, under other pins.
pub fn pin(site: Site, pins: gyoji_core::Pins) {
    let route = site.route.get_untracked().pinned(pins);
    go(site, &(address_here(site, &route, site.links()) + &moment().fragment()), None);
}

/// A host may serve `a.html` as `a`, so a published page keeps the path by which it was loaded.
fn address_here(site: Site, route: &Route, links: Links) -> String {
    let address = route.address(&links);
    let is_file = matches!(route, Route::Shelf(page) if page.links(&links).is_published);
    let is_loaded = site.published.read_value().as_ref().is_some_and(|(published, _)| {
        matches!(route, Route::Shelf(page) if page.page == published.page.address())
    });
    let query = address.find('?').map_or("", |at| &address[at..]);
    if is_file && is_loaded { location().pathname().unwrap_or_default() + query } else { address }
}

/// Puts the page's language into the address.
pub fn note_language(site: Site) {
    let links = Links { language: Some(language()), ..site.links() };
    replace(&(address_here(site, &site.route.read_untracked(), links) + &moment().fragment()));
}

pub fn with_moment(moment: &Moment) -> String {
    let page = location().href().unwrap_or_default();
    format!("{}{}", page.split('#').next().unwrap_or_default(), moment.fragment())
}

pub fn note_moment(moment: &Moment) {
    replace(&with_moment(moment));
}

/// Makes a visit a step in the history, so that Back returns to the panel that asked for it.
pub fn note_visit(moment: &Moment) {
    push(&with_moment(moment));
}

/// Follows the Back and Forward buttons, and the links marked `data-inside`. Loading the page again
/// for those would lose the reader's files and every verdict.
pub fn follow(site: Site) {
    read_address(site);
    let shown = Rc::new(Cell::new(key()));
    let left = shown.clone();
    Effect::new(move || {
        site.route.track();
        shown.set(key());
    });
    EventListener::new(&window(), "popstate", move |_| {
        let place = site.host.read_value().note_place(None);
        let left = left.replace(key());
        if read_address(site) {
            site.places.write_value().insert(left, place);
            site.places.read_value().get(&key()).cloned().into_iter().for_each(come_back);
        }
        if Query::read(&search()).get("lang").is_some_and(|named| named != language()) {
            note_language(site);
        }
    })
    .forget();
    let follow = move |click: &MouseEvent| {
        // The path leads into panels too.
        let link = click
            .composed_path()
            .get(0)
            .dyn_into::<Element>()
            .ok()?
            .closest("a[data-inside]")
            .ok()??;
        let has_key = click.ctrl_key() || click.meta_key() || click.shift_key() || click.alt_key();
        let address = link.get_attribute("href").filter(|_| !has_key)?;
        click.prevent_default();
        go(site, &address, Some(link));
        Some(())
    };
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "click", options, move |click| {
        click.dyn_ref().and_then(follow);
    })
    .forget();
}
