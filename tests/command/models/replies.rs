//! What is made of replies that arrive.

use serde_json::json;

use super::{AMPLE, Table, assert_says, once_each, raw};
use crate::provider::{
    Answer, CACHED_TOKENS, HALF_EMOJI, INPUT_TOKENS, OUTPUT_TOKENS, REASONING_TOKENS, Report, Wire,
};

#[test]
fn a_wrapped_reply_is_played_and_kept_as_sent() {
    const WRAPPED: [&str; 3] = [
        "\n```json\nSHEET\n```\n",
        "My orders {final}:\nSHEET\nGood luck :-}",
        "<think>{\"strategy\": \"draft\", \"attitudes\": []}</think> SHEET ",
    ];
    let table = Table::of_each("", |call| Answer::Text(WRAPPED[call.turn() % 3].into()));
    let game = table.play(AMPLE);
    for number in 2..=4 {
        for turn in game.turns(number) {
            turn.assert_played_at_first_try();
            let sent = WRAPPED[number % 3].replace("SHEET", &turn.calls[0].sheet().to_string());
            assert_eq!(turn.attempts[0]["reply"]["text"], sent);
        }
    }
}

#[test]
fn what_is_no_sheet_is_recorded_as_what_it_is_and_never_played() {
    let cases = [
        (Answer::Text("Not 12, I attack 40".into()), "complete"),
        (Answer::Text(String::new()), "complete"),
        (Answer::CutOff(String::new()), "cut_off"),
        (Answer::CutOff("<think>I could send SHEET or".into()), "cut_off"),
        (Answer::Text(format!("SHEET{}", " ".repeat(300_000))), "cut_off"),
        (Answer::Refusal, "refused"),
        (Answer::Filtered, "refused"),
    ];
    let answers = cases.clone().map(|(answer, _)| answer);
    let table = Table::of_each("", move |call| {
        answers.get(call.turn().wrapping_sub(2)).cloned().unwrap_or(Answer::Sheet)
    });
    let game = table.play(AMPLE);
    for (number, (_, finish)) in (2..).zip(cases) {
        for turn in game.turns(number) {
            assert_eq!((turn.calls.len(), turn.attempts.len()), (2, 2), "turn {number}");
            turn.assert_fell_back("invalid");
            // Ollama has no word for a refusal.
            if turn.calls[0].wire != Wire::Ollama || finish != "refused" {
                assert_eq!(turn.attempts[0]["reply"]["finish"], finish, "turn {number}");
            }
            assert_eq!(turn.attempts[0]["reply"]["usage"]["input_tokens"], INPUT_TOKENS);
            assert!(turn.calls[1].is_second_try());
            assert_says(&turn.calls[1].user, turn.attempts[0]["rejection"].as_str().unwrap());
        }
    }
}

#[test]
fn tokens_and_cost_are_counted_alike_for_all_providers() {
    let price = "price = { input = 2.0, output = 10.0, cached_input = 1.0 }";
    let table = Table::of_each(price, |call| match call.turn() {
        3 => Answer::CutOff(String::new()),
        _ => Answer::Sheet,
    });
    let game = table.play(AMPLE);
    for turn in [2, 3].into_iter().flat_map(|turn| game.turns(turn)) {
        let cached = if turn.calls[0].wire == Wire::Ollama { 0 } else { CACHED_TOKENS };
        let cost = (INPUT_TOKENS - cached) * 2 + cached + OUTPUT_TOKENS * 10;
        let usage = &turn.attempts[0]["reply"]["usage"];
        let counts = ["input_tokens", "output_tokens", "cost_micros"].map(|name| &usage[name]);
        assert_eq!(counts, [INPUT_TOKENS, OUTPUT_TOKENS, cost]);
    }
}

fn with_reasoning(text: &str, reasoning: String) -> Answer {
    Answer::Reported(text.into(), Report { reasoning: Some(reasoning), ..Report::default() })
}

#[test]
fn half_an_emoji_anywhere_in_a_response_costs_only_itself() {
    let table = Table::of_each("", |call| {
        let mut sheet = call.sheet();
        sheet["strategy"] = format!("Hold {HALF_EMOJI} 😀").into();
        with_reasoning(&sheet.to_string(), format!("Hmm {HALF_EMOJI}"))
    });
    for turn in table.play(AMPLE).turns(2) {
        turn.assert_played_at_first_try();
        assert_eq!(turn.input["sheet"]["strategy"], "Hold \u{fffd} 😀");
    }
}

