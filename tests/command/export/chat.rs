//! `gyoji export --chat`. The conformance suite checks the prompts of every game.

use super::*;
use crate::provider::{CACHED_TOKENS, Provider, Report, Wire};

fn chat(home: &Home, path: &str) -> Run {
    home.run(&["export", path, "--out", "out", "--chat", "--json", "--force"])
}

#[test]
fn a_row_has_the_words_that_each_format_carried_and_what_became_of_the_reply() {
    let (home, provider) = (Home::new(), Provider::keyless());
    let seat = |wire: Wire| format!("model:{}/{}", wire.provider(), wire.model());
    let seats = Wire::FORMATS.map(seat);
    for wire in Wire::FORMATS {
        provider.model(wire.model(), |call| {
            let report = Report { reasoning: Some("Beside.".into()), ..Report::default() };
            let is_bad = call.turn() == 2 && !call.is_second_try();
            let text = if is_bad { "I pass." } else { "<think>Within.</think>SHEET" };
            Answer::Reported(text.into(), report)
        });
    }
    let play = ["play", "landwars", "--out", LOG, "--seat"].into_iter();
    let play = Vec::from_iter(play.chain(seats.iter().map(String::as_str)));
    assert_ends(&provider.run(&home, &play), 0, "verified");
    assert_eq!(chat(&home, LOG).json()["chat"]["rows"], 5 * 13 + 12);

    let (all, results) = (rows(&home, "chat"), rows(&home, "results"));
    for wire in Wire::FORMATS {
        let own = Vec::from_iter(all.iter().filter(|row| row["answering_model"] == wire.model()));
        let calls = provider.calls(wire.model());
        let result = results.iter().find(|row| row["seat"] == own[0]["seat"]).unwrap();
        assert_eq!(own.len(), 13);
        for (row, call) in own.iter().zip(&calls[calls.len() - 13..]) {
            let sent = json!([
                { "role": "system", "content": call.system },
                { "role": "user", "content": call.user },
            ]);
            assert_eq!(row["messages"], sent);
            assert_eq!(row["turn"], call.turn());
            assert_eq!(row["attempt"], 1 + u32::from(call.is_second_try()));
            let outcome = json!([result["place"], result["won"], result["territories"]]);
            assert_eq!(json!([row["place"], row["won"], row["score"]]), outcome);
        }
        let sheet = calls[calls.len() - 13].sheet();
        let names = ["reply", "answer", "reasoning", "legal", "rejection", "cached_tokens"];
        let cached = if wire == Wire::Ollama { -1 } else { i64::from(CACHED_TOKENS) };
        let reply = format!("<think>Within.</think>{sheet}");
        assert_eq!(
            json!(names.map(|name| &own[0][name])),
            json!([reply, sheet.to_string(), "Beside.\n\nWithin.", true, "", cached])
        );
        assert_eq!(json!([own[1]["reply"], own[1]["legal"]]), json!(["I pass.", false]));
        let retry = own[2]["messages"][1]["content"].as_str().unwrap();
        assert!(own[1]["rejection"].as_str().is_some_and(|it| it.len() > 9 && retry.contains(it)));
    }
}

