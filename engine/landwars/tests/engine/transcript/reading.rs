//! What is read from a reply, and what is never guessed.

use gyoji_core::{Finish, Reply, Usage};
use gyoji_landwars::{
    Move, Sheet,
    transcript::{ParsedReply, Rejection, Version, read},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{pass, seat, seeded};

fn sheet() -> Sheet {
    Sheet { attacks: vec![Move { from: 1, to: 0, troops: 2 }], ..pass(seat(0)) }
}

fn draft() -> Sheet {
    Sheet { attacks: vec![Move { from: 1, to: 22, troops: 1 }], ..pass(seat(0)) }
}

fn read_under(version: Version, template: &str, finish: Finish) -> Result<ParsedReply, Rejection> {
    let [sheet, draft] = [sheet(), draft()].map(|sheet| json!(sheet).to_string());
    let text = template
        .replace("QUOTED", &json!(sheet).to_string())
        .replace("SHEET", &sheet)
        .replace("DRAFT", &draft);
    read(version, &Reply::new(text, finish, Usage::default()))
}

/// As the original version reads it. The third must agree, but may name a slip where that found no sheet.
fn read_as(template: &str, finish: Finish) -> Result<ParsedReply, Rejection> {
    let [original, third] =
        [Version::Original, Version::Third].map(|it| read_under(it, template, finish));
    let is_named =
        matches!((&original, &third), (Err(Rejection::NoSheet), Err(Rejection::Slip(_))));
    assert!(original == third || is_named, "{template:.200}: {third:?}");
    original
}

fn reads(template: &str) -> Result<Sheet, Rejection> {
    read_as(template, Finish::Complete).map(|reading| reading.sheet)
}

fn with(member: &str, value: Value) -> String {
    let mut sheet = json!(sheet());
    sheet[member] = value;
    sheet.to_string()
}

#[test]
fn each_recorded_case_is_read_as_it_says() {
    let cases: Value = serde_json::from_str(include_str!("replies.json")).unwrap();
    assert_eq!(cases["cases"].as_array().unwrap().len(), 9);
    for case in cases["cases"].as_array().unwrap() {
        let finish =
            if case["finish_reason"] == "length" { Finish::CutOff } else { Finish::Complete };
        let reading = read_as(case["reply"].as_str().unwrap(), finish);
        assert_eq!(
            reading.ok().map(|reading| reading.sheet),
            (case["reads"] == "SHEET").then(sheet),
            "{case}"
        );
    }
}

#[test]
fn a_fragment_after_a_sheet_may_amend_it_so_the_third_version_plays_neither() {
    let read = |version| read_under(version, "SHEET then {\"attacks\": []}", Finish::Complete);
    assert_eq!(read(Version::Original).map(|reading| reading.sheet), Ok(sheet()));
    assert!(matches!(read(Version::Third), Err(Rejection::Slip(_))));
}

#[test]
fn wrapping_of_every_kind_is_passed_over() {
    for template in [
        "SHEET\n<thought>Or DRAFT?</thought>",
        "<THINK>DRAFT</Think>SHEET",
        "Perhaps DRAFT.</think>SHEET",
        "SHEET and a note: {\"confidence\": 0.9}",
        "[SHEET]",
        "{\"sheet\": SHEET}",
        "```json\r\nQUOTED\r\n```",
        "\u{feff}命令は次の通りです。\"SHEET\"",
    ] {
        assert_eq!(reads(template), Ok(sheet()), "{template}");
    }
}

#[test]
fn a_draft_is_never_played() {
    for template in [
        "<think>DRAFT</think> I pass.",
        "<thinking>DRAFT",
        "DRAFT</think> I have changed my mind.",
        "DRAFT No, rather: {\"strategy\": \"x\", \"attacks\": [{\"from\": 1,",
        "{\"first\": DRAFT, \"second\": SHEET}",
    ] {
        assert_eq!(reads(template), Err(Rejection::NoSheet), "{template}");
    }
}

#[test]
fn a_reply_that_is_cut_off_or_refused_is_that_even_if_it_holds_a_sheet() {
    assert_eq!(read_as("SHEET", Finish::CutOff), Err(Rejection::CutOff));
    assert_eq!(read_as("SHEET", Finish::Refused), Err(Rejection::Refused));
    assert_eq!(reads(&format!("SHEET{}", " ".repeat(256 << 10))), Err(Rejection::CutOff));
}

#[test]
fn a_tag_quoted_in_a_message_is_only_text() {
    for text in ["<think>", "</think>", "{\"strategy\": "] {
        assert_eq!(reads(&with("strategy", text.into())).unwrap().strategy, text);
    }
}

#[test]
fn slips_that_leave_no_doubt_are_forgiven() {
    assert_eq!(
        reads(&with("attacks", json!({"from": "1", "to": 0.0, "troops": "+2"}))),
        Ok(sheet())
    );
    assert_eq!(reads(&with("reinforce", Value::Null)), Ok(sheet()));
    let least =
        json!({"strategy": sheet().strategy, "attitudes": sheet().attitudes, "mood": "calm"});
    assert_eq!(reads(&least.to_string()), Ok(pass(seat(0))));
}

#[test]
fn every_member_that_cannot_be_read_is_named() {
    let reply = json!({"attacks": [{"from": 1.5, "to": "centre", "troops": 1e16}, {"from": 1, "to": 0}], "attitudes": []});
    assert_eq!(
        reads(&reply.to_string()).unwrap_err().to_string(),
        "The sheet could not be read:\n- strategy is missing, and must be a string\n- attacks[0].from must be a whole number\n\
         - attacks[0].to must be a whole number\n- attacks[0].troops must be a whole number\n\
         - attacks[1].troops is missing, and must be a whole number"
    );
}

#[test]
fn a_long_text_is_cut_by_code_points_and_recorded_as_cut() {
    let mut reply = json!(sheet());
    reply["messages"] =
        json!([{"to": 1, "text": "🤝".repeat(280)}, {"to": 2, "text": "🤝".repeat(281)}]);
    reply["memory"] = "榎".repeat(801).into();
    let reading = read_as(&reply.to_string(), Finish::Complete).unwrap();
    assert_eq!(reading.cut, ["messages[1].text", "memory"]);
    assert_eq!(reading.sheet.messages[1].text, "🤝".repeat(280));
    assert_eq!(reading.memory, Some("榎".repeat(800)));
}

#[test]
fn the_original_search_passes_over_a_hundred_false_starts_and_then_gives_up() {
    let reads =
        |text: &str| read_under(Version::Original, text, Finish::Complete).map(|it| it.sheet);
    assert_eq!(reads("A 5\" border, {\"unclosed: SHEET"), Ok(sheet()));
    assert_eq!(reads(&format!("{}SHEET", "{\"a\" ".repeat(100))), Ok(sheet()));
    assert_eq!(reads(&format!("{}SHEET", "{\"a\":".repeat(40_000))), Err(Rejection::NoSheet));
}

#[test]
fn only_the_third_version_forgives_a_trailing_comma_and_passes_over_newer_thoughts() {
    let sheets = |template: &str| {
        let read = |version| read_under(version, template, Finish::Complete);
        [Version::Original, Version::Third].map(|version| read(version).ok().map(|it| it.sheet))
    };
    let comma = json!(sheet()).to_string().replace("}]", "},]");
    assert_eq!(sheets(&comma), [None, Some(sheet())]);
    assert_eq!(sheets("[THINK]DRAFT[/THINK] I pass."), [Some(draft()), None]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_surrounds_a_sheet_no_other_is_read(pieces in prop::collection::vec(
        prop::sample::select(vec!["SHEET", "{", "}", "\"", "\\", "<", "</", "think>", "榎", ":", "[", " ", "{\"a\"", "12"]),
        0..12,
    )) {
        for version in [Version::Original, Version::Third] {
            if let Ok(found) = read_under(version, &pieces.concat(), Finish::Complete) {
                prop_assert!(pieces.contains(&"SHEET"));
                prop_assert_eq!(found.sheet, sheet());
            }
        }
    }
}
