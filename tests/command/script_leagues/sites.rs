//! What a site shows of a script's games, and when.

use std::fs;

use serde_json::Value;

use super::{aborts::with_one_leg_aborted, high_card, league, log};
use crate::support::{Home, Server};

const BOTS: &str = "export const bots";

fn text(site: &Server, path: &str) -> String {
    String::from_utf8(site.get(path).unwrap()).unwrap()
}

fn is_held(site: &Server, game: u32) -> bool {
    text(site, &format!("logs/game-{game:04}.jsonl")) == gyoji_core::HELD_BACK
}

/// Makes a finished game look as it did after its first turn.
fn rewind(home: &Home, game: u32) {
    home.write(&log(game), String::from_iter(home.read(&log(game)).split_inclusive('\n').take(2)));
    home.write(&format!("{}.journal", log(game)), "");
}

#[test]
fn a_deal_is_held_back_until_its_last_leg_ends_even_in_a_public_game() {
    let home = high_card(&[("rules:", "public: true, rules:")]);
    league(&home, "--seat-count 3 --games 6");
    let (site, whole) = (home.serve(&["serve", "out"]), home.read(&log(6)));
    let held = |site: &Server| Vec::from_iter((1..=6).filter(|&game| is_held(site, game)));
    rewind(&home, 6);
    assert_eq!(held(&site), [4, 5, 6]);
    assert!(held(&home.serve(&["serve", "out", "--trust-players"])).is_empty());
    home.write(&log(6), whole);
    fs::remove_file(home.path("out/game-0006.jsonl.journal")).unwrap();
    assert!(held(&site).is_empty());
}

#[test]
fn a_running_game_is_given_out_only_if_it_is_public() {
    for (info, is_secret) in [("rules:", true), ("public: true, rules:", false)] {
        let home = high_card(&[("rules:", info), ("random.below(99) - 49", "7")]);
        league(&home, "--seat COUNTER --games 2");
        rewind(&home, 2);
        let site = home.serve(&["serve", "out"]);
        assert_eq!([1, 2].map(|game| is_held(&site, game)), [false, is_secret]);
        assert_eq!(text(&site, "").contains("No result yet"), !is_secret);
        assert!(!text(&site, "logs/game-0002.jsonl").contains("asked "));
    }
}

#[test]
fn an_aborted_game_is_called_so_and_holds_nothing_back() {
    let (home, rated) = with_one_leg_aborted("bot:shy");
    let site = home.serve(&["serve", "out"]);
    assert!(!(1..=6).any(|game| is_held(&site, game)));
    let front = text(&site, "");
    assert!(front.contains("; aborted: ") && !front.contains("In progress"), "{front}");
    let number = rated["coverage"]["plans"][0]["aborted"][0]["number"].as_u64().unwrap();
    let page = text(&site, &format!("games/game-{number:04}.html"));
    assert!(page.contains("The game was aborted") && page.contains("no &lt;b&gt;luck"), "{page}");
    assert!(!page.contains("<b>luck") && !text(&site, "games.json").contains("seat 1: 2"));
    assert_eq!(site.get(&format!("logs/game-{number:04}.jsonl.aborted")), Err(404));
}

#[test]
fn every_page_names_the_script_and_its_picture_stays_a_picture() {
    let draw = r#"export const draw = () => [{ type: "cards", cards: ["Ah", "</text><img src=x>", null] }]; export const bots"#;
    let home = high_card(&[(BOTS, draw), ("High Card", "Land Wars")]);
    let rated = league(&home, "--games 2 --json").json();
    assert_eq!(home.run(&["publish", "out", "--out", "site"]).status, 0);
    let hash = &rated["scripts"][0]["hash"].as_str().unwrap()[..8];
    for page in
        ["index.html", "games/game-0001.html", "players/bold.html", "archive/1.html", "feed.xml"]
    {
        let page = home.read(&format!("site/{page}"));
        assert!(
            page.contains(&format!("(script {hash})")) && !page.contains("<img src=x"),
            "{page}"
        );
    }
    let front = home.read("site/index.html");
    assert!(front.contains("&lt;/text&gt;&lt;img") && front.contains("Mean score"), "{front}");
    let mean = rated["scripts"][0]["players"][0]["mean_score"].as_f64().unwrap();
    assert!(front.contains(&format!(">{mean:.2}")), "{mean}");
    assert!(fs::read(home.path("site/games/game-0001.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_picture_that_never_ends_or_is_too_heavy_gives_way_to_the_scores() {
    for draw in [
        "{ for (;;); }",
        r#"[{ type: "dice", dice: Array(9000).fill(6) }]"#,
        r#"[{ type: "text", text: "Only words." }]"#,
    ] {
        let home = high_card(&[(BOTS, &format!("export const draw = () => {draw}; {BOTS}"))]);
        let played = home.run(&["play", "game.js", "--out", "one/g.jsonl", "--json"]).json();
        let page = text(&home.serve(&["serve", "one"]), "games/g.html");
        let is_drawn = |score: &Value| page.contains(&format!("<text>{score}</text>"));
        assert!(played["result"]["scores"].as_array().unwrap().iter().all(is_drawn), "{page}");
        assert!(page.len() < 40_000, "{}", page.len());
    }
}

#[test]
fn a_game_of_one_seat_has_scores_but_no_winner_and_no_rating() {
    let home = high_card(&[("[2, 3]", "[1, 1]")]);
    let rated = league(&home, "--seat bot:bold bot:shy --games 6 --json").json();
    let players = rated["scripts"][0]["players"].as_array().unwrap();
    assert!(
        players.len() == 2 && players.iter().all(|it| it["rating"].is_null() && it["wins"] == 0)
    );
    let front = text(&home.serve(&["serve", "out"]), "");
    assert!(
        front.contains("Mean score") && !front.contains(">Rating<") && !front.contains(">Won<")
    );
}