#[test]
fn an_answer_that_comes_as_the_reasoning_is_played_but_a_draft_in_it_is_not() {
    let table = Table::of_each("", |call| match call.turn() {
        3 => with_reasoning("", format!("I could send {}, but", call.sheet())),
        4 => with_reasoning("", format!("```json\n{}\n```", call.sheet())),
        _ => with_reasoning("", format!("{}\n", call.sheet())),
    });
    let game = table.play(AMPLE);
    for turn in [2, 4].into_iter().flat_map(|turn| game.turns(turn)) {
        turn.assert_played_at_first_try();
    }
    game.turns(3).iter().for_each(|turn| turn.assert_fell_back("invalid"));
}

#[test]
fn a_model_that_only_reasons_is_stopped_before_the_game() {
    for provider in ["openai", "anthropic", "gemini"] {
        let table = Table::of_one(provider, "");
        table.provider.model("m", |call| with_reasoning("", format!("So: {}", call.sheet())));
        assert_says(&table.refusal(|command| command), "plain = true");
        table.provider.model("m", |_| Answer::Text("<think>SHEET".into()));
        assert_says(&table.refusal(|command| command), "plain = true");
    }
}

#[test]
fn what_each_provider_reports_of_a_reply_is_kept() {
    let [model, host, reasoning] =
        ["m-2026", "Fireworks", "Seat 2 is weak."].map(|it| Some(it.into()));
    let report = Report { model, host, reasoning };
    let table = Table::of_each("", move |_| Answer::Reported("SHEET".into(), report.clone()));
    for turn in table.play(AMPLE).turns(2) {
        let (wire, is_counted) = (turn.calls[0].wire, turn.calls[0].wire != Wire::Ollama);
        let expected = json!({
            "cached_tokens": is_counted.then_some(CACHED_TOKENS),
            "host": (wire == Wire::OpenAi).then_some("Fireworks"),
            "model": "m-2026",
            "reasoning": "Seat 2 is weak.",
            "reasoning_tokens": is_counted.then_some(REASONING_TOKENS),
            "request_id": is_counted.then_some("request-2"),
        });
        assert_eq!(turn.attempts[0]["reply"]["reported"], expected, "{wire:?}");
    }
}

#[test]
fn reasoning_is_found_in_each_member_that_a_compatible_server_uses() {
    let part = |kind: &str, text: &str| json!([{"type": kind, text: "Hmm."}]);
    let messages = [
        json!({"content": "No.", "reasoning": "Hmm.", "reasoning_content": ""}),
        json!({"content": "No.", "reasoning_details": part("reasoning.text", "text")}),
        json!({"content": "No.", "reasoning_details": part("reasoning.summary", "summary")}),
        json!({"content": [{"type": "thinking", "thinking": part("text", "text")}, {"type": "text", "text": "No."}]}),
    ];
    let response = |message| {
        let body = json!({"id": "of-the-body", "choices": [{"message": message}]});
        raw(200, &[("x-request-id", "of-the-header")], body)
    };
    let table = Table::of_one("openai", "");
    table.provider.model("m", once_each(messages.map(response).into()));
    let game = table.play(AMPLE);
    for turn in (2..6).map(|turn| game.turn("m", turn)) {
        let (reply, reported) =
            (&turn.attempts[0]["reply"], &turn.attempts[0]["reply"]["reported"]);
        let kept = [&reply["text"], &reported["reasoning"], &reported["request_id"]];
        assert_eq!(kept, ["No.", "Hmm.", "of-the-header"]);
    }
}

#[test]
fn no_draft_in_a_thought_is_played_and_a_slip_is_read_or_named() {
    const THOUGHTS: [(&str, &str); 3] = [
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("<|channel>thought\n", "<channel|>"),
        ("[THINK]", "[/THINK]"),
    ];
    /// What stands in place of a sheet's `"troops":1}`.
    const SLIPS: [&str; 6] = [
        "\"troops\":1,}",
        "\"troops\":1 /* all */}",
        "'troops':1}",
        "“troops”:+1}",
        "\"troops\"：1，}",
        "\"troops\":1+1}",
    ];
    let table = Table::of_each("", |call| {
        Answer::Text(match call.turn() {
            turn @ 2..5 => format!("{}SHEET{}I pass.", THOUGHTS[turn - 2].0, THOUGHTS[turn - 2].1),
            turn @ 5..11 => call.sheet().to_string().replace("\"troops\":1}", SLIPS[turn - 5]),
            _ => "SHEET".into(),
        })
    });
    let game = table.play(AMPLE);
    (2..5).flat_map(|turn| game.turns(turn)).for_each(|turn| turn.assert_fell_back("invalid"));
    for (number, slip) in (5..10).zip(SLIPS) {
        for turn in game.turns(number) {
            assert_says(turn.attempts[0]["reply"]["text"].as_str().unwrap(), slip);
            turn.assert_played_at_first_try();
        }
    }
    for turn in game.turns(10) {
        assert_says(&turn.calls[1].user, "write one number, not arithmetic");
    }
}
