//! The addresses of pages: files on a published site, and queries on any other.

use std::fmt::Write;

use gyoji_core::Pins;
use gyoji_summary::{Address, Settings, page::Link};
use leptos::prelude::*;

/// Each is an attribute of the replay, and a part of an address.
pub const PIN_NAMES: [&str; 6] = ["digest", "signer", "header", "plan", "trust", "keys"];

pub fn pins_from(read: impl Fn(&str) -> Option<String>) -> Pins {
    let [digest, signer, header, plan, trust, keys] = PIN_NAMES.map(read);
    Pins { digest, signer, header, plan, trust, keys }
}

/// Each pin, with its name.
pub fn pin_values(pins: &Pins) -> impl Iterator<Item = (&'static str, Option<String>)> + use<> {
    let Pins { digest, signer, header, plan, trust, keys } = pins.clone();
    PIN_NAMES.into_iter().zip([digest, signer, header, plan, trust, keys])
}

/// A log to replay.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opened {
    pub src: String,
    /// The address of its plan, if that is not beside it.
    pub plan: Option<String>,
    /// That of the log of the game before.
    pub previous: Option<String>,
    /// The reader's, which take the place of the site's.
    pub pins: Pins,
    pub site_pins: Pins,
}

impl Opened {
    pub fn at(src: impl Into<String>) -> Self {
        Self { src: src.into(), ..Self::default() }
    }

    /// What the replay is held to.
    pub fn all_pins(&self) -> Pins {
        let pin = |pins, name: &str| pin_values(pins).find(|(own, _)| *own == name)?.1;
        pins_from(|name| pin(&self.pins, name).or_else(|| pin(&self.site_pins, name)))
    }

    /// The replay's attributes but for `src`. An address has the same.
    pub fn attributes(&self) -> Vec<(&'static str, Option<String>)> {
        let both = pin_values(&self.pins).zip(pin_values(&self.site_pins));
        let of_site = both.filter(|((_, own), (_, site))| own.is_none() && site.is_some());
        let of_site = Vec::from_iter(of_site.map(|((name, _), _)| name)).join(" ");
        let sources = [("plan-src", self.plan.clone()), ("previous-src", self.previous.clone())];
        let of_site = ("site-pins", Some(of_site).filter(|names| !names.is_empty()));
        sources.into_iter().chain(pin_values(&self.all_pins())).chain([of_site]).collect()
    }
}

/// Where links lead from the page on show. Components get it from their context.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Links {
    /// The way to the site's root, which ends in a slash. It is empty if there is no site to link to.
    pub root: String,
    /// Whether the shelf's pages are files of their own.
    pub is_published: bool,
    /// Set on the pages of a reader's own folder.
    pub folder: Option<String>,
    /// Its place among the shelves that are verified.
    pub shelf: usize,
    /// The reader's pins and language go with every link.
    pub pins: Pins,
    pub language: Option<String>,
}

/// `is_inside` is whether the script follows it without loading a page.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub href: String,
    pub is_inside: bool,
}

impl Target {
    pub fn at(self, fragment: &str) -> Self {
        Self { href: format!("{}#{fragment}", self.href), ..self }
    }
}

impl Links {
    pub fn get() -> Self {
        expect_context()
    }

    /// A file of the site. Whatever `games.json` gives as its path, it stays under the root.
    pub fn file(&self, path: &str) -> String {
        format!("{}{}", self.root, path.trim_start_matches(['/', '\\']))
    }

    /// The address of `path`, with these parameters and then the language.
    pub fn address<'a>(
        &self,
        path: &str,
        parameters: impl IntoIterator<Item = (&'a str, Option<String>)>,
    ) -> String {
        let (mut address, mut mark) = (self.file(path), '?');
        for (name, value) in parameters.into_iter().chain([("lang", self.language.clone())]) {
            if let Some(value) = value {
                write!(address, "{mark}{name}={}", escaped(&value)).ok();
                mark = '&';
            }
        }
        address
    }

