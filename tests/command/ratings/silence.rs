//! A program that never answers has not lost a game, since it has not played one.

use serde_json::json;

use crate::{
    league::{assert_ends, records},
    support::Home,
};

#[test]
fn a_league_of_skirmish_names_such_matches_and_rates_the_rest() {
    let home = Home::new();
    let league = "league skirmish --json --games 6 --time-limit 2 --out cup --seat exec:true bot:idle bot:easy";
    let run = home.run(&Vec::from_iter(league.split(' ')));
    assert_ends(&run, 0, "game-0001.jsonl.gz is left out: true never gave a usable answer");
    let ratings = run.json();
    assert_eq!(ratings["skirmish"]["games"], 2);
    assert_eq!(ratings["skirmish"]["players"].as_array().unwrap().len(), 2);
    let first = &ratings["left_out"][0];
    assert_eq!(json!([first["why"], first["player"]]), json!(["unanswered", "true"]));
    assert_eq!(home.run(&["export", "cup", "--out", "out"]).status, 0);
    assert_eq!(records(&home, "out/skirmish_games.jsonl")[0]["unrated"], "unanswered");
}

#[test]
fn land_wars_and_a_scenario_name_it_too() {
    let scenario = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/nine.en.yaml");
    for game in ["landwars", scenario] {
        let league = ["league", game, "--games", "1", "--out", "cup", "--seat", "exec:true"];
        let run = Home::new().run(&league);
        assert_ends(&run, 2, "does not qualify, since true never gave a usable answer");
        assert_eq!(run.stdout, "");
    }
}
