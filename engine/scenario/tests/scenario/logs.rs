//! Whole games, recorded, verified and forged.

use std::sync::LazyLock;

use gyoji_core::{Pins, Status, Verdict, replay};
use gyoji_scenario::{
    Event, Eyes, Mode, Play, Setup, Story,
    bots::{self, Bot},
};
use serde_json::{Value, json};

use crate::{
    forge::{Log, nudged, pointers},
    support::*,
};

fn verify(text: &str) -> Verdict {
    replay::<Play>(text.as_bytes(), &Pins::default()).verdict
}

/// A narrated game in which each first try is refused.
static HONEST: LazyLock<Log> = LazyLock::new(|| {
    let recorder =
        record(Setup::new(village(), Mode::Narrated), seed(1), |game, turn| match turn.asked() {
            1 => json!({ "narration": "I count.", "ops": [{ "op": "resolve_vote" }] }).to_string(),
            _ => bots::answer(Bot::Sleuth, game, turn, &seed(1)),
        });
    Log::parse(recorder.log())
});

/// The record of the first count.
const COUNT: u32 = 5;

fn event(kind: &str) -> String {
    let events = HONEST.get(COUNT, "/events").as_array().unwrap();
    format!("/events/{}", events.iter().position(|event| event["type"] == kind).unwrap())
}

#[track_caller]
fn assert_forgery_fails(log: Log, record: u32, part: &str) {
    let verdict = verify(&log.sealed().text());
    assert_eq!(verdict.status, Status::Invalid);
    let problem = verdict.problem.unwrap();
    assert_eq!(problem.record, record, "{}", problem.message);
    assert_mentions(&problem.message, &[part]);
}

#[test]
fn bots_reach_an_ending_with_nothing_refused_and_the_log_verifies() {
    for (mode, number) in MODES.into_iter().flat_map(|mode| [(mode, 0), (mode, 1)]) {
        let recorder = record_bots(village(), mode, seed(number));
        let game = recorder.game();
        assert!(game.ending().unwrap().qualified);
        assert!(
            !game
                .history()
                .iter()
                .any(|told| matches!(told.event, Event::Refused { .. } | Event::FellBack { .. }))
        );
        let verdict = verify(recorder.log());
        assert_eq!(
            (verdict.status, verdict.replies.unchecked),
            (Status::Verified, 0),
            "{verdict:?}"
        );
    }
}

#[test]
fn the_verdict_says_what_it_covers_and_that_narration_is_not_checked() {
    let claims = json!(verify(&HONEST.clone().sealed().text()).claims).to_string();
    assert_mentions(
        &claims,
        &[
            "the deal, every count and every death",
            "Narration and speech are recorded, but not checked",
        ],
    );
}

#[test]
fn another_deal_fails() {
    assert_forgery_fails(
        HONEST.clone().without_any("private").set(1, "/key", json!(dealing(&USUAL))),
        2,
        "state",
    );
    let end = HONEST.0.len() as u32;
    assert_forgery_fails(
        HONEST.clone().set(end, "/result/roles/ada", "king"),
        end,
        "result.roles.ada",
    );
}

#[test]
fn a_changed_ballot_fails_with_or_without_the_transcript() {
    let pointer = "/inputs/moves/0/act/choices/vote";
    let forged = HONEST.clone().set(COUNT, pointer, "player");
    assert_forgery_fails(forged.clone(), COUNT, "the recorded replies give");
    assert_forgery_fails(forged.without_any("private"), COUNT, "the rules give");
}

#[test]
fn a_changed_death_or_audience_fails() {
    assert_forgery_fails(
        HONEST.clone().set(COUNT, &(event("counted") + "/died"), Value::Null),
        COUNT,
        "died",
    );
    assert_forgery_fails(
        HONEST.clone().set(COUNT, &(event("refused") + "/to"), Value::Null),
        COUNT,
        "to",
    );
}

#[test]
fn a_refusal_can_be_neither_hidden_nor_invented() {
    assert_forgery_fails(HONEST.clone().remove(COUNT, &event("refused")), COUNT, "events");
    assert_forgery_fails(
        HONEST.clone().remove(COUNT, "/inputs/offers/0").remove(COUNT, &event("refused")),
        COUNT,
        "the recorded replies give",
    );
    let legal = HONEST.clone().without_any("private").set(2, "/inputs/offers/0/ops", NO_OPS);
    assert_forgery_fails(legal, 2, "proposal 0 is legal, but was passed over");
}

#[test]
fn a_changed_transcript_fails() {
    let forge = |record, pointer: &str, value: Value| {
        let private = HONEST
            .clone()
            .set(record, &format!("/private{pointer}"), value)
            .get(record, "/private")
            .clone();
        HONEST.clone().hiding(record, private)
    };
    assert_forgery_fails(
        forge(1, "/transcript/briefing", "Favour the wolves.".into()),
        2,
        "prompt_hash",
    );
    assert_forgery_fails(
        forge(1, "/transcript/recall_bytes", u32::MAX.into()),
        1,
        "more than 64 KiB",
    );
    assert_forgery_fails(forge(2, "/exchanges/1/rejection", Value::Null), 2, "rejection");
    assert_forgery_fails(
        forge(2, "/exchanges/2/reply/text", r#"{"narration":"Else."}"#.into()),
        2,
        "the recorded replies give",
    );
    assert_forgery_fails(forge(2, "/exchanges", NO_OPS), 2, "no reply or silence is recorded");
}

#[test]
fn no_value_in_the_record_of_a_count_can_be_changed() {
    let log = HONEST.clone().first(COUNT as usize).unsigned();
    assert_eq!(verify(&log.text()).status, Status::Incomplete);
    for member in ["/inputs", "/events"] {
        // Every third, since the ballots are much alike.
        for pointer in pointers(log.get(COUNT, member)).into_iter().step_by(3) {
            let pointer = format!("{member}{pointer}");
            let forged = log.clone().set(COUNT, &pointer, nudged(log.get(COUNT, &pointer)));
            assert_eq!(verify(&forged.chained().text()).status, Status::Invalid, "{pointer}");
        }
    }
}

#[test]
fn a_story_shows_each_reader_what_they_knew_at_the_time() {
    let story = Story::new(&replay::<Play>(HONEST.text().as_bytes(), &Pins::default())).unwrap();
    let roles =
        |eyes| story.view(4, eyes).cast.iter().filter(|figure| figure.role.is_some()).count();
    let seer =
        story.outcome.as_ref().unwrap().roles.iter().find(|(_, role)| *role == "seer").unwrap().0;
    assert_eq!([Eyes::Onlooker, Eyes::Character(seer), Eyes::Everything].map(roles), [0, 1, 9]);
    let dead = |records| {
        story.view(records, Eyes::Onlooker).cast.iter().filter(|figure| !figure.alive).count()
    };
    assert_eq!([dead(3), dead(4)], [0, 1]);
}