    pub fn page(&self, page: &Address) -> Target {
        if self.is_published {
            let path = if *page == Address::Front { String::new() } else { page.path() };
            return Target { href: self.address(&path, pin_values(&self.pins)), is_inside: false };
        }
        let which = match page {
            Address::Archive(number) => ("archive", Some(number.to_string())),
            Address::Player(name) => ("player", Some(name.clone())),
            _ => ("", None),
        };
        let shelf =
            ("shelf", (self.shelf > 0 && which.1.is_some()).then(|| self.shelf.to_string()));
        let place = [("folder", self.folder.clone()), which, shelf];
        Target {
            href: self.address("", place.into_iter().chain(pin_values(&self.pins))),
            is_inside: true,
        }
    }

    /// The address at which anyone can read a page, if that is known.
    pub fn public(&self, settings: &Settings, page: &Address) -> Option<String> {
        let root = settings
            .root()
            .or_else(|| Some(self.root.clone()).filter(|it| it.starts_with("http")))?;
        Some(if *page == Address::Front { root } else { root + &page.path() })
    }

    pub fn game(&self, link: &Link) -> Target {
        match link.page.clone().filter(|_| self.is_published) {
            Some(page) => self.page(&Address::Game(page)),
            None => self.log(&self.opened(link)),
        }
    }

    /// Pins that were taken from a reader's own files would show nothing, so those get none.
    pub fn opened(&self, link: &Link) -> Opened {
        let Link { log, plan, previous, pins, .. } = link.clone();
        let site_pins = if self.folder.is_none() { pins } else { Pins::default() };
        Opened { src: log, plan, previous, pins: self.pins.clone(), site_pins }
    }

    pub fn log(&self, log: &Opened) -> Target {
        let parameters = [("log", Some(log.src.clone()))].into_iter().chain(log.attributes());
        Target { href: self.address("", parameters), is_inside: true }
    }
}

/// Slashes and colons are left, so that an address within an address can still be read.
fn escaped(value: &str) -> String {
    let byte = |byte: u8| match byte {
        b' ' => "+".into(),
        _ if byte.is_ascii_alphanumeric() || b"-._~/:".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    value.bytes().map(byte).collect()
}

#[component]
pub fn Go(
    to: Target,
    #[prop(optional)] class: &'static str,
    #[prop(optional)] title: Option<String>,
    children: Children,
) -> impl IntoView {
    let class = Some(class).filter(|class| !class.is_empty());
    let href = Some(to.href).filter(|_| !Links::get().root.is_empty());
    view! { <a href=href class=class title=title data-inside=to.is_inside>{children()}</a> }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link() -> Link {
        let pins =
            pins_from(|name| ["digest", "plan"].contains(&name).then(|| format!("site-{name}")));
        let (page, previous) = (Some("games/two.html".into()), Some("logs/one.jsonl".into()));
        Link { log: "logs/two.jsonl".into(), page, previous, pins, ..Link::default() }
    }

    #[test]
    fn a_readers_pin_takes_the_place_of_the_sites() {
        let pins = Pins { plan: Some("own".into()), ..Pins::default() };
        assert_eq!(
            Links { root: "/".into(), pins, ..Links::default() }.game(&link()).href,
            "/?log=logs/two.jsonl&previous-src=logs/one.jsonl&digest=site-digest&plan=own&site-pins=digest"
        );
    }

    #[test]
    fn a_readers_own_folder_pins_nothing() {
        let links = Links { root: "/".into(), folder: Some("7".into()), ..Links::default() };
        assert_eq!(links.game(&link()).href, "/?log=logs/two.jsonl&previous-src=logs/one.jsonl");
        assert_eq!(
            links.page(&Address::Player("a&b #榎".into())).href,
            "/?folder=7&player=a%26b+%23%E6%A6%8E"
        );
    }

    #[test]
    fn a_published_page_is_a_file_under_the_root() {
        let language = Some("ja".into());
        let links = Links { root: "../".into(), is_published: true, language, ..Links::default() };
        assert_eq!(links.game(&link()).href, "../games/two.html?lang=ja");
        assert_eq!(links.page(&Address::Front).href, "../?lang=ja");
        assert_eq!(links.file("//example.com/x"), "../example.com/x");
    }
}
