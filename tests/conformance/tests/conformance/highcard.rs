//! A game that was added by one crate and one line, through every command.

use gyoji_core::Finish;
use serde_json::{Value, json};

use crate::{
    ROOT,
    driver::{Answer as Scripted, Script, seed},
    forge::Log,
    provider::{Answer, Provider},
    random_play::noisy,
    resuming::LOG,
    samples::{self, REGISTRY, highest_card},
    support::{Home, Run},
};

const PROGRAM: &str = include_str!("../../../../examples/highcard/player.js");

#[track_caller]
fn succeeded(run: Run) -> Run {
    assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    run
}

#[track_caller]
fn run(home: &Home, words: &str) -> Run {
    succeeded(home.run(&Vec::from_iter(words.split(' '))))
}

#[test]
fn bots_play_it_and_the_help_offers_it() {
    let home = Home::new();
    assert!(run(&home, "play --help").stdout.contains("highcard"));
    let played = run(&home, "play highcard --seed 1 --out game.jsonl --json").json();
    assert_eq!((&played["game"], &played["turns"]), (&json!("highcard"), &json!(5)));
    assert_eq!(run(&home, "verify --json game.jsonl").json()["digest"], played["digest"]);

    let log = Log::parse(&home.read(LOG));
    home.write(LOG, log.set(7, "/result/scores/0", 99).unsigned().text());
    assert_eq!(home.run(&["verify", LOG]).status, 1);
}

#[test]
fn an_illegal_input_is_invalid_even_with_no_transcript_to_contradict_it() {
    let sample = samples::high_card(REGISTRY.named("highcard").unwrap());
    let log = || Log::parse(&noisy(&sample, 0).log).without_any("private");
    for (forged, fault) in [
        (log().set(2, "/inputs/1/move/card", 21), "seat 1: card 21 is not in the hand"),
        (log().set(2, "/inputs/1/move", Value::Null), "either a move or an absence"),
        (log().set(2, "/inputs/1/absence", "missing"), "either a move or an absence"),
        (log().set(2, "/inputs/2/seat", 3), "the seats that are to move"),
        (log().remove(2, "/inputs/2"), "the seats that are to move"),
        (log().remove(1, "/seats/2"), "the game has 3 seats"),
    ] {
        let problem = sample.verify(&forged.sealed().text()).problem.unwrap();
        assert!(problem.message.contains(fault), "{problem:?}");
    }
}

#[test]
fn a_program_and_a_model_play_it_and_a_refused_reply_has_a_second_try() {
    let (home, provider) = (Home::new(), Provider::start());
    home.write("player.mjs", PROGRAM);
    provider.model("ash", |call| {
        match call.user.contains("card 21 is not in the hand. This is your last try.") {
            true => highest_card(call),
            false => Answer::Text(json!({ "card": 21 }).to_string()),
        }
    });
    let seats = ["--seat", "exec:node player.mjs", "model:openai/ash"];
    let play = [&["play", "highcard", "--out", LOG, "--json"][..], &seats].concat();
    let verdict = succeeded(provider.run(&home, &play)).json();
    assert_eq!(
        (&verdict["replies"]["checked"], &verdict["replies"]["unchecked"]),
        (&json!(15), &json!(0))
    );
    for turn in &Log::parse(&home.read(LOG)).0[1..6] {
        let each = |list: &Value, name: &str| {
            Value::from_iter(list.as_array().unwrap().iter().map(|item| item[name].clone()))
        };
        assert_eq!(each(&turn["inputs"], "absence"), json!([null, null, null]));
        assert_eq!(each(&turn["private"]["exchanges"], "seat"), json!([0, 1, 1, 2]));
    }
}

