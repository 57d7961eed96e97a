//! `gyoji league --estimate`.

use serde_json::{Value, json};

use super::{column, league, two_prompts};
use crate::{
    league::{FILE, assert_ends, calls, field},
    provider::{Answer, INPUT_TOKENS, OUTPUT_TOKENS},
    support::Home,
};

#[test]
fn it_asks_nobody_writes_nothing_and_learns_from_the_games_that_are_played() {
    let (home, provider) = (two_prompts(), field(|_| Answer::Sheet));
    let estimate =
        |more: &[&str]| provider.run(&home, &league("6", &[&["--estimate"], more].concat()));
    let before = estimate(&["--json", "--reply-tokens", "200"]).json();
    assert!(calls(&provider).is_empty() && !home.path("spring").exists());
    assert_eq!((&before["basis"], &before["calls"]), (&json!("practice"), &json!(6 * 72)));
    assert_eq!(column(&before["players"], "cost_micros"), json!([216_000_000, 216_000_000]));
    // Twelve turns of 4 s each, for one game alone, and then for five at once.
    assert_eq!((&before["jobs"], &before["seconds"]), (&json!(8), &json!(2 * 12 * 4)));
    assert_ends(&estimate(&["--spending-cap", "5"]), 0, "more than the spending cap of 5.00");

    assert_eq!(provider.run(&home, &league("1", &[])).status, 0);
    let sent = calls(&provider).iter().map(|it| it.system.len() + it.user.len()).sum::<usize>();
    let guessed = before["input_tokens"].as_u64().unwrap() as usize * 3 / 6;
    assert!((sent..2 * sent).contains(&guessed), "{guessed} bytes, for {sent} that were sent");

    // The game and its six practice calls have cost 78.
    assert_ends(&estimate(&["--spending-cap", "400"]), 0, "comes to 438.00.\nThat is more than");
    let other = ["league", "werewolf-six", "--roster", FILE, "--games", "6", "--out", "spring"];
    assert_ends(&home.run(&[&other[..], &["--estimate"]].concat()), 2, "was begun with Land Wars");

    let after = estimate(&["--json"]).json();
    let members = ["basis", "games", "calls", "input_tokens", "output_tokens", "cost_micros"];
    assert_eq!(
        Value::from_iter(members.map(|member| after[member].clone())),
        json!(["played", 5, 360, 360 * INPUT_TOKENS, 360 * OUTPUT_TOKENS, 360_000_000])
    );
}

#[test]
fn every_game_has_one_and_a_model_with_no_price_has_no_cost() {
    let home = Home::new();
    let board = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/six.en.yaml");
    for game in [&[board][..], &["prisoners-dilemma"], &["skirmish", "--time-limit", "1m"]] {
        let rest = ["--estimate", "--games", "6", "--out", "spring", "--seat", "model:openai/ash"];
        let command = [&["league"], game, &rest].concat();
        let estimate = home.run(&[&command[..], &["--json"]].concat()).json();
        assert!(estimate["calls"].as_u64() > Some(6), "{estimate}");
        assert!(estimate["input_tokens"].as_u64() > estimate["calls"].as_u64(), "{estimate}");
        assert!(estimate["cost_micros"].is_null() && estimate["seconds"].as_u64() > Some(0));
        assert_ends(&home.run(&command), 0, "For a cost, give a `price` in a roster to: ash.");
    }
}
