//! Rules 2: passing, claiming a role, and being ready to vote.

use gyoji_core::{Game, Pins, Status, replay};
use gyoji_scenario::{
    Act, Clock, Event, Inputs, Mode, Move, PLAYER, Phase, Play, Scenario, Setup, TableOptions,
    bots::{self, Bot},
    results,
    transcript::Briefings,
};
use serde_json::{Value, from_value, json};

use crate::{forge::Log, support::*};

fn ready(_: usize) -> Value {
    json!({ "ready": true })
}

fn pass(_: usize) -> Value {
    json!({ "say": "" })
}

fn rules_1(scenario: Scenario) -> Setup {
    Setup { table: None, ..Setup::new(scenario, Mode::Table) }
}

/// The village with seven rounds a day, and with another trigger before its own.
fn with_trigger(trigger: Value, members: Value) -> Scenario {
    let mut village = with(village_of(7), members);
    village.triggers.insert(0, from_value(trigger).unwrap());
    village
}

#[test]
fn the_vote_opens_after_a_round_in_which_all_the_living_are_ready() {
    let mut trial = Trial::table(village_of(7));
    trial.round(|seat| if seat == 4 { pass(seat) } else { ready(seat) });
    assert_eq!((trial.events("ready").len(), trial.view(PLAYER).phase), (8, Phase::Talk));
    assert_eq!(trial.events("passed"), [json!({ "type": "passed", "who": "dot", "to": null })]);
    trial.round(|seat| if seat == 4 { ready(seat) } else { pass(seat) });
    assert_eq!(trial.view(PLAYER).phase, Phase::Talk, "readiness holds for one round");
    trial.round(ready);
    assert_eq!((trial.events("talk_ended").len(), trial.view(PLAYER).phase), (1, Phase::Vote));
    assert_eq!(trial.events("scene")[0]["text"], "It is time to vote.");

    trial.vote_and_sleep("hal", "gus");
    let morning = Clock { day: 2, nights: 1, round: 1, rounds_left: Some(6) };
    assert_eq!(trial.view(PLAYER).clock, Some(morning));
    assert_eq!(trial.round(ready).len(), 7);
    assert_eq!(trial.view(PLAYER).phase, Phase::Vote);
}

#[test]
fn ending_the_talk_gives_the_state_that_silent_rounds_would() {
    let bell = json!({ "id": "bell", "when": { "kind": "turns_since", "key": "clock", "turns": 5 }, "effects": [{ "op": "add_item", "item": "bell" }] });
    for spoken in 0..6 {
        let [mut early, mut late] =
            [(); 2].map(|()| Trial::table(with_trigger(bell.clone(), json!({}))));
        (0..spoken).for_each(|_| _ = early.round(pass));
        early.round(ready);
        (0..7).for_each(|_| _ = late.round(pass));
        assert_eq!(early.state(), late.state());
        assert!(early.state().entity(PLAYER).items.contains("bell"));
    }
}

#[test]
fn rounds_that_are_not_played_stop_at_a_goal_and_at_the_limit_of_turns() {
    let mut timed = village_of(7);
    timed.goals[1].when =
        from_value(json!({ "kind": "turns_since", "key": "x", "turns": 4 })).unwrap();
    let short = Setup { turns_max: 5, ..Setup::new(village_of(7), Mode::Table) };
    for (setup, turn, goal) in
        [(Setup::new(timed, Mode::Table), 4, Some("village")), (short, 5, None)]
    {
        let game = Play::new(setup, &dealing(&USUAL)).unwrap();
        let mut trial = Trial { game, ..Trial::table(village()) };
        trial.round(ready);
        let outcome = trial.game.ending().unwrap();
        assert_eq!((trial.state().turn, outcome.goal.as_deref(), outcome.turns), (turn, goal, 1));
    }
}

#[test]
fn a_day_whose_length_hangs_on_a_secret_or_a_die_is_not_foreseen_for_anyone() {
    let open = json!([set("voting", true), { "op": "record_turn", "key": "clock" }]);
    let after_two = |gate: Value| json!({ "kind": "all", "of": [gate, { "kind": "turns_since", "key": "clock", "turns": 2 }] });
    let is_wolf = json!({ "kind": "attribute_is", "key": "role", "value": "wolf" });
    let stats = json!({ "characters": with_stat() });
    let hidden =
        json!({ "allowed_flags": ["voting", "night", "haste"], "hidden_flags": ["haste"] });
    let cases = [
        (json!({ "when": after_two(is_wolf.clone()), "effects": open }), json!({}), None),
        (json!({ "when": after_two(flag("haste", true)), "effects": open }), hidden, None),
        (
            json!({ "effects": [{ "op": "roll_stat", "key": "hp", "count": 1, "sides": 6 }] }),
            stats,
            None,
        ),
        (json!({ "id": "dusk", "when": is_wolf }), json!({}), None),
        // These change nothing that the day's length could depend on.
        (
            json!({ "when": is_wolf, "effects": [{ "op": "add_item", "item": "fang" }] }),
            json!({}),
            Some(6),
        ),
        (json!({ "when": after_two(flag("night", false)), "effects": open }), json!({}), Some(1)),
    ];
    let mut swapped = USUAL;
    swapped.swap(0, 1);
    let keys = [dealing(&USUAL), dealing(&swapped)];
    for (trigger, members, left) in cases {
        for key in &keys {
            let scenario = with_trigger(trigger.clone(), members.clone());
            let trial = Trial::dealt(scenario, Mode::Table, key);
            let view = trial.view("hal");
            let told = (view.clock.unwrap().rounds_left, view.may_be_ready);
            assert_eq!(told, (left, left.is_some()), "{trigger}");
        }
    }
}

