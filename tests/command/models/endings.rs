//! Each provider's ways of saying that a reply is blocked, cut short or unfit.

use serde_json::json;

use super::{AMPLE, Table, once_each, raw};
use crate::provider::Answer;

#[test]
fn a_filter_that_comes_as_an_error_leaves_the_second_try() {
    let coded = |code| raw(400, &[], json!({"error": {"code": code, "message": "Blocked."}}));
    let moderated =
        json!({"code": 403, "message": "Blocked.", "metadata": {"reasons": ["violence"]}});
    let unfit = json!({"code": "json_validate_failed", "failed_generation": "I attack."});
    let cases = [
        (coded("invalid_prompt"), "refused", ""),
        (coded("content_filter"), "refused", ""),
        (raw(403, &[], json!({"error": moderated})), "refused", ""),
        (raw(400, &[], json!({"error": {"message": "Content Exists Risk"}})), "refused", ""),
        (
            raw(400, &[], json!({"error": {"metadata": {"raw": "code: invalid_prompt"}}})),
            "refused",
            "",
        ),
        (raw(403, &[], "A wording that nobody has seen"), "refused", ""),
        (raw(400, &[], json!({"error": unfit})), "complete", "I attack."),
    ];
    let table = Table::of_one("openai", "");
    table.provider.model("m", once_each(cases.iter().map(|case| case.0.clone()).collect()));
    let game = table.play(AMPLE);
    for (number, (_, finish, text)) in (2..).zip(cases) {
        let turn = game.turn("m", number);
        let first = &turn.attempts[0]["reply"];
        assert_eq!([&first["finish"], &first["text"]], [finish, text], "turn {number}");
        assert!(turn.calls[1].is_second_try());
        assert_eq!(turn.input["source"], "player");
    }
}

#[test]
fn a_reply_that_the_provider_broke_off_or_disowns_is_asked_for_again() {
    for (provider, reasons) in [
        ("openai", &["insufficient_system_resource", "abort", "error"][..]),
        ("anthropic", &["schema_enforcement_failed"]),
        ("gemini", &["MALFORMED_RESPONSE"]),
    ] {
        let table = Table::of_one(provider, "");
        table.provider.model("m", once_each(reasons.iter().copied().map(Answer::Ending).collect()));
        let game = table.play(AMPLE);
        for (number, reason) in (2..).zip(reasons) {
            let turn = game.turn("m", number);
            turn.assert_played_at_first_try();
            assert_eq!(turn.calls.len(), 2, "{reason}");
            assert!(game.run.stderr.contains(reason));
        }
    }
}

#[test]
fn every_word_for_a_limit_on_length_means_cut_off() {
    for (provider, reason) in [
        ("openai", "model_length"),
        ("anthropic", "model_context_window_exceeded"),
        ("gemini", "CONTINUATION"),
    ] {
        let table = Table::of_one(provider, "");
        table.provider.model("m", once_each(vec![Answer::Ending(reason)]));
        assert_eq!(table.play(AMPLE).turn("m", 2).attempts[0]["reply"]["finish"], "cut_off");
    }
}

#[test]
fn anthropics_filter_leaves_the_second_try_as_a_status_or_as_an_event() {
    let error = json!({"type": "invalid_request_error", "message": "Output blocked by content filtering policy"});
    let error = json!({"type": "error", "error": error});
    let event = raw(200, &[("content-type", "text/event-stream")], format!("data: {error}\n\n"));
    let table = Table::of_one("anthropic", "");
    table.provider.model("m", once_each(vec![raw(400, &[], error), event]));
    let game = table.play(AMPLE);
    for turn in [2, 3].map(|turn| game.turn("m", turn)) {
        assert_eq!(
            [&turn.attempts[0]["reply"]["finish"], &turn.input["source"]],
            ["refused", "player"]
        );
    }
}
