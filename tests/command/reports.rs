//! What providers report of their replies: what the log keeps of it, and what the tables show.

mod rerouting;

use gyoji_core::{Finish, ProviderReport, Reply};
use serde_json::{Value, json};

use crate::{
    league::{LOG, assert_ends, records, verified},
    paid::{Game, log_records, log_text, run},
    provider::{Answer, Call, Provider},
    support::Home,
};

/// What a server in OpenAI's format says beside a reply.
#[derive(Clone, Default)]
pub struct Report {
    pub model: Option<String>,
    pub host: Option<&'static str>,
    pub reasoning: Option<String>,
}

impl Report {
    pub fn by(model: &str) -> Self {
        Self { model: Some(model.into()), ..Self::default() }
    }

    pub fn with(self, call: &Call, text: &str) -> Answer {
        let message = json!({ "role": "assistant", "content": text, "reasoning": self.reasoning });
        let body = json!({
            "id": format!("req-{}", call.number),
            "model": self.model,
            "provider": self.host,
            "choices": [{ "index": 0, "message": message, "finish_reason": "stop" }],
            "usage": {
                "prompt_tokens": 1000,
                "completion_tokens": 200,
                "prompt_tokens_details": { "cached_tokens": 600 },
                "completion_tokens_details": { "reasoning_tokens": 50 },
            },
        });
        let headers = vec![("content-type", "application/json".into())];
        Answer::Raw { status: 200, headers, body: body.to_string() }
    }
}

/// A provider at which everyone plays legally. It reports this of ash, and nothing of the others.
fn reporting(game: Game, of_ash: impl Fn(&Call) -> Report + Send + Sync + 'static) -> Provider {
    let provider = Provider::start();
    for name in game.players() {
        provider.model(name, move |call| Report::default().with(call, &game.reply(call, "Hello.")));
    }
    provider.model("ash", move |call| of_ash(call).with(call, &game.reply(call, "Hello.")));
    provider
}

/// The replies of seat 0 in a log of any game.
fn first_seats_replies(home: &Home) -> Vec<Value> {
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let mut replies = Vec::new();
    for private in log_records(home, LOG).iter().map(|record| &record["private"]) {
        let listed = [items(&private["exchanges"]), items(&private["replies"])].concat();
        let own = listed.into_iter().filter(|it| it["seat"] == 0);
        let tries = own.chain(items(&private["seats"][0]["attempts"]));
        replies.extend(tries.map(|it| it["reply"].clone()));
    }
    assert!(!replies.is_empty());
    replies
}

/// Of a table that `export` wrote to `out`, some columns of ash's rows.
fn rows_of_ash(home: &Home, table: &str, columns: &[&str]) -> Vec<Value> {
    let rows = records(home, &format!("out/{table}.jsonl"));
    let own = rows.iter().filter(|row| row["player"] == "ash");
    own.map(|row| columns.iter().map(|&column| row[column].clone()).collect()).collect()
}

#[test]
fn every_game_keeps_the_report_and_exports_it_as_text() {
    for game in Game::ALL {
        let provider = reporting(game, |_| Report {
            host: Some("=HOST()"),
            reasoning: Some("Let me think.".into()),
            ..Report::by("/home/ann/models/ash-8b.gguf")
        });
        let (home, first) = (game.home(), format!("req-{}", game.trials_each()));
        assert_ends(&run(&provider, &home, &game.play("")), 0, "verified");
        assert_eq!(
            first_seats_replies(&home)[0]["reported"],
            json!({
                "model": "ash-8b.gguf", "host": "=HOST()", "request_id": first,
                "reasoning": "Let me think.", "reasoning_tokens": 50, "cached_tokens": 600,
            }),
            "{game:?}"
        );
        assert!(!log_text(&home, LOG).unwrap().contains("/home/ann"));

        assert_ends(&home.run(&["export", LOG, "--out", "out"]), 0, "Wrote");
        let [seats, replies] = [
            ["results", "decisions"],
            ["scenario_seats", "scenario_replies"],
            ["skirmish_slots", "skirmish_replies"],
        ][game as usize];
        let columns = ["answered_by", "host", "request_id", "reasoning_tokens", "cached_tokens"];
        assert_eq!(rows_of_ash(&home, seats, &columns[..2]), [json!(["ash-8b.gguf", "=HOST()"])]);
        assert_eq!(
            rows_of_ash(&home, replies, &columns)[0],
            json!(["ash-8b.gguf", "=HOST()", first, 50, 600])
        );
        for table in [seats, replies] {
            assert!(home.read(&format!("out/{table}.csv")).contains(",ash-8b.gguf,'=HOST()"));
        }
    }
}

/// Each reply's reasoning would take 1.8 MB of the log, and three would use up a seat's share of replies.
#[test]
fn endless_reasoning_beside_a_reply_or_within_it_is_cut_and_costs_no_reply() {
    let thought = format!("First{}Last", "\u{1}".repeat(300_000));
    for game in Game::ALL {
        for is_within in [false, true] {
            let (provider, thought) = (reporting(game, |_| Report::default()), thought.clone());
            provider.model("ash", move |call| {
                let (report, reply) = (Report::by("ash-1"), game.reply(call, "Hello."));
                match is_within {
                    true => report.with(call, &format!("<think>{thought}</think>{reply}")),
                    false => {
                        Report { reasoning: Some(thought.clone()), ..report }.with(call, &reply)
                    }
                }
            });
            let home = game.home();
            assert_ends(&run(&provider, &home, &game.play("")), 0, "verified");
            let replies = first_seats_replies(&home);
            assert_eq!(replies.len(), provider.calls("ash").len() - game.trials_each());
            for Reply { finish, reported, text, .. } in replies.iter().map(read_reply) {
                let ProviderReport { model, reasoning, .. } = *reported.unwrap();
                assert_eq!((finish, model.as_deref()), (Finish::Complete, Some("ash-1")));
                assert!(serde_json::from_str::<Value>(&text).unwrap().is_object());
                let reasoning = reasoning.unwrap();
                assert!(reasoning.starts_with("First") && reasoning.ends_with("Last"));
                assert!(reasoning.contains(" bytes cut …]"), "{game:?}");
            }
            assert_eq!(home.run(&["ratings", LOG]).status, 0);
        }
    }
}

fn read_reply(logged: &Value) -> Reply {
    serde_json::from_value(logged.clone()).unwrap()
}

#[test]
fn a_reply_that_is_cut_off_keeps_its_model_and_its_id() {
    let (game, flood) = (Game::LandWars, "\u{1}".repeat(260_000));
    let (provider, home) = (reporting(game, |_| Report::default()), game.home());
    provider.model("ash", move |call| {
        let reply = game.reply(call, "Hello.");
        Report::by("ash-1").with(call, if (1..=4).contains(&call.number) { &flood } else { &reply })
    });
    assert_ends(&run(&provider, &home, &game.play("")), 0, "verified");
    verified(&home, LOG);
    let Reply { finish, reported, text, .. } = read_reply(&first_seats_replies(&home)[3]);
    let ProviderReport { model, request_id, .. } = *reported.unwrap();
    assert_eq!(
        json!([finish, text.len(), model, request_id]),
        json!(["cut_off", 42, "ash-1", "req-4"])
    );
}