fn with_stat() -> Value {
    let mut characters = json!(village().characters);
    characters[PLAYER]["stats"] = json!({ "hp": {} });
    characters
}

#[test]
fn a_timer_that_ran_through_a_night_is_not_read_since_a_role_can_lengthen_that() {
    let mut scenario = village_of(7);
    scenario.triggers[2].effects.pop();
    let mut trial = Trial::table(scenario);
    trial.round(ready);
    trial.vote_and_sleep("hal", "gus");
    assert_eq!(trial.view(PLAYER).clock.unwrap().rounds_left, None);
    trial.round(ready);
    assert_eq!((trial.events("ready").len(), trial.view(PLAYER).phase), (0, Phase::Talk));
}

#[test]
fn a_claim_is_heard_at_once_and_must_be_of_a_role() {
    let mut trial = Trial::table(village());
    let mut turn = trial.open();
    let heard = turn.hear(&trial.game, &Briefings::default(), reply(r#"{"claim":"king"}"#));
    assert_eq!(heard.unwrap().rejection.as_deref(), Some("- there is no role king to claim\n"));
    let prompts = trial.round(|seat| json!({ "claim": if seat == 0 { "Seer" } else { "none" } }));
    assert_mentions(&prompts[&2], &["Pat claims the role \"seer\"\nAda passes\n"]);
    assert_eq!(trial.events("claimed").len(), 1);
}

#[test]
fn rules_1_have_none_of_it() {
    let game = Play::new(rules_1(village()), &dealing(&USUAL)).unwrap();
    let mut trial = Trial { game, ..Trial::table(village()) };
    trial.round(|_| json!({ "ready": true, "claim": "seer" }));
    assert_eq!((trial.told.len(), trial.view(PLAYER).phase), (0, Phase::Talk));
    let forgeries = [
        (Act { ready: true, ..Act::default() }, "cannot be ended early"),
        (Act { claim: Some("seer".into()), ..Act::default() }, "nothing can be said"),
    ];
    for (act, why) in forgeries {
        let moves = trial.game.due().into_iter().map(|who| Move::new(who, act.clone())).collect();
        let fault = trial.game.advance(&Inputs { moves, offers: Vec::new() }, &seed(0).key(2));
        assert_mentions(fault.unwrap_err().english(), &[why]);
    }
}

#[test]
fn bots_never_ask_for_the_vote_first_and_so_play_as_under_rules_1() {
    let like = [rules_1(village()), Setup::new(village(), Mode::Table)];
    let like = like.map(|setup| Play::new(setup, &seed(0).key(0)).unwrap());
    for number in 0..40 {
        let bots = [Bot::ALL[number as usize % 2]; 9];
        let [old, new] = like.each_ref().map(|like| bots::play_out(like, &bots, &seed(number)).0);
        assert_eq!((old.history(), old.ending()), (new.history(), new.ending()));
    }
}

#[test]
fn bots_follow_a_player_who_is_ready_and_the_log_verifies() {
    let answer = |game: &Play, turn: &gyoji_scenario::transcript::Turn| {
        let is_ready = turn.awaits(game) == Some(8) && game.view(Some("hal"), &[]).may_be_ready;
        if is_ready {
            ready(8).to_string()
        } else {
            bots::answer(Bot::Sleuth, game, turn, &seed(3))
        }
    };
    let recorder = record(Setup::new(village_of(7), Mode::Table), seed(3), answer);
    let log = Log::parse(recorder.log());
    assert_eq!(*log.get(1, "/rules"), 2);
    let ended = |record| log.get(record, "/events").to_string().contains("talk_ended");
    assert_eq!([2, 3].map(ended), [false, true]);
    let verdict = replay::<Play>(recorder.log().as_bytes(), &Pins::default()).verdict;
    assert_eq!((verdict.status, verdict.replies.unchecked), (Status::Verified, 0));
    assert!(recorder.game().history().iter().any(|told| told.event == Event::TalkEnded));

    let forged = log.without_any("private").remove(3, "/inputs/moves/0/act/ready");
    let verdict = replay::<Play>(forged.sealed().text().as_bytes(), &Pins::default()).verdict;
    assert_eq!((verdict.status, verdict.problem.unwrap().record), (Status::Invalid, 3));
}

#[test]
fn other_rules_and_a_table_without_personas_are_boards_apart() {
    let plain = Setup { table: Some(TableOptions { personas: false }), ..rules_1(village()) };
    let setups = [rules_1(village()), Setup::new(village(), Mode::Table), plain.clone()];
    assert_eq!(setups.each_ref().map(Play::rules), [1, 2, 2]);
    let [old, new, bare] = setups.each_ref().map(|setup| results::board(setup).unwrap());
    assert_eq!(old.digest, gyoji_core::Digest::of(gyoji_core::canonical(&village()).as_bytes()));
    assert!(old.digest != new.digest && new.digest != bare.digest && old.digest != bare.digest);
    assert_eq!([new.title, bare.title], ["The village", "The village (no personas)"]);

    let mut trial = Trial::table(village());
    assert_mentions(&trial.question(&trial.open()), &["A pedlar."]);
    trial.game = Play::new(plain.clone(), &dealing(&USUAL)).unwrap();
    assert!(!trial.question(&trial.open()).contains("pedlar"));
    assert!(Play::new(Setup { mode: Mode::Narrated, ..plain }, &seed(0).key(0)).is_err());
}
