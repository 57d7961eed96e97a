//! What an onlooker, or another character, is shown of a narrated player's nights.

use gyoji_core::{Pins, replay};
use gyoji_scenario::{
    Act, Event, Eyes, Inputs, Mode, Move, Offer, PLAYER, Phase, Play, Proposal, Scenario, Story,
    VOTE,
};
use serde_json::{Value, from_value, json};

use crate::support::*;

const AS_WOLF: [&str; 9] =
    ["wolf", "villager", "wolf", "seer", "knight", "madman", "villager", "villager", "villager"];

/// The text of each event since `start` that `who` witnessed, or else its type.
fn seen(game: &Play, start: usize, who: Option<&str>) -> Vec<String> {
    let events = game.witnessed(start).filter(|told| told.reaches(who)).map(|told| json!(told));
    events
        .map(|event| event.get("text").unwrap_or(&event["type"]).as_str().unwrap().into())
        .collect()
}

fn narrate(trial: &mut Trial, act: Act, narration: &str, ops: Value) {
    let (narration, ops) = (narration.into(), from_value(ops).unwrap());
    let offer = Offer::Read(Proposal { narration, ops, ..Proposal::default() });
    trial.advance(&Inputs { moves: vec![Move::new(PLAYER, act)], offers: vec![offer] });
}

/// The village with more triggers, which come before its own.
fn village_with(mut triggers: Value) -> Scenario {
    triggers.as_array_mut().unwrap().extend(village().triggers.iter().map(|own| json!(own)));
    with(village(), json!({ "triggers": triggers }))
}

#[test]
fn by_night_the_players_words_rolls_and_narration_are_theirs_alone() {
    let mut trial = Trial::at_night(&AS_WOLF);
    let start = trial.game.history().len();
    narrate(&mut trial, saying("I try the door."), "Refused.", json!([{ "op": "resolve_vote" }]));
    let act = Act { say: "I creep to Gus's berth and bite him.".into(), ..choosing(VOTE, "gus") };
    let ops = json!([
        { "op": "request_roll", "sides": 6, "dc": 1 },
        vote("ben", "gus"), power("cy", "divine", "fay"), power("dot", "guard", "fay"),
    ]);
    narrate(&mut trial, act, "Whom do you choose?", ops);
    assert_eq!(trial.view(PLAYER).phase, Phase::Talk);

    let own = seen(&trial.game, start, Some(PLAYER));
    for secret in
        ["not_taken", "I creep to Gus's berth and bite him.", "Whom do you choose?", "rolled"]
    {
        assert!(own.iter().any(|one| one == secret), "{secret}");
        for other in [None, Some("ada"), Some("ben"), Some("cy")] {
            assert!(seen(&trial.game, start, other).iter().all(|one| one != secret), "{secret}");
        }
    }

    let mut asleep = Trial::at_night(&USUAL);
    let asleep_start = asleep.game.history().len();
    let ops = [
        vote("ada", "gus"),
        vote("ben", "gus"),
        power("cy", "divine", "fay"),
        power("dot", "guard", "fay"),
    ];
    narrate(&mut asleep, Act::default(), "You sleep.", json!(ops));
    assert_eq!(seen(&trial.game, start, None), seen(&asleep.game, asleep_start, None));
    assert_eq!(seen(&trial.game, start, None).last().unwrap(), "counted");

    let start = trial.game.history().len();
    narrate(&mut trial, saying("Good morning."), "Nobody answers.", NO_OPS);
    assert_eq!(seen(&trial.game, start, None), ["Good morning.", "Nobody answers."]);
}

#[test]
fn so_is_what_the_author_tells_them_within_a_night_or_because_of_their_role() {
    let scenario = village_with(json!([
        { "id": "dealt", "when": { "kind": "attribute_is", "key": "role", "value": "wolf" }, "narration": "You are a wolf." },
        { "id": "dark", "when": flag("night", true), "narration": "Your hunger wakes." },
        { "id": "sea", "when": { "kind": "always" }, "narration": "The sea is loud." },
    ]));
    let mut trial = Trial::dealt(scenario, Mode::Narrated, &dealing(&AS_WOLF));
    (0..3).for_each(|_| _ = trial.ok(NO_OPS));
    trial.vote_out("hal");
    let (own, outward) = (seen(&trial.game, 0, Some(PLAYER)), seen(&trial.game, 0, None));
    let hidden = Vec::from_iter(own.iter().filter(|one| !outward.contains(one)));
    assert_eq!(hidden, ["You are a wolf.", "chose", "Your hunger wakes."]);
    assert!(outward.iter().any(|one| one == "The sea is loud."));
}

#[test]
fn a_table_and_a_story_without_secrets_keep_the_audiences_of_their_logs() {
    let table = record_bots(village(), Mode::Table, seed(1));
    assert!(table.game().witnessed(0).eq(table.game().history().iter().cloned()));

    let holder = json!({ "key": "mood", "value": "calm" });
    let power =
        json!({ "ability": { "does": "protect" }, "when": { "kind": "always" }, "holder": holder });
    let mut open = Trial::new(room(json!({ "powers": { "shelter": power } })));
    assert_eq!(open.view(PLAYER).phase, Phase::Night);
    narrate(&mut open, saying("Hello."), "Ada nods.", NO_OPS);
    assert_eq!(seen(&open.game, 0, None), ["Hello.", "Ada nods."]);
}

#[test]
fn the_story_of_a_released_log_keeps_its_players_nights() {
    let log =
        include_bytes!("../../../../tests/logs/released/scenario-1-narrated-program.jsonl.gz");
    let story = Story::new(&replay::<Play>(log, &Pins::default())).unwrap();
    let words = |turn: usize, eyes: Eyes<'_>| {
        let told = story.events(&story.chapters[turn - 1]).iter().filter(|told| eyes.see(told));
        told.filter(|told| matches!(told.event, Event::Said { .. } | Event::Narrated { .. }))
            .count()
    };
    // Turns 9 and 10 are the first night.
    let night = |eyes| [8, 9, 10, 11].map(|turn| words(turn, eyes));
    assert_eq!([Eyes::Onlooker, Eyes::Character("anselm")].map(night), [[2, 0, 0, 2]; 2]);
    assert_eq!([Eyes::Character(PLAYER), Eyes::Everything].map(night), [[2; 4]; 2]);
    let news = |records| story.view(records, Eyes::Onlooker).news.len();
    assert_eq!(news(9), news(8));
}
