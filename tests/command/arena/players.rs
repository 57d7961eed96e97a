//! Programs and models in a seat.

use serde_json::{Value, json};

use super::Referee;
use crate::{
    provider::{Answer, Provider},
    support::Home,
};

const SWARM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bots/swarm.js");

#[test]
fn the_bot_with_no_sdk_destroys_an_idle_slot_from_either_start() {
    let (home, swarm) = (Home::new(), format!("exec:node '{SWARM}'"));
    for (winner, seats) in [[&*swarm, "bot:idle"], ["bot:idle", &*swarm]].into_iter().enumerate() {
        let run = home.run(
            &[
                &[
                    "play",
                    "skirmish",
                    "--lockstep",
                    "--json",
                    "--seed",
                    &winner.to_string(),
                    "--seat",
                ],
                &seats[..],
            ]
            .concat(),
        );
        assert_eq!(
            (&run.json()["result"]["winner"], &run.json()["result"]["ending"]),
            (&json!(winner), &json!("destruction"))
        );
    }
}

#[test]
fn in_lockstep_a_slow_and_a_fast_copy_give_the_same_game() {
    let [fast, slow] = [0, 300].map(|delay| {
        let script = format!(
            "const log = console.log; let n = 0; console.log = (line) => ++n % 100 ? log(line) : setTimeout(log, {delay}, line); import(process.argv[1])"
        );
        let mut referee = Referee::start(&[], [&format!("exec:node -e '{script}' '{SWARM}'"), "bot:rush"], "--lockstep --time-limit 3m");
        (referee.result(), referee.answers(0), referee.answers(1))
    });
    assert!(fast == slow && fast.0["accepted"][0].as_u64() > Some(8), "{} {}", fast.0, slow.0);
}

#[test]
fn a_program_that_cannot_start_is_an_error_and_no_loss() {
    let home = Home::new();
    for (seat, cause) in [
        ("exec:no-such-program", "cannot start"),
        ("exec:sh -c 'echo oh dear >&2; exit 3'", "oh dear"),
    ] {
        let run = home.run(&["play", "skirmish", "--out", "g.jsonl", "--seat", seat]);
        assert!(
            run.status == 2 && run.stderr.contains(cause) && !home.path("g.jsonl").exists(),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_model_plays_in_lockstep_and_keeps_a_memory() {
    let (home, provider) = (Home::new(), Provider::start());
    provider.model("miner", |call| {
        let view: Value = serde_json::from_str(call.user.split_once("NOW\n").unwrap().1).unwrap();
        assert_eq!(call.user.contains("I am mining"), call.number > 1, "the first call is for practice");
        let worker = view["units"].as_array().unwrap().iter().find(|unit| unit["type"] == "hpea").unwrap();
        let reply = json!({"actions": [{"do": "gather", "unit": worker["id"], "target": 1}], "memory": "I am mining"});
        Answer::Text(if call.number == 3 { "I resign.".into() } else { format!("So:\n```json\n{reply}\n```") })
    });
    let play = [
        "play",
        "skirmish",
        "--json",
        "--time-limit",
        "20s",
        "--seat",
        "model:openai/miner",
        "bot:idle",
        "--lockstep",
    ];
    assert!(provider.run(&home, &play[..8]).stderr.contains("add --lockstep"));
    let verdict = provider.run(&home, &play).json();
    assert_eq!(
        [&verdict["result"]["accepted"], &verdict["result"]["passes"]],
        [&json!([3, 0]), &json!([1, 0])]
    );
    assert_eq!(
        [&verdict["seats"][0]["kind"], &verdict["claims"]["replies"]["status"]],
        ["model", "not_checked"]
    );
    assert_eq!(verdict["replies"], json!({ "checked": 4, "unchecked": 4 }), "the bot's are not");
}

#[test]
fn every_input_of_a_match_between_models_is_traced_to_the_prompt_that_was_sent() {
    let (home, provider) = (Home::new(), Provider::start());
    provider.model("ash", |call| match call.number {
        2 => Answer::Text(r#"{"actions": [{"do": "stop", "unit": 1+1}]}"#.into()),
        number => Answer::Text(format!("[THINK]Hm.[/THINK]{{actions: [], memory: '{number}',}}")),
    });
    provider.model("elm", |call| match call.number {
        0 => Answer::Text(r#"{"actions": []}"#.into()),
        _ => Answer::Fail(400),
    });
    let play = "play skirmish --json --lockstep --time-limit 20s --out g.jsonl --seat \
        model:openai/ash model:openai/elm";
    let verdict = provider.run(&home, &Vec::from_iter(play.split(' '))).json();
    assert_eq!(verdict["claims"]["replies"]["status"], "holds", "{verdict}");
    assert_eq!(verdict["replies"], json!({ "checked": 8, "unchecked": 0 }));
    assert_eq!(verdict["result"]["passes"], json!([1, 4]));

    let calls = provider.calls("ash");
    assert!(calls[3].user.contains("write one number, not arithmetic"), "{}", calls[3].user);
    let sent = gyoji_core::Prompt { system: calls[3].system.clone(), user: calls[3].user.clone() };
    let logged = &crate::league::records(&home, "g.jsonl")[2]["private"]["replies"][0];
    assert_eq!(logged["prompt_hash"], json!(sent.hash()));
}

#[test]
fn a_model_that_falls_silent_pauses_the_match_until_it_is_back() {
    let (home, provider) = (Home::new(), Provider::start());
    let pass = || Answer::Text(r#"{"actions": [], "memory": ""}"#.into());
    provider.model("mute", move |call| if call.number < 2 { pass() } else { Answer::Fail(400) });
    let play = "play skirmish --lockstep --time-limit 1m --out g.jsonl --seat model:openai/mute";
    let run = provider.run(&home, &Vec::from_iter(play.split(' ')));
    assert_eq!(run.status, 3, "{}", run.stderr);
    for advice in ["has not answered for 5 ticks", "`gyoji resume g.jsonl` carries it on"] {
        assert!(run.stderr.contains(advice), "{}", run.stderr);
    }
    provider.model("mute", move |_| pass());
    assert_eq!(provider.run(&home, &["resume", "g.jsonl", "--json"]).json()["status"], "verified");
}

#[test]
fn a_map_is_read_as_people_save_it() {
    let (home, map) = (Home::new(), format!("{:#}\n", super::meadow(&[])));
    let digests = [map.clone(), format!("\u{feff}\n{}\n", map.replace('\n', "\r\n"))].map(|map| {
        home.write("map.json", map);
        home.run(&[
            "play",
            "skirmish",
            "--map",
            "map.json",
            "--seed",
            "s",
            "--force",
            "--json",
            "--time-limit",
            "1m",
        ])
        .json()["digest"]
            .clone()
    });
    assert!(digests[0].is_string() && digests[0] == digests[1]);
}
