//! What programs and remote players are told when a game of turns is over.

use serde_json::{Value, json};
use tungstenite::Message;

use crate::{
    league::{assert_ends, records, verified},
    programs::start_remote,
    support::Home,
};

const SIX: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/six.en.yaml");
const FOLLOWER: &str = include_str!("../../examples/programs/follower.js");
const WEAKEST: &str = include_str!("../../examples/programs/weakest.js");

/// An example program, which also runs `script` on each ending, with the message in `line`.
fn home_with(example: &str, script: &str) -> Home {
    let home = Home::new();
    let listener = format!(
        "import fs from 'node:fs';
         createInterface(process.stdin).on('line', (line) => {{ if (JSON.parse(line).t === 'end') {{ {script} }} }});\n"
    );
    home.write("player.mjs", listener + example);
    home
}

/// It takes a moment, so a program that is ended at once writes nothing.
const KEEP: &str = "setTimeout(() => fs.appendFileSync('endings.txt', line + '\\n'), 100)";
const PLAYER: &str = "exec:node player.mjs";

fn land_wars_ending(verdict: &Value, seat: usize) -> Value {
    let standings = verdict["result"]["standings"].as_array().unwrap();
    json!({
        "t": "end",
        "game": "landwars",
        "seat": seat,
        "place": 1 + standings.iter().position(|row| row["seat"] == seat).unwrap(),
        "won": verdict["result"]["winner"] == seat,
        "result": verdict["result"],
        "summary": verdict["summary"],
        "digest": verdict["digest"],
    })
}

fn endings_by_seat(home: &Home) -> Vec<Value> {
    let mut endings = records(home, "endings.txt");
    endings.sort_by_key(|ending| ending["seat"].as_u64());
    endings
}

#[test]
fn each_program_is_told_the_result_and_has_a_moment_to_act_on_it() {
    let home = home_with(WEAKEST, KEEP);
    let run = home.run(&[&["play", "landwars", "--json", "--seat"][..], &[PLAYER; 6]].concat());
    let expected = Vec::from_iter((0..6).map(|seat| land_wars_ending(&run.json(), seat)));
    assert_eq!(endings_by_seat(&home), expected);
    assert_eq!(expected.iter().filter(|ending| ending["won"] == true).count(), 1);
    assert_ends(&run, 0, "| I finished in place 6.");
}

#[test]
fn first_place_in_a_game_that_does_not_qualify_is_no_win() {
    let home = home_with(WEAKEST, KEEP);
    let seats = [&[PLAYER; 5][..], &["exec:true"]].concat();
    home.run(&[&["play", "landwars", "--seed", "a", "--seat"][..], &seats].concat());
    let endings = endings_by_seat(&home);
    assert!(endings.iter().any(|ending| ending["place"] == 1));
    assert_eq!(Vec::from_iter(endings.iter().map(|ending| &ending["won"])), [false; 5]);
}

#[test]
fn at_a_table_each_of_the_winning_side_has_won() {
    let home = home_with(FOLLOWER, KEEP);
    let play = ["play", SIX, "--table", "--json", "--seed", "a", "--seat"];
    let verdict = home.run(&[&play[..], &[PLAYER; 6]].concat()).json();
    let (endings, winners) = (endings_by_seat(&home), &verdict["result"]["winners"]);
    assert_eq!(endings.len(), 6);
    for ending in &endings {
        assert_eq!(
            (&ending["result"], &ending["digest"]),
            (&verdict["result"], &verdict["digest"])
        );
        assert_eq!(ending["won"], ending["place"] == 1);
    }
    let won = endings.iter().filter(|ending| ending["won"] == true).count();
    assert!((1..6).contains(&won) && won == winners.as_array().unwrap().len());
}

#[test]
fn a_program_that_plays_game_after_game_is_told_of_each() {
    let (league, season) = (home_with(WEAKEST, KEEP), home_with(WEAKEST, KEEP));
    let line = ["league", "landwars", "--games", "2", "--out", "cup", "--seat", PLAYER];
    assert_ends(&league.run(&line), 0, "2 qualified games");
    let entry = |name| format!("{{ name = '{name}', player = '{PLAYER}' }}");
    let [seats, candidates] =
        ["abcdef", "gh"].map(|names| Vec::from_iter(names.chars().map(entry)).join(", "));
    season.write(
        "cup.toml",
        format!("games = 2\npace = 'fast'\nseats = [{seats}]\ncandidates = [{candidates}]"),
    );
    assert_ends(&season.run(&["season", "cup.toml"]), 0, "The season is over");
    // In the season that includes the program that is eliminated, and so is ended after one game.
    for (home, programs) in [(league, 1), (season, 6)] {
        let endings = records(&home, "endings.txt");
        for verdict in home.run(&["verify", "--json", "cup"]).json_lines() {
            let told = endings.iter().filter(|ending| ending["digest"] == verdict["digest"]);
            assert_eq!(told.count(), programs);
            assert_eq!(verdict["result"]["authored"], json!([12, 12, 12, 12, 12, 12]));
        }
    }
}

#[test]
fn a_program_that_hangs_dies_or_floods_at_the_ending_spoils_nothing() {
    for script in ["for (;;);", "process.exit(1)", "for (;;) fs.writeSync(1, '{}\\n')"] {
        let home = home_with(WEAKEST, script);
        let run = home.run(&["play", "landwars", "--out", "g.jsonl", "--seat", PLAYER]);
        assert_ends(&run, 0, "verified");
        assert_eq!(verified(&home, "g.jsonl")[0]["result"]["authored"][0], 12);
    }
}

#[test]
fn a_remote_player_is_told_before_its_connection_drops() {
    let home = Home::new();
    home.write("r.toml", "listen = '127.0.0.1:0'\nseats = ['remote']");
    let (mut referee, address) =
        start_remote(&home, &["play", "landwars", "--roster", "r.toml", "--out", "g.jsonl"]);
    let (mut socket, _) = tungstenite::connect(address).unwrap();
    let mut last = Value::Null;
    while let Ok(message) = socket.read() {
        let Message::Text(text) = message else { continue };
        last = serde_json::from_str(&text).unwrap();
        if last["t"] == "ask" {
            socket.send(Message::text("I pass.")).unwrap();
        }
    }
    assert!(referee.wait().unwrap().success());
    assert_eq!(last, land_wars_ending(&verified(&home, "g.jsonl")[0], 0));
}
