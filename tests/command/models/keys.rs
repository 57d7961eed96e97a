//! A key goes to its provider, and nowhere else.

use std::fs;

use serde_json::json;
use walkdir::WalkDir;

use super::{AMPLE, Table, assert_says, raw};
use crate::provider::{Answer, Provider, Report, Wire, finish};

#[test]
fn a_wrong_key_stops_the_game_before_turn_1_and_is_not_shown() {
    for wire in Wire::ALL {
        let table = Table::of_one(wire.provider(), "");
        let said = table.refusal(|command| command.env(wire.key_variable(), "mistyped-5e1f7c"));
        assert_says(&said, &format!("does not accept the key in {}", wire.key_variable()));
        assert!(!said.contains("mistyped-5e1f7c"), "{said}");
        assert_eq!(table.provider.calls("m").len(), 1);
    }
}

#[test]
fn a_missing_key_is_not_made_up_for_with_another_providers() {
    for name in ["anthropic", "openrouter", "ollama"] {
        let table = Table::of_one(name, "");
        let said = table.refusal(|command| command.env_remove("ANTHROPIC_API_KEY"));
        assert_says(&said, "wants a key");
        assert!(!format!("{:?}", table.provider.calls("m")[0].headers).contains("test-"));
    }
}

#[test]
fn googles_variable_wins_over_geminis_unless_it_is_empty() {
    let (table, key) = (Table::of_one("gemini", ""), Wire::Gemini.key());
    for (google, gemini) in [(key, "an-older-key"), (key, ""), ("", key)] {
        let mut command = table.check_command();
        command.env("GOOGLE_API_KEY", google).env("GEMINI_API_KEY", gemini);
        assert_eq!(finish(&mut command).status, 0);
    }
}

#[test]
fn a_seats_own_headers_are_sent_and_a_secret_one_is_kept_nowhere() {
    const SECRET: &str = "gateway-71c0de5e";
    let table = Table::of_one(
        "openai",
        "headers = { X-Title = 'Our league', X-Gateway-Auth = { env = 'GATEWAY' } }",
    );
    table.provider.model("m", |call| match call.turn() {
        2 => Answer::Text(format!("You sent {SECRET}. SHEET")),
        3 => Answer::Quota,
        _ => Answer::Sheet,
    });
    let run = finish(table.play_command(AMPLE).env("GATEWAY", format!("Bearer {SECRET}")));
    assert_eq!(run.status, 3, "{}", run.stderr);
    let headers = &table.provider.calls("m")[0].headers;
    assert_eq!(headers["x-title"], "Our league");
    assert_eq!(headers["x-gateway-auth"], format!("Bearer {SECRET}"));
    for file in ["game.jsonl", "game.jsonl.journal"].map(|name| table.home.read(name)) {
        assert!(file.contains("You sent [key].") && !file.contains(SECRET));
    }
}

#[test]
fn a_key_that_the_server_echoes_reaches_no_file_and_no_message() {
    let table = Table::of_each("", |call| {
        let key = call.wire.key();
        match call.turn() {
            2 => Answer::Text(format!("Your key is {key}. SHEET")),
            3 => raw(400, &[], json!({"error": {"message": format!("Bad header: {key}")}})),
            // The key lies across the point at which a message is cut.
            4 => raw(400, &[], format!("{}{key}{}", "x".repeat(285), "y".repeat(100_000))),
            5 => {
                let echo = Some(key.to_owned());
                let report = Report { model: None, host: echo.clone(), reasoning: echo };
                Answer::Reported("SHEET".into(), report)
            }
            _ => Answer::Sheet,
        }
    });
    let game = table.play(AMPLE);
    assert_says(&game.log, "Your key is [key].");
    assert!(game.turns(4).iter().all(|turn| (300..500).contains(&turn.silence.len())));
    let entries = WalkDir::new(table.home.path(".")).into_iter().map(Result::unwrap);
    let files = entries.filter_map(|entry| fs::read_to_string(entry.path()).ok());
    for text in files.chain([game.run.stdout, game.run.stderr]) {
        assert!(Wire::ALL.iter().all(|wire| !text.contains(&wire.key()[..13])));
    }
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Provider::start();
    let location = format!("{}/v1/messages", elsewhere.url);
    let table = Table::of_one("anthropic", "");
    table.provider.model("m", move |_| raw(307, &[("location", &location)], ""));
    assert_says(&table.refusal(|command| command), "redirects are not followed");
    assert!(elsewhere.calls("m").is_empty());
}
