//! Games that are written as a script, from `gyoji new` to a verdict.

mod checking;
mod failing;
mod people;

use serde_json::{Value, json};

use crate::{
    provider::{Answer, Provider},
    support::Home,
};

const AUCTION: &str = include_str!("../scripts/auction.js");
const PLAYER: &str =
    concat!("exec:node '", env!("CARGO_MANIFEST_DIR"), "/tests/scripts/player.js'");

/// A home with the auction as `game.js`, after these changes to its text.
fn with_auction(changes: &[(&str, &str)]) -> Home {
    let change = |source: String, (old, new): &(&str, &str)| {
        assert!(source.contains(old), "{old}");
        source.replacen(old, new, 1)
    };
    let home = Home::new();
    home.write("game.js", changes.iter().fold(AUCTION.into(), change));
    home
}

fn records(home: &Home, log: &str) -> Vec<Value> {
    home.read(log).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn a_new_game_checks_plays_and_verifies_with_its_file_gone() {
    let home = Home::new();
    assert_eq!(home.run(&["new", "dice-duel"]).status, 0);
    assert!(home.read("gyoji.d.ts").contains("interface Game<"));
    let checked = home.run(&["check", "dice-duel.js", "--games", "8", "--json"]).json();
    assert_eq!(
        [&checked["errors"], &checked["warnings"], &checked["title"]],
        [&json!(0), &json!(0), &json!("Dice Duel")]
    );

    let played = home.run(&["play", "dice-duel.js", "--seat", "bot:careful", "--json"]).json();
    let log = played["file"].as_str().unwrap();
    assert!(log.starts_with("dice-duel-"), "{log}");
    let hash = gyoji::hash_file(&home.path("dice-duel.js")).unwrap();

    home.write("dice-duel.js", "mine");
    assert!(home.run(&["new", "dice-duel.js"]).stderr.contains("exists already"));
    assert_eq!(home.read("dice-duel.js"), "mine");
    let verdict = home.run(&["verify", log, "--json"]).json();
    assert_eq!((&verdict["status"], &verdict["game"]), (&json!("verified"), &json!("script")));
    assert_eq!(
        verdict["script"],
        json!({ "hash": hash, "name": "dice-duel", "title": "Dice Duel" })
    );
    assert!(home.run(&["verify", log]).stdout.contains(&format!("script  {hash}")));
}

#[test]
fn each_shipped_game_plays_by_name_and_has_no_fault() {
    let home = Home::new();
    // A league's folder is often named after its game.
    home.write("chess/plan.json", "");
    let short: [(&str, &[&str]); 5] = [
        ("chess", &["--option", "fen=7k/8/6K1/8/8/8/8/R7 w - - 90 1"]),
        ("Connect_Four", &[]),
        ("holdem", &["--option", "hands=2"]),
        ("liars-dice", &[]),
        ("prisoners-dilemma", &["--option", "rounds=2"]),
    ];
    for (name, options) in short {
        let played = home.run(&[&["play", name, "--json"], options].concat()).json();
        assert_eq!(played["status"], "verified", "{name}");
        let checked =
            home.run(&[&["check", name, "--games", "1", "--json"], options].concat()).json();
        assert_eq!(checked["findings"], json!([]), "{name}");
    }
}

#[test]
fn a_script_is_the_same_however_an_editor_saved_it() {
    let home = with_auction(&[]);
    home.write("WINDOWS.JS", format!("\u{feff}{}", AUCTION.replace('\n', "\r\n")));
    let digest = |file| {
        home.run(&["play", file, "--seed", "a", "--force", "--json"]).json()["digest"].clone()
    };
    assert_eq!(digest("WINDOWS.JS"), digest("game.js"));
}

#[test]
fn as_many_sit_as_are_named_within_the_scripts_bounds() {
    let home = with_auction(&[]);
    let play = |words: &[&str]| home.run(&[&["play", "game.js", "--json"], words].concat());
    let seats = |words: &[&str]| play(words).json()["seats"].as_array().unwrap().len();
    let named = |count| [vec!["--seat"], vec!["bot:random"; count]].concat();
    assert_eq!(
        [seats(&[]), seats(&named(1)), seats(&named(4)), seats(&["--seat-count", "4"])],
        [3, 3, 4, 4]
    );
    assert!(play(&named(5)).stderr.contains("Sealed Auction has 3 to 4 seats, but 5 are named"));
    assert!(play(&["--seat-count", "2"]).stderr.contains("3 to 4 seats, not 2"));
    assert!(play(&["--seat", "bot:shark"]).stderr.contains("the bots are bot:random"));
}

#[test]
fn an_option_is_json_or_else_text_and_keeps_to_the_kind_of_its_default() {
    let options = |home: &Home, given: &[&str]| {
        let given = given.iter().flat_map(|option| ["--option", option]);
        let run = home.run(&Vec::from_iter(
            ["play", "game.js", "--out", "g.jsonl", "--force"].into_iter().chain(given),
        ));
        if run.status == 0 {
            records(home, "g.jsonl")[0]["setup"]["options"].clone()
        } else {
            run.stderr.into()
        }
    };
    let any = with_auction(&[]);
    assert_eq!(
        options(&any, &["a=5", "b=true", "c=x=y", "d=[1]"]),
        json!({ "a": 5, "b": true, "c": "x=y", "d": [1] })
    );
    let known =
        with_auction(&[("  seats:", "  options: { code: '1', lots: 6, open: false },\n  seats:")]);
    assert_eq!(
        options(&known, &["code=007", "open=True"]),
        json!({ "code": "007", "lots": 6, "open": true })
    );
    for (home, given, why) in [
        (&any, &["a=1.5"][..], "must be whole"),
        (&any, &["a"], "KEY=VALUE"),
        (&any, &["a=1", "a=2"], "given twice"),
        (&known, &["lots=six"], "must be a whole number"),
        (&known, &["lot=5"], "it has code, lots, open"),
    ] {
        assert!(options(home, given).as_str().unwrap().contains(why), "{given:?}");
    }
    assert!(
        any.run(&["play", "landwars", "--option", "a=1"]).stderr.contains("for script games alone")
    );
}

#[test]
fn a_program_and_a_model_are_told_their_own_seat_alone() {
    let (home, provider) = (with_auction(&[]), Provider::start());
    provider.model("ash", |_| {
        Answer::Text(r#"I bid low. {"move": {"bid": 0}, "memory": "Thrift."}"#.into())
    });
    let run = provider.run(
        &home,
        &["play", "game.js", "--seat", PLAYER, "model:openai/ash", "--out", "g.jsonl", "--json"],
    );
    assert_eq!(run.json()["replies"], json!({ "checked": 18, "unchecked": 0 }));
    let exchanges = |turn: usize| records(&home, "g.jsonl")[turn]["private"]["exchanges"].clone();
    assert_eq!(exchanges(1)[0]["rejection"], "\"nonsense\" is not one of the legal moves");
    assert!(exchanges(6)[0]["reply"]["text"].as_str().unwrap().contains("\"xxxxxx\""));

    let last = provider.calls("ash").pop().unwrap();
    assert!(
        last.system.contains("Each seat has a secret purse")
            && last.user.contains("Your note: \"Thrift.\"")
    );
    assert!(!last.user.contains("purses") && !last.user.contains("xx"), "{}", last.user);
    assert!(
        last.body.to_string().contains(r#""bid":{"type":"integer","enum":[0,1,"#),
        "{}",
        last.body
    );
}

#[test]
fn a_roster_is_checked_on_a_game_whose_first_turn_asks_nobody() {
    let home = with_auction(&[
        (
            "(state) => state.purses.map",
            "(state) => state.sold.length === 0 ? [] : state.purses.map",
        ),
        ("({ bid }) => bid", "(move) => move?.bid ?? 0"),
    ]);
    home.write("roster.toml", format!("seats = [{PLAYER:?}]"));
    let run = home.run(&["check", "roster.toml", "--game", "game.js"]);
    assert_eq!((run.status, run.stdout.matches("passes").count()), (0, 3), "{}", run.stderr);
    assert_eq!(
        home.run(&["play", "game.js", "--seat", PLAYER, "--json"]).json()["replies"]["checked"],
        15
    );
}

#[test]
fn a_simulation_follows_each_player_through_the_seats() {
    let rigged = [
        ("{ scores: points }", "{ scores: points.map((_, seat) => +(seat === sold[0].buyer)) }"),
        (
            "export const result",
            "export const bots = { all: ({ purse }) => ({ bid: purse }), none: () => ({ bid: 0 }) };\nexport const result",
        ),
    ];
    let words = [
        "simulate", "game.js", "--games", "9", "--json", "--seat", "bot:none", "bot:all",
        "bot:none",
    ];
    let found = with_auction(&rigged).run(&words).json();
    let column = |rows: &str, name: &str| {
        Vec::from_iter(
            found[rows].as_array().unwrap().iter().map(|row| row[name].as_f64().unwrap()),
        )
    };
    assert_eq!(
        (column("players", "wins"), column("players", "mean_score")),
        (vec![0.0, 9.0, 0.0], vec![0.0, 1.0, 0.0])
    );
    assert_eq!((column("seats", "wins"), &found["mean_turns"]), (vec![3.0; 3], &json!(6.0)));
}
