//! `gyoji ratings`.

mod namesakes;
mod repeats;
mod silence;
mod versions;

use serde_json::{Value, json};

use crate::{
    league::assert_ends,
    support::{Home, fixture},
};

fn log(name: &str) -> String {
    fixture(&format!("independent/{name}.jsonl"))
}

#[test]
fn one_game_rates_its_players_in_their_finishing_order() {
    let home = Home::new();
    let verdict = home.run(&["verify", "--json", &log("coverage-44")]).json();
    let ratings = home.run(&["ratings", "--json", &log("coverage-44")]).json();
    let result = &verdict["result"];
    for place in 0..6 {
        let (player, seat) = (&ratings["players"][place], &result["standings"][place]["seat"]);
        let seat = seat.as_u64().unwrap() as usize;
        assert_eq!(player["name"], verdict["seats"][seat]["name"]);
        assert_eq!(player["wins"], u32::from(place == 0));
        assert_eq!(player["fallbacks"], 12 - result["authored"][seat].as_u64().unwrap());
    }
    let text = home.run(&["ratings", &log("coverage-44")]);
    assert_ends(&text, 0, &format!("{}–", ratings["players"][0]["rating_95"][0]));
    assert_ends(&text, 0, "Built-in bots are scripts");
}

#[test]
fn copies_forgeries_and_unqualified_games_change_nothing() {
    let home = Home::new();
    for name in ["season-1", "season-3", "plain"] {
        home.copy(&format!("independent/{name}.jsonl"), &format!("logs/{name}.jsonl"));
    }
    let clean = home.run(&["ratings", "--json", "logs"]);
    assert_eq!((clean.status, &clean.json()["games"]), (0, &json!(3)));
    for name in ["season-2", "in-progress", "winner-changed"] {
        home.copy(&format!("independent/{name}.jsonl"), &format!("logs/{name}.jsonl"));
    }
    home.copy("independent/plain.jsonl", "logs/twin.jsonl");
    let mixed = home.run(&["ratings", "--json", "logs"]);
    assert_eq!((mixed.status, &mixed.json()["players"]), (1, &clean.json()["players"]));
    let left_out = mixed.json()["left_out"].take();
    let reasons = Value::from_iter(left_out.as_array().unwrap().iter().map(|it| it["why"].clone()));
    assert_eq!(reasons, json!(["incomplete", "unqualified", "copy", "invalid"]));
}

#[test]
fn a_game_that_follows_a_damaged_one_does_not_count() {
    let home = Home::new();
    for name in ["season-1", "season-2", "season-3"] {
        home.copy(&format!("independent/{name}.jsonl"), &format!("logs/{name}.jsonl"));
    }
    let damaged =
        home.read("logs/season-2.jsonl").replacen("\"captured\":true", "\"captured\":false", 1);
    home.write("logs/season-2.jsonl", damaged);
    let run = home.run(&["ratings", "logs"]);
    assert_ends(&run, 1, "season-3.jsonl is left out: it is invalid");
    assert_ends(&run, 1, "of 1 qualified game\n");
}

#[test]
fn with_no_qualified_game_nobody_is_rated() {
    let run = Home::new().run(&["ratings", &log("all-fallback"), "absent.jsonl"]);
    assert_ends(&run, 2, "nobody can be rated");
    assert_eq!(run.stdout, "");
}
