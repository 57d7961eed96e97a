//! `gyoji export --chat` gives every recorded reply, with the very words that the model was sent.

use gyoji_core::{Pins, withhold};
use serde_json::{Value, json};

use crate::{
    provider::Provider,
    random_play::noisy,
    resuming::LOG,
    samples::{self, Sample},
    support::Home,
};

const INSTRUCTIONS: &str = "Play as if it mattered, 本気で.";

fn chat(home: &Home) -> (Value, Vec<Value>) {
    let account = home.run(&["export", LOG, "--out", "out", "--chat", "--json"]).json();
    let rows = home.read("out/chat.jsonl");
    (account, rows.lines().map(|row| serde_json::from_str(row).unwrap()).collect())
}

#[test]
fn the_messages_are_what_the_provider_received() {
    for sample in samples::all() {
        let (name, Some(command)) = (&sample.name, &sample.command) else { continue };
        let (home, provider) = (Home::new(), Provider::start());
        provider.model("ash", command.model);
        home.write("keen.txt", INSTRUCTIONS);
        home.write("r.toml", "[[seats]]\nplayer = 'model:openai/ash'\ninstructions = 'keen.txt'");
        let words = command.words.iter().map(String::as_str).filter(|&word| word != "--seat");
        let more = ["--roster", "r.toml", "--seed", "chat", "--out", LOG];
        let run =
            provider.run(&home, &Vec::from_iter(["play"].into_iter().chain(words).chain(more)));
        assert_eq!(run.status, 0, "{name}: {}", run.stderr);

        let rows = Vec::from_iter(chat(&home).1.into_iter().filter(|row| row["kind"] == "model"));
        let calls = provider.calls("ash");
        // Up to three trials come before the game.
        assert!(rows.len() >= 2 && calls.len() - rows.len() <= 3, "{name}: {}", rows.len());
        for (row, call) in rows.iter().zip(&calls[calls.len() - rows.len()..]) {
            assert_eq!(row["messages"], call.body["messages"], "{name}");
            assert!(call.system.contains(INSTRUCTIONS), "{name}");
            assert_eq!(json!([row["condition"], row["answering_model"]]), json!(["keen", "ash"]));
        }
    }
}

fn check_every_reply_has_a_row(sample: &Sample) {
    let (played, name, home) = (noisy(sample, 2), &sample.name, Home::new());
    home.write(LOG, &played.log);
    let (account, rows) = chat(&home);
    let replay = sample.rules.verify(played.log.as_bytes(), &Pins::default());
    let (results, winners) = (replay.seat_results().unwrap(), replay.winners());
    let mut said = Vec::new();
    for row in &rows {
        let (seat, reply) =
            (row["seat"].as_u64().unwrap() as usize, row["reply"].as_str().unwrap());
        assert_eq!(row["place"], results[seat].place, "{name}");
        assert_eq!(row["won"], winners.contains(&seat), "{name}");
        assert_eq!(row["legal"], row["rejection"] == "", "{name}");
        assert!(row["finish"] == "complete" || row["legal"] == false, "{name}");
        assert!(row.as_object().unwrap().values().all(|cell| !cell.is_null()), "{name}");
        // Turns are numbered from 1, and ticks from 0.
        let turn = row["turn"].as_u64().unwrap() as u32 - u32::from(row["game_name"] != "skirmish");
        said.push((turn, seat, reply.to_owned()));
    }
    assert!(said == played.replies, "{name}: {} rows of {}", said.len(), played.replies.len());
    assert_eq!(account["chat"]["rows"], rows.len());

    let Some(public) = withhold(played.log.as_bytes()).unwrap() else { return };
    assert!([true, false].iter().all(|&it| rows.iter().any(|row| row["legal"] == it)), "{name}");
    let home = Home::new();
    home.write(LOG, public);
    let (account, rows) = chat(&home);
    assert_eq!(rows.len(), 0, "{name}");
    assert_eq!(account["chat"]["omitted"]["withheld_turns"], replay.verdict().turns, "{name}");
}

#[test]
fn every_recorded_reply_has_one_row_and_a_withheld_one_has_none() {
    samples::all().iter().for_each(check_every_reply_has_a_row);
}
