//! A person at a table cannot tell from the terminal who is asked by night. Each test plays one game
//! in which the model is the seer and one in which it is not, and compares all that is printed.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{A_DAY, LAST_CHOICE, seed_dealing, typing_into};
use crate::{
    provider::{Answer, Call, Provider},
    reports::Report,
    scenario_play::SIX,
    support::{Home, Run},
};

/// A reply costs 1. The three of the practice, seven turns of talk and the vote have cost 11 by dusk.
const ROSTER: &str = "seats = [
  'human',
  { player = 'model:openai/m', name = 'oracle', price = { input = 0, output = 5000 } },
  'exec:node last.cjs', 'exec:node last.cjs', 'exec:node last.cjs', 'exec:node last.cjs',
]";

/// In both, the person and the two who die are passengers.
static SEEDS: LazyLock<[String; 2]> = LazyLock::new(|| {
    ["seer", "passenger"].map(|role| {
        let passengers = ["player", "anselm", "lazlo"].map(|who| (who, "passenger"));
        seed_dealing(SIX, &[&passengers[..], &[("odile", role)]].concat())
    })
});

fn is_by_night(call: &Call) -> bool {
    // In the practice, the model has said nothing.
    call.user.contains("Hm.") && call.schema().unwrap()["properties"].get("inspect").is_some()
}

fn last_choice(call: &Call) -> Answer {
    let members = call.schema().unwrap()["properties"].as_object().unwrap().iter();
    let reply = members.filter_map(|(name, schema)| match name.as_str() {
        "say" => Some((name.clone(), json!("Hm."))),
        "suspect" | "report" => None,
        _ => Some((name.clone(), schema["enum"].as_array()?.last()?.clone())),
    });
    Answer::Text(Value::from_iter(reply).to_string())
}

/// The person passes a day, votes for Lazlo, and passes three more turns.
fn play_both(provider: &Provider, more: &[&str]) -> [(Home, Run); 2] {
    SEEDS.each_ref().map(|seed| {
        let home = Home::new();
        home.write("last.cjs", LAST_CHOICE);
        home.write("r.toml", ROSTER);
        let play = ["play", SIX, "--table", "--roster", "r.toml", "--out", "g.jsonl", "--seed"];
        let mut command = provider.command(&home, &play);
        let run =
            typing_into(command.arg(seed).args(more), &home, &format!("{A_DAY}lazlo\n\n\n\n"));
        (home, run)
    })
}

#[track_caller]
fn assert_alike([seer, passenger]: [&Run; 2], status: i32, words: &str) {
    // The key's path is in each game's own folder.
    let [first, second] = [seer, passenger].map(|run| {
        Vec::from_iter(run.stderr.lines().filter(|line| !line.starts_with("Made a signing key")))
    });
    assert_eq!((seer.status, first), (passenger.status, second));
    assert!(seer.status == status && seer.stderr.contains(words), "{}", seer.stderr);
}

fn calls_by_night(provider: &Provider) -> usize {
    provider.calls("m").iter().filter(|call| is_by_night(call)).count()
}

#[test]
fn neither_standard_error_nor_retries_nor_a_failure_shows() {
    let provider = Provider::start();
    provider.model("m", |call| match (is_by_night(call), call.number) {
        (true, 11) => Answer::Fail(500),
        (true, _) => Answer::Quota,
        (false, _) => last_choice(call),
    });
    let [(_, seer), (_, passenger)] = play_both(&provider, &[]);
    assert_alike([&seer, &passenger], 3, "== Day 2");
    assert!(!seer.stderr.contains("asked:"), "{}", seer.stderr);
    assert_eq!(calls_by_night(&provider), 2);
}

#[test]
fn another_model_that_answers_by_night_does_not_show() {
    let provider = Provider::start();
    provider.model("m", |call| {
        let Answer::Text(reply) = last_choice(call) else { unreachable!() };
        Report::by(if is_by_night(call) { "owl" } else { "lark" }).with(call, &reply)
    });
    let [(home, seer), (_, passenger)] = play_both(&provider, &[]);
    assert_alike([&seer, &passenger], 3, "== Day 2");
    assert!(home.read("g.jsonl").contains(r#"{"model":"owl","seat":1}"#));
}

#[test]
fn by_day_a_failure_is_told_without_the_providers_words() {
    let provider = Provider::start();
    provider.model("m", |call| match call.number {
        3 => Answer::Fail(500),
        4 => Answer::Raw { status: 400, headers: Vec::new(), body: "Bad: you are the seer".into() },
        _ => last_choice(call),
    });
    let home = Home::new();
    let play = ["play", SIX, "--table", "--seed", "a", "--seat", "human", "model:openai/m"];
    let screen = typing_into(&mut provider.command(&home, &play), &home, "\n").stderr;
    for words in ["! Still waiting for Odile's player", "! Odile's player gave no reply"] {
        assert!(screen.contains(words), "{screen}");
    }
    assert!(!screen.contains("Bad:"), "{screen}");
}

#[test]
fn a_cap_that_a_night_would_pass_pauses_both_games_at_the_same_place() {
    let provider = Provider::start();
    provider.model("m", last_choice);
    let [(_, seer), (_, passenger)] = play_both(&provider, &["--spending-cap", "11.5"]);
    assert_alike([&seer, &passenger], 3, "the spending cap of 11.50 is reached");
    assert!(seer.stderr.contains("== Day 2") && calls_by_night(&provider) == 1);
}

#[test]
fn a_cap_at_dusk_and_then_a_refused_key_stop_both_games_alike() {
    let provider = Provider::start();
    provider.model("m", last_choice);
    let [(first, seer), (second, passenger)] = play_both(&provider, &["--spending-cap", "11"]);
    assert_alike([&seer, &passenger], 3, "--spending-cap AMOUNT");
    assert!(seer.stderr.contains("== Night 1") && !seer.stderr.contains("== Day 2"));

    let resume = |key: &str| {
        [&first, &second].map(|home| {
            let mut resume = provider.command(home, &["resume", "g.jsonl", "--spending-cap", "99"]);
            typing_into(resume.env("OPENAI_API_KEY", key), home, "")
        })
    };
    assert_alike(resume("a-wrong-key").each_ref(), 2, "oracle cannot play");
    assert_eq!(calls_by_night(&provider), 0);
    assert_alike(resume(crate::provider::Wire::OpenAi.key()).each_ref(), 3, "== Day 2");
    assert_eq!(calls_by_night(&provider), 1);
}