#[test]
fn a_prompt_that_a_replay_cuts_is_whole() {
    let (home, provider) = (Home::new(), Provider::start());
    let script = fs::read_to_string(fixture("../../examples/games/starter.js")).unwrap();
    let long = "return `${\"長\".repeat(30000)}The dice,";
    home.write("long.js", script.replace("return `The dice,", long));
    provider.model("ash", |_| Answer::Text(r#"{"move": "stop"}"#.into()));
    let play = ["play", "long.js", "--out", LOG, "--seat", "model:openai/ash"];
    assert_ends(&provider.run(&home, &play), 0, "verified");
    assert_eq!(chat(&home, LOG).status, 0);
    let (row, call) = (&rows(&home, "chat")[0], provider.calls("ash").pop().unwrap());
    assert!(call.user.len() > 90_000);
    assert_eq!(row["messages"], call.body["messages"]);
    assert_eq!(json!([row["game_name"], row["script"]]), json!(["script", "starter"]));
}

#[test]
fn in_skirmish_a_reply_is_legal_only_if_all_its_actions_are_and_an_abridged_one_is_counted() {
    let (home, provider) = (Home::new(), Provider::start());
    let flood = "\u{1}".repeat(260_000) + r#"{"actions": [], "memory": "after the flood"}"#;
    provider.model("ash", move |call| {
        let now: Value = serde_json::from_str(call.user.split_once("NOW\n").unwrap().1).unwrap();
        Answer::Text(match now["tick"].as_u64().unwrap() {
            1 => "Charge!".into(),
            2 => r#"{"actions": [{"do": "stop", "unit": 0}]}"#.into(),
            // A seat's share of the log has room for most of these, but not all.
            3..=15 => flood.replace("after the flood", &now["tick"].to_string()),
            _ => r#"{"actions": [], "memory": "calm"}"#.into(),
        })
    });
    let play =
        "play skirmish --lockstep --tick 100ms --time-limit 1m --seat model:openai/ash bot:idle";
    let play = Vec::from_iter(play.split(' ').chain(["--out", LOG]));
    assert_ends(&provider.run(&home, &play), 0, "verified");
    let run = chat(&home, LOG);
    let log = records(&home, LOG);
    let abridged = items(&log[1]["private"]["replies"]).filter(|said| said["abridged"] == true);
    assert!(abridged.map(|said| &said["tick"]).eq([13, 15]));
    // The prompt after each holds a memory that the log lacks.
    let omitted = &run.json()["chat"]["omitted"];
    assert_eq!(json!([omitted["abridged_replies"], omitted["unconfirmed_replies"]]), json!([2, 2]));
    assert_ends(&run, 0, "no rows for 2 answers of which the log has only the start");
    let rows = columns(&home, "chat", &["turn", "legal", "rejection"]);
    assert_eq!(
        rows[..3],
        [
            json!([0, true, ""]),
            json!([1, false, "it has no JSON object with a list of actions"]),
            json!([2, false, "action 1 (stop): not_yours"]),
        ]
    );
    assert!(rows.iter().map(|row| row[0].as_u64().unwrap()).eq((0..13).chain(17..600)));
}

#[test]
fn every_reply_of_every_released_log_has_its_prompt() {
    let home = Home::new();
    let logs = fs::read_dir(fixture("released")).unwrap().map(|entry| entry.unwrap().path());
    // Matches of Skirmish are long, and the test above has one.
    let is_wanted = |name: &str| name.contains(".jsonl") && !name.contains("skirmish");
    let mut total = 0;
    for log in logs.map(|log| log.to_str().unwrap().to_owned()).filter(|log| is_wanted(log)) {
        let file = fs::read(&log).unwrap();
        let text = gyoji_core::unpack(&file).unwrap();
        let recorded = String::from_utf8_lossy(&text).matches("\"reply\":{\"finish\":").count();
        assert_eq!(chat(&home, &log).json()["chat"]["rows"], recorded, "{log}");
        total += recorded;
    }
    assert!(total > 1000);
}

#[test]
fn a_turn_that_is_withheld_or_cannot_be_checked_is_counted_and_gives_no_rows() {
    let home = Home::new();
    home.copy("released/landwars-1-bots.jsonl", "logs/bots.jsonl");
    let file = fs::read(fixture("released/landwars-1-six-models.jsonl.gz")).unwrap();
    let text = gyoji_core::unpack(&file).unwrap();
    let public = gyoji_core::withhold(&file).unwrap().unwrap();
    let mut lines = Vec::from_iter(std::str::from_utf8(&text).unwrap().lines());
    lines[5] = public.lines().nth(5).unwrap();
    home.write("logs/real.jsonl", lines.join("\n") + "\n");
    let run = chat(&home, "logs");
    assert_eq!(
        run.json()["chat"]["omitted"],
        json!({
            "games_without_transcript": 1,
            "withheld_turns": 1,
            "unchecked_turns": 1,
            "abridged_replies": 0,
            "unconfirmed_replies": 0,
        })
    );
    assert_ends(&run, 0, "chat.jsonl has no rows for 1 turn whose replies are withheld.");
    let mut turns = columns(&home, "chat", &["turn"]);
    turns.dedup();
    assert_eq!(turns, [1, 2, 3, 4, 7, 8, 9, 10, 11, 12].map(|turn| json!([turn])));
}
