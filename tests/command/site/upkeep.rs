//! Publishing over a site that is there already.

use std::{collections::BTreeSet, fs};

use serde_json::Value;

use super::{SITE, play_season, publish};
use crate::support::Home;

#[test]
fn a_new_game_rewrites_nothing_of_the_old_ones_but_the_link_to_it() {
    let home = Home::new();
    play_season(&home, 3, SITE);
    let before = publish(&home);
    let written =
        |name: &str| fs::metadata(home.path("site").join(name)).unwrap().modified().unwrap();
    let times = Vec::from_iter(before.keys().map(|name| (name.as_str(), written(name))));
    let rewritten =
        || BTreeSet::from_iter(times.iter().filter(|it| written(it.0) != it.1).map(|it| it.0));
    publish(&home);
    assert_eq!(rewritten(), BTreeSet::new());

    play_season(&home, 4, SITE);
    let after = publish(&home);
    let of_games = rewritten().into_iter().filter(|name| name.contains("game-"));
    assert_eq!(Vec::from_iter(of_games), ["games/game-0003.html"]);
    assert!(!rewritten().contains("about.html") && rewritten().contains("index.html"));
    fs::remove_dir_all(home.path("site")).unwrap();
    fs::remove_dir_all(home.path(".data/cache")).unwrap();
    assert!(publish(&home) == after);
}

#[test]
fn with_no_new_game_a_page_that_was_lost_or_edited_is_still_put_right() {
    let home = Home::new();
    play_season(&home, 2, SITE);
    let whole = publish(&home);
    fs::remove_file(home.path("site/games/game-0001.png")).unwrap();
    assert!(publish(&home) == whole);
    for name in ["index.html", "games.json", "logs/plan.json"] {
        let path = home.path("site").join(name);
        fs::write(&path, [fs::read(&path).unwrap(), b"\n".into()].concat()).unwrap();
        assert!(publish(&home) == whole, "{name}");
    }
}

#[test]
fn pages_go_with_their_game_but_its_log_and_the_operators_own_files_stay() {
    let home = Home::new();
    for name in ["a", "b"] {
        home.run(&["play", "landwars", "--out", &format!("spring/{name}.jsonl")]);
    }
    publish(&home);
    let own = ["CNAME", "about.html", "games/mine.html", "pkg/notes.txt"];
    own.iter().for_each(|name| home.write(&format!("site/{name}"), "mine"));
    fs::remove_file(home.path("spring/b.jsonl")).unwrap();
    let site = publish(&home);
    let kept = ["games/a.html", "games/b.html", "games/b.png", "logs/b.jsonl"];
    assert_eq!(kept.map(|name| site.contains_key(name)), [true, false, false, true]);
    assert!(own.iter().all(|name| home.read(&format!("site/{name}")) == "mine"));
}

#[test]
fn a_site_of_an_earlier_release_is_upgraded_and_keeps_that_releases_files_for_thirty_days() {
    let home = Home::new();
    home.copy("independent/plain.jsonl", "spring/a.jsonl");
    home.write(
        "site/logs/a.jsonl",
        gyoji_core::withhold(home.read("spring/a.jsonl").as_bytes())
            .unwrap()
            .unwrap_or(home.read("spring/a.jsonl")),
    );
    home.write("site/.gyoji-site", "");
    let earlier = ["site/pkg/landwars_bg.wasm", "site/pkg/0123456789ab/landwars.js"];
    let replaced = ["site/index.html", "site/games.json", "site/pkg/gyoji.js"];
    earlier.iter().chain(&replaced).for_each(|name| home.write(name, "earlier"));
    publish(&home);
    assert!(replaced.iter().all(|name| home.read(name) != "earlier"));

    for (days, is_kept) in [(29, true), (31, false)] {
        let mut mark: Value = serde_json::from_str(&home.read("site/.gyoji-site")).unwrap();
        let then = std::time::SystemTime::now() - std::time::Duration::from_hours(24 * days);
        let retired = mark["retired"].as_object_mut().unwrap();
        assert_eq!(Vec::from_iter(retired.keys()), ["0123456789ab"]);
        retired
            .values_mut()
            .for_each(|since| *since = humantime::format_rfc3339(then).to_string().into());
        home.write("site/.gyoji-site", mark.to_string());
        publish(&home);
        assert_eq!(earlier.map(|name| home.path(name).exists()), [true, is_kept]);
    }
    assert!(home.path("site/pkg/gyoji.js").exists());
}

#[test]
fn a_file_of_the_operators_own_is_not_replaced_by_a_page_of_that_name() {
    let home = Home::new();
    home.copy("independent/plain.jsonl", "spring/a.jsonl");
    home.write("site/.gyoji-site", "");
    home.write("site/feed.xml", "mine");
    let refused = home.run(&["publish", "spring", "--out", "site"]);
    assert!(refused.stderr.contains("the site has your own feed.xml"), "{}", refused.stderr);
    assert_eq!(home.read("site/feed.xml"), "mine");
    home.run(&["publish", "spring", "--out", "site", "--force"]);
    assert!(home.read("site/feed.xml").contains("<feed"));
}
