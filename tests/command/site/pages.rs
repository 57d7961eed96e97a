//! What the pages, the pictures and the lists hold.

use std::{collections::BTreeSet, fs};

use resvg::usvg::roxmltree::Document;
use serde_json::{Value, json};

use super::{SITE, URL, between, holders, play_season, publish, site_files};
use crate::{league::assert_ends, support::Home};

const BOTS: &str = include_str!("../../../examples/logs/bots.jsonl");

/// The text of each element of this name.
fn elements(xml: &str, name: &str) -> Vec<String> {
    let document = Document::parse(xml).unwrap();
    let named = document.descendants().filter(|node| node.tag_name().name() == name);
    named.map(|node| node.text().or(node.attribute("href")).unwrap_or_default().into()).collect()
}

/// Every link of every page is relative, and leads to a file.
fn assert_no_link_dangles(home: &Home) {
    for (name, bytes) in site_files(home).iter().filter(|(name, _)| name.ends_with(".html")) {
        let page = str::from_utf8(bytes).unwrap();
        assert!(!page.contains(" style=") && !page.contains("<style"), "{name}");
        let links =
            [" href=\"", " src=\""].into_iter().flat_map(|start| between(page, start, "\""));
        for link in links.filter(|link| !link.starts_with("https:") && !link.starts_with("data:")) {
            let path = link.split(['?', '#']).next().unwrap();
            let path = percent_encoding::percent_decode_str(path).decode_utf8().unwrap();
            let file = home.path("site").join(name).with_file_name("").join(&*path);
            assert!(!link.starts_with('/') && file.exists(), "{name}: {link}");
        }
    }
}

#[test]
fn each_page_has_its_own_address_title_and_picture_and_serve_gives_the_same_bytes() {
    let home = Home::new();
    play_season(&home, 2, SITE);
    let site = publish(&home);
    assert_no_link_dangles(&home);
    let (mut addresses, mut titles, mut pictures) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for name in site.keys().filter(|name| name.ends_with(".html")) {
        let page = home.read(&format!("site/{name}"));
        let tag =
            |name: &str| between(&page, &format!("\"{name}\" content=\""), "\"")[0].to_owned();
        let address = format!("{URL}{}", name.replace("index.html", ""));
        assert_eq!(between(&page, "rel=\"canonical\" href=\"", "\""), [&address]);
        assert_eq!([tag("og:url"), tag("twitter:card")], [&address, "summary_large_image"]);
        assert!(titles.insert(tag("og:title")) && !tag("description").is_empty(), "{name}");
        let picture = &site[tag("og:image").strip_prefix(URL).unwrap().split('?').next().unwrap()];
        let size = [1200_u32, 630].map(u32::to_be_bytes).concat();
        assert!(picture.starts_with(b"\x89PNG") && picture[16..24] == size);
        assert!(
            pictures.insert(picture) || !name.starts_with("games") && !name.starts_with("players")
        );
        addresses.insert(address);
    }
    for page in
        ["", "about.html", "archive/1.html", "games/game-0002.html", "players/fortress.html"]
    {
        assert!(addresses.contains(&format!("{URL}{page}")), "{page}");
    }
    assert_eq!(BTreeSet::from_iter(elements(&home.read("site/sitemap.xml"), "loc")), addresses);
    let links = ["", "feed.xml", "games/game-0002.html", "games/game-0001.html"];
    assert_eq!(elements(&home.read("site/feed.xml"), "link"), links.map(|it| format!("{URL}{it}")));

    let server = home.serve(&["serve", "spring"]);
    assert!(site.contains_key(".nojekyll"));
    for (name, bytes) in site.iter().filter(|(name, _)| *name != ".gyoji-site") {
        assert!(server.get(name).unwrap() == *bytes, "{name}");
    }
}

#[test]
fn a_site_with_no_url_has_relative_links_and_its_games_keep_their_ids_when_it_gets_one() {
    let home = Home::new();
    home.write("spring/a.jsonl", BOTS);
    let site = publish(&home);
    assert!(!site.contains_key("sitemap.xml") && holders(&site, "canonical").is_empty());
    assert!(home.read("site/games/a.html").contains("og:image\" content=\"../games/a.png?v="));
    let feed = home.read("site/feed.xml");
    assert_eq!(elements(&feed, "link")[2], "./games/a.html");

    home.write("r.toml", "[site]\nurl = 'https://example.org'");
    let moved = home.serve(&["serve", "spring", "--roster", "r.toml"]).get("feed.xml").unwrap();
    assert_eq!(elements(str::from_utf8(&moved).unwrap(), "id")[1], elements(&feed, "id")[1]);
}

