//! Leagues of scripted stand-ins for models.

use super::*;
use crate::{
    league::{FILE, Referee, SEATS, calls, field, roster},
    provider::{Answer, Call, INPUT_TOKENS, Provider},
    scenario_play::first_legal_saying,
};

/// Names the first target on offer for every choice, and says something that looks like a formula.
fn obliging(call: &Call) -> Answer {
    first_legal_saying(call, "=1+1")
}

/// The six-seat board with one turn of talk a day, so that a game is some twenty replies.
fn home_of_models(settings: &str) -> Home {
    let home = home();
    let board = home.read("six.yaml");
    assert!(board.contains("turns: 7"));
    home.write("six.yaml", board.replace("turns: 7", "turns: 1"));
    home.write(FILE, roster(settings, &[]));
    home
}

#[test]
fn the_cap_is_for_the_whole_league_and_the_tables_say_what_was_paid() {
    let (home, provider) = (home_of_models("spending_cap = 22"), field(obliging));
    let run = |more: &[&str]| {
        provider.run(&home, &arguments("six.yaml", "2", &[&["--roster", FILE], more].concat()))
    };
    // Every reply costs 1, the eighteen trial calls too.
    for _ in 0..2 {
        assert_ends(&run(&[]), 3, "22.00 is spent");
        assert_eq!(calls(&provider).len(), 22);
    }
    assert_ends(&run(&["--spending-cap", "1000"]), 0, "2 qualified games");
    let paid = calls(&provider).len();
    let longer = arguments("six.yaml", "3", &["--roster", FILE]);
    assert_ends(&provider.run(&home, &longer), 3, &format!("{paid}.00 is spent"));
    assert!(!home.path(game(3)).exists());

    assert_eq!(home.run(&["export", "spring", "--out", "out"]).status, 0);
    let replies = records(&home, "out/scenario_replies.jsonl");
    assert_eq!(replies.len(), paid - 18);
    for name in SEATS {
        let own = Vec::from_iter(replies.iter().filter(|row| row["player"] == name));
        let asked = &provider.calls(name)[3..];
        assert_eq!(own.len(), asked.len());
        for (row, call) in own.into_iter().zip(asked) {
            assert_eq!(
                (&row["cost_micros"], &row["input_tokens"]),
                (&json!(1_000_000), &json!(INPUT_TOKENS))
            );
            let name = row["character"].as_str().unwrap().replace("player", "robin");
            assert!(
                call.user.to_lowercase().contains(&format!("you are {name}.")),
                "{}",
                call.user
            );
            // A name would let a player carry what it learnt of another from game to game.
            assert!(SEATS.iter().all(|name| {
                !format!("{}{}", call.system, call.user).contains(&format!("\"{name}\""))
            }));
        }
    }
    assert_eq!(records(&home, "out/scenario_speech.jsonl")[0]["text"], "=1+1");
    assert!(home.read("out/scenario_speech.csv").contains(",'=1+1,"));
}

#[test]
fn a_killed_league_goes_on_with_the_same_deal_and_pays_for_no_reply_twice() {
    let home = home_of_models("");
    let provider = field(|call| if call.number == 4 { Answer::Hang } else { obliging(call) });
    let command = arguments("six.yaml", "6", &["--roster", FILE]);
    let mut referee = Referee::start(provider.command(&home, &command));
    let seating = referee.hear("Game 1 of 6");
    crate::league::wait_until(|| calls(&provider).len() == 25);
    assert_ends(&provider.run(&home, &command), 2, "another referee");
    referee.kill();
    let (before, provider) = (home.read(&game(1)), field(obliging));
    let run = provider.run(&home, &command);
    assert_ends(&run, 0, "6 qualified games");
    assert!(run.stderr.contains(&seating) && home.read(&game(1)).starts_with(&before));
    assert_eq!(shares(&home, 1..=6), vec![pool(&home); 6]);
    let verdicts = home.run(&["verify", "--json", "spring"]).json_lines();
    let replies: u64 = verdicts.iter().map(|it| it["replies"]["checked"].as_u64().unwrap()).sum();
    assert_eq!(calls(&provider).len() as u64, replies - 6);
}

#[test]
fn a_run_of_unqualified_games_pauses_it() {
    let (home, provider) = (home_of_models(""), field(|_| Answer::Refusal));
    let run = provider.run(&home, &arguments("six.yaml", "6", &["--seat", "model:openai/ash"]));
    assert_ends(&run, 3, "3 games in a row did not qualify");
}

#[test]
fn the_example_roster_seats_nine_models() {
    let (home, provider, roster) = (home(), Provider::start(), example("table.toml"));
    let models = roster.lines().filter_map(|line| line.strip_prefix("  \"model:")?.split_once('/'));
    models.for_each(|(_, name)| provider.model(name.trim_end_matches("\","), obliging));
    home.write(FILE, &roster);
    let run = provider.run(&home, &arguments("nine.yaml", "1", &["--json", "--roster", FILE]));
    let kinds = Vec::from_iter(
        items(&run.json()["boards"][0]["players"]).iter().map(|it| it["kind"].clone()),
    );
    assert_eq!(kinds, ["model"; 9]);
}
