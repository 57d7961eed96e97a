//! A player is its name together with what played.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    league::{assert_ends, field, records},
    provider::Answer,
    support::Home,
};

/// The label and the number of games of each player that has a name.
fn named(players: &Value, name: &str) -> Vec<(String, u64)> {
    let own = players.as_array().unwrap().iter().filter(|player| player["name"] == name);
    let record = |it: &Value| (it["label"].as_str().unwrap().into(), it["games"].as_u64().unwrap());
    Vec::from_iter(BTreeSet::from_iter(own.map(record)))
}

#[test]
fn two_models_or_two_settings_under_one_name_are_kept_apart() {
    let (home, provider) = (Home::new(), field(|_| Answer::Sheet));
    let seats =
        ["'model:openai/ash'", "'model:openai/elm'", "'model:openai/ash'\ntemperature = 0.5"];
    for (game, seat) in seats.iter().enumerate() {
        home.write("roster.toml", format!("[[seats]]\nname = 'local'\nplayer = {seat}"));
        let out = format!("logs/{game}.jsonl");
        let play = ["play", "landwars", "--roster", "roster.toml", "--out", &out];
        assert_eq!(provider.run(&home, &play).status, 0);
    }
    let labels =
        ["local (openai/ash)", "local (openai/ash, temperature 0.5)", "local (openai/elm)"];
    for command in ["ratings", "evidence"] {
        let players = home.run(&[command, "--json", "logs"]).json()["players"].take();
        assert_eq!(named(&players, "local"), labels.map(|label| (label.into(), 1)));
        assert_eq!(named(&players, "sniper"), [("sniper".into(), 3)]);
        let text = home.run(&[command, "logs"]);
        labels.iter().for_each(|label| assert_ends(&text, 0, label));
    }
    assert_eq!(home.run(&["export", "logs", "--out", "out"]).status, 0);
    let rows = records(&home, "out/results.jsonl");
    let own = rows.iter().filter(|row| row["player"] == "local");
    assert_eq!(
        BTreeSet::from_iter(own.map(|row| row["identity"].as_str().unwrap())),
        labels.into()
    );
}

#[test]
fn namesakes_are_kept_apart_at_a_table_and_in_pairs() {
    let home = Home::new();
    let scenario = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/nine.en.yaml");
    let games: [(&[&str], _); 2] = [
        (&[scenario, "--table"], ["sleuth", "random"]),
        (&["skirmish", "--time-limit", "5"], ["idle", "rush"]),
    ];
    for (game, bots) in games {
        for bot in bots {
            home.write("roster.toml", format!("[[seats]]\nname = 'mine'\nplayer = 'bot:{bot}'"));
            let more =
                ["--roster", "roster.toml", "--seed", bot, "--out", &format!("logs/{bot}.jsonl")];
            let run = home.run(&[&["play"], game, &more].concat());
            assert_eq!(run.status, 0, "{}", run.stderr);
        }
    }
    let ratings = home.run(&["ratings", "--json", "logs"]).json();
    let once = |bots: [&str; 2]| bots.map(|bot| (format!("mine (bot:{bot})"), 1));
    assert_eq!(named(&ratings["boards"][0]["players"], "mine"), once(["random", "sleuth"]));
    assert_eq!(named(&ratings["skirmish"]["players"], "mine"), once(["idle", "rush"]));
    let pairs = &ratings["skirmish"]["pairs"];
    assert!(pairs[0]["players"].as_array().unwrap().contains(&json!("mine")));
    assert!(pairs[0]["labels"].as_array().unwrap().contains(&json!("mine (bot:idle)")));
    let text = home.run(&["ratings", "logs"]).stdout;
    assert_eq!(text.matches("mine (bot:rush)").count(), 2, "{text}");
    assert!(text.contains("mine (bot:sleuth)"));
}

#[test]
fn a_player_is_the_same_with_either_race_and_a_bot_with_or_without_notes() {
    let home = Home::new();
    for command in [
        "play skirmish --time-limit 5 --seat bot:easy bot:idle --race orc --out logs/a.jsonl",
        "play skirmish --time-limit 5 --seat bot:easy bot:idle --race human --out logs/b.jsonl",
        "play skirmish --time-limit 5 --seat bot:easy bot:idle --out logs/c.jsonl",
        "play landwars --out logs/d.jsonl",
        "league landwars --games 1 --out logs/cup",
    ] {
        assert_eq!(home.run(&Vec::from_iter(command.split(' '))).status, 0, "{command}");
    }
    let ratings = home.run(&["ratings", "--json", "logs"]).json();
    assert_eq!(named(&ratings["skirmish"]["players"], "easy"), [("easy".into(), 3)]);
    assert_eq!(named(&ratings["players"], "sniper"), [("sniper".into(), 2)]);
}