#[test]
fn any_name_of_a_player_or_a_file_stays_text_and_has_a_page_of_its_own() {
    let home = Home::new();
    let long = "anthropic/claude-sonnet-4-5-20250929".repeat(2);
    let names = ["Ash", "ash", "</script><b>\"x\" & ]]>", "../../榎\u{ffff}", "nul", &long[..64]];
    let seats = names.map(|name| format!("{{ player = 'bot:diplomat', name = '{name}' }}"));
    home.write("r.toml", format!("seats = [{}]", seats.join(", ")));
    home.run(&["play", "landwars", "--roster", "r.toml", "--out", "spring/第 1 局/50% #a&b.jsonl"]);
    let site = publish(&home);
    assert_no_link_dangles(&home);
    let pages = site.keys().filter(|name| name.starts_with("players/") && name.ends_with(".html"));
    assert_eq!(BTreeSet::from_iter(pages.map(|name| name.to_lowercase())).len(), names.len());
    assert!(holders(&site, "<b>\"x").iter().all(|name| name.starts_with("logs/")));
    assert!(holders(&site, "</script><b>").iter().all(|name| name.starts_with("logs/")));
    assert_eq!(elements(&home.read("site/feed.xml"), "entry").len(), 1);
}

#[test]
fn a_site_is_the_same_whatever_a_log_that_is_held_back_holds() {
    let (home, root) = (Home::new(), env!("CARGO_MANIFEST_DIR"));
    let logs = ["six-models-werewolf", "werewolf-table"];
    let [real, other] =
        logs.map(|name| fs::read(format!("{root}/examples/logs/{name}.jsonl.gz")).unwrap());
    home.write("spring/a.jsonl.gz", real);
    assert!(publish(&home).keys().any(|name| name.starts_with("players/")));
    home.write("spring/a.jsonl.gz.journal", "");
    let taken_back = publish(&home);
    assert!(!taken_back.keys().any(|name| name.starts_with("players/")));
    let server = home.serve(&["serve", "spring"]);
    let tag = || ureq::get(server.url("logs/a.jsonl.gz")).call().unwrap().headers()["etag"].clone();
    let first_tag = tag();

    fs::remove_dir_all(home.path("site")).unwrap();
    home.write("spring/a.jsonl.gz", other);
    assert!(publish(&home) == taken_back);
    assert_eq!(tag(), first_tag);
}

#[test]
fn a_feed_does_not_tell_how_a_game_of_hidden_roles_ended() {
    let home = Home::new();
    let log = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/logs/six-models-werewolf.jsonl.gz");
    assert_ends(&home.run(&["publish", log, "--out", "site"]), 0, "Published 1 log");
    assert_no_link_dangles(&home);
    let verdict = home.run(&["verify", "--json", log]).json();
    let ending = verdict["summary"].as_str().unwrap().trim_end_matches('.');
    let (feed, page) =
        (home.read("site/feed.xml"), home.read("site/games/six-models-werewolf.html"));
    assert_eq!(elements(&feed, "entry").len(), 1);
    for shared in [&feed, between(&page, "<head>", "</head>")[0]] {
        assert!(!shared.contains(ending) && !shared.contains(" win"), "{shared}");
    }
}

#[test]
fn the_front_page_does_not_grow_with_the_season() {
    let home = Home::new();
    let [short, long] = [50, 150].map(|games| {
        play_season(&home, games, SITE);
        let server = home.serve(&["serve", "spring"]);
        let shelves: Value = serde_json::from_slice(&server.get("games.json").unwrap()).unwrap();
        assert_eq!(
            shelves[0]["games"][games as usize - 1]["log"],
            json!(format!("logs/game-{games:04}.jsonl"))
        );
        gyoji::gzip(&server.get("").unwrap()).len()
    });
    assert!(long * 10 <= short * 12 && long < 100_000, "{short} and then {long} bytes");
}
