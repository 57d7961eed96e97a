//! `gyoji compare`, on a league of one stand-in under three prompts.

use gyoji_core::Digest;
use serde_json::json;

use super::column;
use crate::{
    league::{FILE, assert_ends, field, home_with},
    provider::{Answer, Call, Provider},
    support::Home,
};

/// Each seat is dealt a card from -49 to 49, and bets 1 or 2 on it.
const GAME: &str = r#"export const info = { name: "bet", title: "Bet", seats: [3, 3], rules: "Bet on your card." };
export const setup = ({ seats }, random) => ({ cards: Array.from({ length: seats }, () => random.below(99) - 49), bets: null });
export const waiting = () => [0, 1, 2];
export const view = ({ cards }, seat) => ({ card: cards[seat] ?? null });
export const moves = () => [1, 2];
export const apply = (state, moves) => ({ ...state, bets: [0, 1, 2].map((seat) => moves[seat]) });
export const result = ({ cards, bets }) => bets && { scores: cards.map((card, seat) => card * bets[seat]) };
"#;

/// It heeds advice about its card. Other words only stir its coin.
fn stand_in(call: &Call) -> Answer {
    let is_high = match call.system.contains("Bet high on a good card") {
        true => !call.user.contains("\"card\":-"),
        false => Digest::of(format!("{}{}", call.system, call.user).as_bytes()).0[0] < 128,
    };
    Answer::Text(json!({ "move": 1 + u8::from(is_high) }).to_string())
}

fn played() -> Home {
    let seat =
        |name| format!("[[seats]]\nplayer = 'model:openai/ash'\ninstructions = '{name}.txt'\n");
    let (home, provider) =
        (home_with(&["advice", "calm", "keen"].map(seat).concat()), Provider::start());
    home.write("game.js", GAME);
    home.write("advice.txt", "Bet high on a good card.");
    home.write("calm.txt", "Stay calm.");
    home.write("keen.txt", "Be keen.");
    provider.model("ash", stand_in);
    let league = ["league", "game.js", "--roster", FILE, "--games", "48", "--seed", "ablation"];
    let run = provider.run(&home, &[&league[..], &["--out", "trial", "--jobs", "2"]].concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
    home
}

#[test]
fn a_prompt_that_helps_is_told_from_one_that_does_not_and_two_alike_are_not() {
    let home = played();
    let compare = |words: &[&str]| home.run(&[&["compare"], words].concat());
    let better = compare(&["advice", "calm", "trial", "--json"]).json();
    assert_eq!((&better["games"], &better["seeds"]), (&json!(48), &json!(16)));
    assert!(better["told_apart"] == true && better["difference"].as_f64() > Some(0.0), "{better}");
    assert_eq!(column(&better["arms"][0]["players"], "label"), json!(["ash+advice"]));
    assert_eq!(better["plan"], better["coverage"]["plans"][0]["digest"]);
    // A player's name serves as well, in any case, and the order only turns the sign.
    assert_ends(&compare(&["ASH+calm", "Advice", "trial"]), 0, "Told apart: advice does better");

    let alike = compare(&["keen", "calm", "trial", "--difference", "1"]);
    assert_ends(&alike, 0, "Not told apart: the difference may be chance");
    assert_ends(&alike, 0, "If the true difference is 1, a new league of about");

    assert_ends(&compare(&["calm", "ash+calm", "trial"]), 2, "would be compared with itself");
    assert_ends(
        &compare(&["calm", "kean", "trial"]),
        2,
        "conditions \"advice\", \"calm\", \"keen\"",
    );
    // A game that is dropped takes its deal with it, and is said to be missing.
    std::fs::remove_file(home.path("trial/game-0001.jsonl")).unwrap();
    let short = compare(&["advice", "calm", "trial"]);
    assert_ends(&short, 0, "in 45 games");
    assert_ends(&short, 0, "missing");
}

#[test]
fn games_of_two_plans_or_of_none_are_not_compared() {
    let home = Home::new();
    for out in ["one", "two"] {
        assert_eq!(home.run(&["league", "landwars", "--games", "2", "--out", out]).status, 0);
    }
    let compare = |paths: &[&str]| home.run(&[&["compare", "sniper", "closer"], paths].concat());
    assert_ends(&compare(&["one"]), 0, "in 2 games");
    assert_ends(&compare(&["one", "two"]), 2, "several plans");
    std::fs::remove_file(home.path("one/plan.json")).unwrap();
    assert_ends(&compare(&["one"]), 2, "no game that counts has its plan beside it");
    assert_ends(
        &compare(&["one", "two"]),
        0,
        "for want of a plan that fixed them beforehand: 2 games",
    );
}

#[test]
fn fallbacks_are_told_and_games_from_before_an_arm_joined_change_nothing() {
    let home = Home::new();
    let provider = field(|call| if call.turn() == 2 { Answer::Refusal } else { Answer::Sheet });
    let league = |more: &[&str]| {
        let run = provider.run(
            &home,
            &[&["league", "landwars", "--out", "trial", "--seed", "late"], more].concat(),
        );
        assert_eq!(run.status, 0, "{}", run.stderr);
    };
    league(&["--games", "6"]);
    league(&["--games", "8", "--amend", "--seat", "model:openai/ash"]);
    let compare = |more: &[&str]| home.run(&[&["compare", "ash", "sniper"], more].concat());
    assert_ends(&compare(&["trial"]), 0, "the referee made 2 moves for ash and 0 for sniper");
    assert_ends(&compare(&["trial", "--difference", "5"]), 2, "--difference is a share");

    let to_settle = |paths: &[&str]| {
        compare(&[paths, &["--json", "--difference", "0.1"]].concat()).json()["games_to_settle"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(
        to_settle(&["trial"]),
        to_settle(&["trial/game-0007.jsonl", "trial/game-0008.jsonl"])
    );
}
