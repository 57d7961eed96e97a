//! Which page an address asks for. `docs/site.md` lists the addresses.

use gyoji_core::Pins;
use gyoji_summary::Address;
use gyoji_web_pages::{Links, Opened, pins_from};

use crate::query::Query;

/// The pins that can hold for all the logs of a shelf.
pub const SHELF_PINS: [&str; 2] = ["plan", "trust"];

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Shelf(ShelfPage),
    Log(Opened),
    Guide,
    Play,
    /// With the address of a log, if its game is the one to be played.
    Scripts(Option<String>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShelfPage {
    /// Set for a reader's own folder.
    pub folder: Option<String>,
    /// Its place among the shelves that are verified.
    pub shelf: usize,
    pub page: Address,
    pub pins: Pins,
}

impl Route {
    /// `published` is the page whose file the address names, if it names one.
    pub fn read(query: &str, published: Option<Address>) -> Self {
        let query = Query::read(query);
        if let Some(src) = query.filled("log") {
            let of_site = query.get("site-pins").unwrap_or_default();
            let pins = |is_sites| {
                pins_from(|name| {
                    query.get(name).filter(|_| of_site.split(' ').any(|it| it == name) == is_sites)
                })
            };
            let (plan, previous) = (query.filled("plan-src"), query.filled("previous-src"));
            return Self::Log(Opened {
                src,
                plan,
                previous,
                pins: pins(false),
                site_pins: pins(true),
            });
        }
        match query.get("view").as_deref() {
            Some("guide") => return Self::Guide,
            Some("play") => return Self::Play,
            Some("scripts") => return Self::Scripts(query.filled("from")),
            _ => {}
        }
        let (folder, number) = (query.filled("folder"), |name| query.get(name)?.parse().ok());
        let page =
            query.filled("player").map(Address::Player).or(number("archive").map(Address::Archive));
        let page = page.or(published.filter(|_| folder.is_none())).unwrap_or_default();
        let can_hold = |name: &str| matches!(page, Address::Game(_)) || SHELF_PINS.contains(&name);
        let pins = pins_from(|name| query.get(name).filter(|_| can_hold(name)));
        let shelf = number("shelf").filter(|_| page != Address::Front).unwrap_or_default();
        Self::Shelf(ShelfPage { folder, shelf, page, pins })
    }

    pub fn address(&self, site: &Links) -> String {
        let view = |name: &str| site.address("", [("view", Some(name.into()))]);
        match self {
            Self::Shelf(own) => {
                Links { pins: own.pins.clone(), ..own.links(site) }.page(&own.page).href
            }
            Self::Log(log) => site.log(log).href,
            Self::Guide => view("guide"),
            Self::Play => view("play"),
            Self::Scripts(from) => {
                site.address("", [("view", Some("scripts".into())), ("from", from.clone())])
            }
        }
    }

    pub fn pinned(self, pins: Pins) -> Self {
        match self {
            Self::Shelf(page) => Self::Shelf(ShelfPage { pins, ..page }),
            Self::Log(log) => Self::Log(Opened { pins, ..log }),
            Self::Guide | Self::Play | Self::Scripts(_) => self,
        }
    }
}

impl ShelfPage {
    /// Where its links lead. Only a published site's first shelf has pages that are files.
    pub fn links(&self, site: &Links) -> Links {
        let pins = Pins {
            plan: self.pins.plan.clone(),
            trust: self.pins.trust.clone(),
            ..Pins::default()
        };
        let is_published = site.is_published && self.folder.is_none() && self.shelf == 0;
        Links { is_published, folder: self.folder.clone(), shelf: self.shelf, pins, ..site.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn again(query: &str, published: Option<Address>) -> String {
        let site =
            Links { root: "/s/".into(), is_published: published.is_some(), ..Links::default() };
        Route::read(query, published).address(&site)
    }

    #[test]
    fn each_documented_address_is_written_back_as_it_was_read() {
        for query in [
            "",
            "?plan=ab&trust=cd",
            "?log=https://example.org/a.jsonl&plan-src=p.json&digest=ab&keys=ash%3D12",
            "?log=b.jsonl&previous-src=a.jsonl&digest=1&signer=2&plan=3&site-pins=digest+plan",
            "?view=guide",
            "?view=play",
            "?view=scripts",
            "?view=scripts&from=a.jsonl",
            "?archive=3&shelf=1&plan=ab",
            "?folder=9&player=a+%26+b",
        ] {
            assert_eq!(again(query, None), format!("/s/{query}"));
        }
    }

    #[test]
    fn a_published_page_gives_way_to_any_other_that_is_asked_for() {
        let game = || Some(Address::Game("games/one.html".into()));
        assert_eq!(again("?digest=ab", game()), "/s/games/one.html?digest=ab");
        assert_eq!(again("?log=a.jsonl", game()), "/s/?log=a.jsonl");
        assert_eq!(again("?folder=9", game()), "/s/?folder=9");
        assert_eq!(again("?digest=ab&plan=cd", Some(Address::Front)), "/s/?plan=cd");
    }

    #[test]
    fn an_empty_pin_is_kept_so_that_it_matches_nothing() {
        let Route::Log(log) = Route::read("?log=a&digest=", None) else { panic!("it names a log") };
        assert_eq!(log.all_pins().digest.as_deref(), Some(""));
    }

    #[test]
    fn a_pin_that_the_reader_adds_is_no_longer_the_sites() {
        let route = Route::read("?log=a&digest=1&plan=2&site-pins=digest+plan", None);
        let pinned = route.pinned(Pins { digest: Some("9".into()), ..Pins::default() });
        assert_eq!(pinned.address(&Links::default()), "?log=a&digest=9&plan=2&site-pins=plan");
    }
}