#[test]
fn a_slip_is_named_for_the_second_try_and_the_draft_before_it_is_not_played() {
    let answer =
        &mut |_, _| Scripted::Text(r#"{"card": 1} {"card": 1+1}"#.into(), Finish::Complete);
    let sample = samples::all().into_iter().find(|sample| sample.name == "highcard").unwrap();
    let played =
        sample.play(Script { turns_max: 1, viewer: Some(0), ..Script::new(seed(0), answer) });
    let told = "Your reply was refused: the JSON is broken at line 1, column 22,";
    assert!(played.sent[1].contains(told), "{:?}", played.sent);
    assert_eq!(Log::parse(&played.log).get(2, "/inputs/0/absence"), "invalid");
}

#[test]
fn check_tries_each_player_of_a_roster() {
    let (home, provider) = (Home::new(), Provider::start());
    provider.model("ash", highest_card);
    provider.model("birch", |_| Answer::Text("I fold.".into()));
    home.write("roster.toml", "seats = ['model:openai/ash', 'model:openai/birch']");
    let run = provider.run(&home, &["check", "roster.toml", "--game", "highcard", "--json"]);
    let passed = Vec::from_iter(run.json_lines().iter().map(|trial| trial["passed"] == true));
    assert_eq!((run.status, passed), (1, vec![true, false, true]), "{}", run.stderr);
    assert_eq!(provider.calls("birch").len(), 2);
}

#[test]
fn a_league_is_played_rated_beside_another_game_and_exported() {
    let home = Home::new();
    let seats = "--seat bot:random bot:random bot:random bot:random";
    let league = run(&home, &format!("league highcard --games 8 --out logs --json {seats}")).json();
    let games = league["highcard"]["players"].as_array().unwrap().iter().map(|it| &it["games"]);
    assert_eq!(Vec::from_iter(games), [6; 4].map(|games| json!(games)).each_ref());

    let other = std::fs::read(format!("{ROOT}/tests/logs/released/landwars-1-bots.jsonl")).unwrap();
    home.write("other.jsonl", other);
    let both = run(&home, "ratings --json logs other.jsonl").json();
    assert_eq!((&both["highcard"], &both["games"]), (&league["highcard"], &json!(1)));
    let text = run(&home, "ratings logs other.jsonl").stdout;
    assert!(text.contains("High Card\nRatings from the finishing order of 8 qualified"), "{text}");
    assert!(text.contains("Land Wars\nRatings from the finishing order of 1 qualified"), "{text}");

    run(&home, "export logs other.jsonl --out tables");
    let rows = |table: &str| Log::parse(&home.read(&format!("tables/{table}.jsonl"))).0;
    let (seats, tricks) = (rows("highcard"), rows("highcard_tricks"));
    let sum = |rows: &[Value], name: &str| {
        rows.iter().map(|row| row[name].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!((seats.len(), tricks.len()), (24, 40));
    assert_eq!(sum(&seats, "score"), sum(&tricks, "prize"));
    assert_eq!(home.read("tables/highcard.csv").lines().count(), 25);
}

#[test]
fn a_player_that_never_answers_plays_its_lowest_cards_and_is_not_rated() {
    let (home, provider) = (Home::new(), Provider::start());
    provider.model("ash", |_| Answer::Text("I fold.".into()));
    let play = ["play", "highcard", "--seat", "model:openai/ash", "--out", LOG];
    succeeded(provider.run(&home, &play));
    let hands = provider.calls("ash").into_iter().filter_map(|call| {
        let hand = call.user.split_once("Your cards are ")?.1.split_once('.')?.0;
        serde_json::from_str::<Vec<u32>>(hand).ok()
    });
    let hands = Vec::from_iter(hands);
    assert_eq!(hands[hands.len() - 1], hands[1][4..]);
    assert_eq!(Log::parse(&home.read(LOG)).get(2, "/inputs/0/absence"), "invalid");
    assert_eq!(home.run(&["ratings", LOG]).status, 2);
}

#[test]
fn a_simulation_counts_each_players_wins() {
    let home = Home::new();
    let found = run(&home, "simulate highcard --games 60 --seed 1 --json").json();
    let wins = found["players"].as_array().unwrap().iter().map(|it| it["wins"].as_u64().unwrap());
    let wins = Vec::from_iter(wins);
    assert!(wins.len() == 3 && wins.iter().all(|wins| (10..=30).contains(wins)), "{found}");
    assert!(wins.iter().sum::<u64>() < 60, "a shared first place is no win: {found}");
    assert!(run(&home, "simulate highcard --games 2").stdout.starts_with("2 games between"));
}

#[test]
fn a_running_game_is_held_back_and_a_finished_one_is_published_without_its_replies() {
    let sample = samples::high_card(REGISTRY.named("highcard").unwrap());
    let (home, provider) = sample.command.unwrap().killed_at(3);
    let published = || {
        run(&home, "publish game.jsonl --out site --trust-players");
        home.read("site/logs/game.jsonl")
    };
    assert_eq!(published(), gyoji_core::HELD_BACK);
    let digest = succeeded(provider.run(&home, &["resume", LOG, "--json"])).json()["digest"].take();
    assert!(home.read(LOG).contains("My best") && !published().contains("My best"));
    assert_eq!(run(&home, "verify --json site/logs/game.jsonl").json()["digest"], digest);

    let page = home.run(&["publish", LOG, "--single-file", "--out", "page.html"]);
    assert!(page.status == 2 && page.stderr.contains("High Card has no replay"), "{}", page.stderr);
}
