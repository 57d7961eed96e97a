//! What the first release left on a user's disk when it was killed. The archive is never made again.
//! Scripts played every seat, the person's too.

use std::fs;

use flate2::read::GzDecoder;

use crate::{
    league::{assert_ends, records},
    support::Home,
};

pub fn home() -> Home {
    unpack(include_bytes!("stored-1.tar.gz"))
}

/// An archive of a working folder, in which `keys` is the data folder.
pub fn unpack(archive: &[u8]) -> Home {
    let home = Home::new();
    tar::Archive::new(GzDecoder::new(archive)).unpack(home.path("")).unwrap();
    fs::rename(home.path("keys"), home.path(".data")).unwrap();
    home
}

/// Runs a command, after which a log must have kept all that it had, and be verified under the same key.
fn assert_carries_on(home: &Home, command: &[&str], input: &[u8], log: &str) {
    let (before, signer) =
        (home.read(log), home.run(&["verify", "--json", log]).json()["signer"].clone());
    let run = home.pipe(command, input);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(home.read(log).starts_with(&before));
    assert_eq!(home.run(&["verify", "--signer", signer.as_str().unwrap(), log]).status, 0);
}

#[test]
fn a_season_in_the_middle_of_its_second_game_plays_to_its_end() {
    let home = home();
    assert_eq!(home.run(&["verify", "season"]).status, 3);
    home.write("season.toml", home.read("season.toml") + "pace = 'fast'\n");
    assert_carries_on(&home, &["season", "season.toml"], b"", "season/game-0002.jsonl");
    let verdicts = home.run(&["verify", "--json", "season"]).json_lines();
    assert_eq!(verdicts[2]["claims"]["previous"]["status"], "holds");
}

/// What the header of each of a folder's first three games says of its prompts.
pub fn transcripts(home: &Home, folder: &str) -> [serde_json::Value; 3] {
    let header = |game| records(home, &format!("{folder}/game-000{game}.jsonl")).remove(0);
    [1, 2, 3].map(|game| header(game)["private"]["transcript"].take())
}

#[test]
fn a_season_ends_its_game_with_the_old_prompts_and_says_that_it_goes_on_with_the_new() {
    let home = home();
    home.write("season.toml", home.read("season.toml") + "pace = 'fast'\n");
    let run = home.run(&["season", "season.toml"]);
    assert_ends(&run, 0, "has this release's prompts (gyoji-landwars-3)");
    let [first, second, third] = transcripts(&home, "season");
    assert_eq!((&first["version"], &first), (&"gyoji-landwars-1".into(), &second));
    assert_eq!(third["version"], "gyoji-landwars-3");
    assert_eq!(third["briefing"], gyoji_landwars::transcript::BRIEFING.trim_end());
    let mixed = "more than one version: gyoji-landwars-1, gyoji-landwars-3";
    assert_ends(&home.run(&["ratings", "season"]), 0, mixed);
    let ratings = home.run(&["ratings", "--json", "season"]).json();
    assert_eq!(ratings["transcripts"], serde_json::json!([first["version"], third["version"]]));
}

#[test]
fn a_saved_game_of_werewolf_is_resumed() {
    let choices = "\n2\n3\n4\n5\n6\n".repeat(40);
    assert_carries_on(&home(), &["resume", "village.jsonl"], choices.as_bytes(), "village.jsonl");
}

#[test]
fn a_match_is_resumed() {
    let home = home();
    home.write("swarm.js", include_str!("../../examples/bots/swarm.js"));
    assert_carries_on(&home, &["resume", "match.jsonl"], b"", "match.jsonl");
}

#[test]
fn leagues_are_lengthened() {
    let home = home();
    let league = ["league", "landwars", "--games", "3", "--out", "league"];
    assert_carries_on(&home, &league, b"", "league/game-0002.jsonl");
    let duels = "league skirmish --games 4 --time-limit 1m --seat bot:rush bot:easy --out duels";
    assert_eq!(home.run(&Vec::from_iter(duels.split(' '))).status, 0);
    assert_eq!(home.run(&["verify", "--json", "league", "duels"]).json_lines().len(), 7);
}
