//! Draws a page ahead of time, as the command publishes it.

use std::{collections::HashMap, sync::LazyLock};

use gyoji_summary::{
    Settings,
    page::{Card, Page},
};
use gyoji_web_kit::words::{Language, speak};
use leptos::prelude::*;

use crate::{
    About, ArchiveView, Footer, Frame, FrontView, GameView, Links, Masthead, PlayerView, Published,
    describe,
    published::{game_title, outcome},
};

static JAPANESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let of_pages = [gyoji_web_kit::JAPANESE, gyoji_web_hexes::JAPANESE, include_str!("../ja.json")];
    let read =
        |table| serde_json::from_str::<HashMap<_, _>>(table).expect("a test reads each table");
    gyoji_summary::japanese().chain(of_pages).flat_map(read).collect()
});

pub struct Drawn {
    /// These two are plain text.
    pub title: String,
    pub description: String,
    /// All that goes within `<body>`.
    pub body: String,
}

/// Does some drawing in the site's language.
pub(crate) fn in_language<T>(settings: &Settings, work: impl FnOnce() -> T) -> T {
    let owner = Owner::new();
    let done = owner.with(|| {
        speak(match settings.language.as_deref() {
            Some("ja") => Language::new(|key| JAPANESE.get(key).cloned()),
            _ => Language::default(),
        });
        work()
    });
    owner.unset();
    done
}

/// `about` is the operator's own page, as HTML that is known to be safe. Only that page reads it.
pub fn draw(settings: &Settings, page: &Page, about: &str) -> Drawn {
    // Or every page would change with each turn.
    let next = settings.next.filter(|_| matches!(page, Page::Front(_)));
    let settings = Settings { next, ..settings.clone() };
    let depth = page.address().path().matches('/').count();
    let root = if depth == 0 { "./".into() } else { "../".repeat(depth) };
    let published = Published { root, settings, page: page.clone() };
    // Within a script, only a `<` could end the element, and JSON has another way to write it.
    let data =
        serde_json::to_string(&published).expect("a page serialises").replace('<', "\\u003c");
    in_language(&published.settings, || {
        let (title, description) = describe(&published.settings, page);
        let html = whole(published.clone(), about.into()).to_html();
        let body = format!(
            "<div id=\"page\">{html}</div>\n<script type=\"application/json\" id=\"published\">{data}</script>\n"
        );
        Drawn { title, description, body }
    })
}

fn whole(Published { root, settings, page }: Published, about: String) -> AnyView {
    provide_context(Links { root, is_published: true, ..Links::default() });
    let (own, next) = (settings.clone(), settings.next);
    let contents = match page {
        Page::Front(front) => {
            view! { <FrontView front=Some(*front) settings=own next has_word=true /> }.into_any()
        }
        Page::Archive(archive) => view! { <ArchiveView archive /> }.into_any(),
        Page::Game(page) => view! { <GameView page=*page settings=own /> }.into_any(),
        Page::Player(page) => view! { <PlayerView page=*page /> }.into_any(),
        Page::About => view! { <About html=about /> }.into_any(),
    };
    view! { <Frame><Masthead settings /><main>{contents}</main><Footer /></Frame> }.into_any()
}

/// The title and the summary of a game in a feed, as plain text. They give no secret away.
pub fn feed_entry(settings: &Settings, card: &Card) -> (String, String) {
    in_language(settings, || (game_title(card), outcome(card)))
}
