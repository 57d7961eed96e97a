//! A roster's `instructions`, `condition` and `seats`.

mod ablation;
mod estimate;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{league::*, provider::Answer, support::Home};

/// One model in three seats with instructions, and in three without. Each reply costs 1.
const TWO_PROMPTS: &str = r#"
[[seats]]
player = "model:openai/ash"
instructions = "terse.txt"
seats = 3
price = { input = 0, output = 5000 }

[[seats]]
player = "model:openai/ash"
condition = "plain"
seats = 3
price = { input = 0, output = 5000 }
"#;
const TERSE: &str = "Be terse.\nVery.";

fn two_prompts() -> Home {
    let home = home_with(TWO_PROMPTS);
    home.write("terse.txt", TERSE);
    home
}

fn league<'a>(games: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["league", "landwars", "--out", "spring", "--roster", FILE, "--games", games], more].concat()
}

fn column(list: &Value, member: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[member].clone()).collect()
}

#[test]
fn instructions_follow_the_briefing_in_their_own_seats_and_outlive_their_file() {
    let home = two_prompts();
    let provider = field(|call| if call.turn() == 3 { Answer::Hang } else { Answer::Sheet });
    let mut referee = Referee::start(provider.command(&home, PLAY));
    referee.hear("Turn 3 of 12");
    referee.kill();
    home.write("terse.txt", "Ramble.");
    let provider = field(|_| Answer::Sheet);
    assert_eq!(provider.run(&home, RESUME).status, 0);

    let calls = calls(&provider);
    let usual = &calls.iter().find(|call| call.seat() == 3).unwrap().system;
    for call in &calls {
        let own = if call.seat() < 3 { format!("{usual}\n\n{TERSE}") } else { usual.clone() };
        assert_eq!(call.system, own);
    }
    let names = column(&verified(&home, LOG)[0]["seats"], "name");
    assert_eq!((&names[0], &names[5]), (&json!("ash+terse #1"), &json!("ash+plain #3")));
}

#[test]
fn a_players_seats_are_rated_and_published_as_one_with_its_condition_and_cost() {
    let (home, provider) = (two_prompts(), field(|_| Answer::Sheet));
    let run = provider.run(&home, &league("2", &["--json"]));
    let mut players = run.json()["players"].take();
    players.as_array_mut().unwrap().sort_by_key(|player| player["name"].to_string());
    assert_eq!(column(&players, "label"), json!(["ash+plain", "ash+terse"]));
    assert_eq!(column(&players, "condition"), json!(["plain", "terse"]));
    assert_eq!(column(&players, "answered_by"), json!(["ash", "ash"]));
    assert_eq!(column(&players, "games"), json!([6, 6]));
    assert_eq!(column(&players, "seats"), json!([3, 3]));
    assert_eq!(column(&players, "cost_micros_per_game"), json!([12_000_000, 12_000_000]));
    assert!(!run.stderr.contains("Built-in bots"), "{}", run.stderr);
    assert_ends(&home.run(&["ratings", "spring"]), 0, "ash+terse: 12.00");

    assert_eq!(home.run(&["publish", "spring", "--out", "site"]).status, 0);
    let pages = home.path("site/players").read_dir().unwrap().map(|file| file.unwrap().path());
    assert_eq!(pages.filter(|page| page.extension().unwrap() == "html").count(), 2);

    assert!(home.read("site/index.html").contains("each counts as one of its games"));
    // The evidence, and its page, need the seats of a game to be different players.
    let evidence = home.run(&["evidence", "--json", "spring"]).json();
    assert_eq!(column(&evidence["players"], "games"), json!([2, 2, 2, 2, 2, 2]));

    // An editor's marks make no other player, but other words do.
    home.write("terse.txt", "\u{feff}\r\nBe terse.\r\nVery.\r\n\r\n");
    assert_ends(&provider.run(&home, &league("2", &[])), 0, "No game was played now");
    home.write("terse.txt", "Be curt.");
    assert_ends(
        &provider.run(&home, &league("3", &[])),
        2,
        "was begun with the model \"ash+terse #1\"",
    );
}

#[test]
fn more_players_than_seats_take_turns() {
    let home = home_with(
        "seats = [{ player = 'bot:random', seats = 4 }, { player = 'bot:sniper', seats = 4 }]",
    );
    let run = home.run(&league("8", &["--json"]));
    assert_eq!(column(&run.json()["players"], "games"), json!([24, 24]), "{}", run.stderr);
    let verdicts = home.run(&["verify", "--json", "spring"]).json_lines();
    let first_seats = verdicts.iter().map(|it| it["seats"][0]["name"].to_string());
    assert_eq!(BTreeSet::from_iter(first_seats).len(), 8);
    assert_ends(&home.run(PLAY), 2, "Land Wars has 6 seats, but 8 are named");

    home.write(
        FILE,
        "seats = [{ player = 'bot:sleuth', seats = 4 }, { player = 'bot:random', seats = 3 }]",
    );
    let board = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/six.en.yaml");
    let run =
        home.run(&["league", board, "--out", "wolves", "--roster", FILE, "--games", "7", "--json"]);
    let mut games = column(&run.json()["boards"][0]["players"], "games");
    games.as_array_mut().unwrap().sort_by_key(Value::as_u64);
    assert_eq!(games, json!([18, 24]));
    assert_ends(&home.run(&["compare", "sleuth", "random", "wolves"]), 0, "that a seat's side won");
}

#[test]
fn bots_that_fill_a_table_of_models_are_announced() {
    let home = Home::new();
    let said = |game: &str, seats: &[&str]| {
        let command = ["league", game, "--out", "spring", "--games", "6", "--estimate", "--seat"];
        home.run(&[&command, seats].concat()).stderr
    };
    let four = said("landwars", &["model:openai/ash", "bot:sniper"]);
    assert!(four.contains("which are no language models, fill 4 seats: "), "{four}");
    assert!(said("prisoners-dilemma", &["model:openai/ash"]).contains("fill 1 seat"));
    assert!(!said("landwars", &["bot:sniper"]).contains("fill"));
}

#[test]
fn a_slip_in_a_roster_is_named() {
    let home = two_prompts();
    home.write("empty.txt", " \r\n");
    for (game, seat, words) in [
        ("landwars", "player = 'bot:random', instructions = 'terse.txt'", "is sent no prompt"),
        ("skirmish", "player = 'exec:node', instructions = 'terse.txt'", "only a `model:` seat"),
        ("landwars", "player = 'exec:node', instructions = 'gone.txt'", "gone.txt"),
        ("landwars", "player = 'exec:node', instructions = 'empty.txt'", "are empty"),
        (
            "landwars",
            "player = 'exec:node', instructions = \"Be\\nterse\"",
            "the name of a text file",
        ),
        ("landwars", "player = 'exec:node', condition = ''", "`condition` is a whole number, or"),
        ("landwars", "player = 'bot:random', seats = 0", "from 1 to 64"),
        (
            "landwars",
            "player = 'bot:random', seats = 2, name = 'a' }, { player = 'bot:random', name = 'a'",
            "two players are named \"a\"",
        ),
        ("skirmish", "player = 'bot:easy', seats = 2", "a match against itself"),
    ] {
        home.write(FILE, format!("seats = [{{ {seat} }}]"));
        let run = home.run(&["league", game, "--out", "spring", "--roster", FILE, "--games", "2"]);
        assert_ends(&run, 2, words);
    }
}
