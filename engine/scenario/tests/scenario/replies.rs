//! What is made of a reply.

use gyoji_core::{Finish, Reply, Usage};
use gyoji_scenario::{
    Absence, Mode, Offer, VOTE,
    transcript::{Briefings, Turn},
};
use serde_json::{Value, json};

use crate::support::*;

fn offer(answer: Reply) -> Value {
    let trial = Trial::new(room(json!({})));
    let mut turn = trial.after_player(json!({ "say": "" }));
    turn.hear(&trial.game, &Briefings::default(), answer);
    match turn.close().0.offers.remove(0) {
        Offer::Read(proposal) => json!(proposal.ops),
        Offer::Unread { unread } => unread.into(),
    }
}

#[test]
fn a_proposal_is_found_through_wrapping_and_loose_spelling() {
    let expected = json!([{ "op": "adjust_stat", "entity": "ada", "key": "trust", "delta": 2 }]);
    let answers = [
        r#"{"narration":"x","ops":[{"op":"adjust_stat","entity":"ada","key":"trust","delta":2}]}"#,
        r#"{"narration":"x","ops":{"op":"Adjust_Stat","entity":"Ada","key":"trust","delta":"+2","why":"kind"}}"#,
        "<think>{\"narration\":\"draft\"}</think>Here:\r\n```json\r\n{\"narration\":\"x\",\"ops\":[{\"op\":\"adjust_stat\",\"entity\":\"ada\",\"key\":\"trust\",\"delta\":2.0}]}\r\n```",
    ];
    answers.into_iter().for_each(|answer| assert_eq!(offer(reply(answer)), expected, "{answer}"));
    assert_eq!(offer(reply(r#"{"narration":"x","ops":null}"#)), NO_OPS);
}

#[test]
fn what_is_no_proposal_is_refused_with_its_cause() {
    let with_op = |op: Value| reply(json!({ "narration": "x", "ops": [op] }));
    let cases = [
        (
            reply("Ada smiles."),
            "the reply holds no JSON object with any of narration, summary, ops",
        ),
        (reply(r#"{"summary":"x"}"#), "narration is missing"),
        (reply(r#"{"narration":3}"#), "narration must be a string"),
        (with_op(json!("move")), "ops[0]: it is not an object with an op"),
        (with_op(json!({ "op": "kill" })), "ops[0]: there is no op kill"),
        (
            with_op(json!({ "op": "move", "to": "x".repeat(201) })),
            "ops[0]: move needs to, a string",
        ),
        (
            with_op(json!({ "op": "request_roll", "sides": 1e30, "dc": 1 })),
            "ops[0]: request_roll needs sides, a whole number of at most nine digits",
        ),
        (reply(json!({ "narration": "x", "ops": vec![hp(1); 65] })), "there are more than 64 ops"),
        (
            Reply::new(r#"{"narration":"x"}"#.into(), Finish::CutOff, Usage::default()),
            "the reply was cut off by its length limit: give a shorter one",
        ),
    ];
    cases.into_iter().for_each(|(answer, why)| assert_eq!(offer(answer), why));
}

#[test]
fn a_seat_may_give_a_name_for_an_id_and_a_long_speech_is_cut() {
    let trial = Trial::at_vote(&USUAL);
    let turn = trial
        .after_player(json!({ "say": "語".repeat(700), "suspect": "None", "vote": " cyril " }));
    let act = &turn.moves()[0].act;
    assert_eq!((act.say.chars().count(), &act.suspect, &*act.choices[VOTE]), (600, &None, "cy"));
}

#[test]
fn a_seat_is_told_its_fault_once_and_then_falls_back() {
    let trial = Trial::dealt(village(), Mode::Table, &seed(0).key(0));
    let mut turn = Turn::default();
    turn.hear(&trial.game, &Briefings::default(), reply(r#"{"vote":"ada"}"#));
    assert_mentions(&trial.question(&turn), &["mend these:\n- Pat may not vote now\n"]);
    let second = turn.hear(&trial.game, &Briefings::default(), reply(r#"{"suspect":"zed"}"#));
    assert_eq!(
        second.unwrap().rejection.as_deref(),
        Some("- suspect: nobody here is called zed\n")
    );
    assert_eq!(
        (turn.moves()[0].fallback, turn.awaits(&trial.game)),
        (Some(Absence::Invalid), Some(1))
    );
}
