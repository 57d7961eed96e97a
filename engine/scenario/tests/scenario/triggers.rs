//! Triggers, and the goals that are read after them.

use gyoji_scenario::{Inputs, Mode, PLAYER, Play, Setup};
use serde_json::{Value, json};

use crate::support::*;

fn fired(trial: &mut Trial, ops: Value) -> String {
    trial.ok(ops);
    trial.events("triggered").iter().map(|event| event["id"].as_str().unwrap()).collect()
}

#[test]
fn nothing_settles_at_the_start_and_an_ordinary_trigger_fires_once() {
    let mut trial = Trial::new(room(
        json!({ "triggers": [{ "id": "x", "effects": [hp(1)], "narration": "Dawn." }] }),
    ));
    assert_eq!((trial.state().turn, trial.state().stat(PLAYER, "hp")), (0, 5));
    assert_eq!(fired(&mut trial, NO_OPS), "x");
    assert_eq!(trial.events("scene")[0]["text"], "Dawn.");
    assert_eq!(fired(&mut trial, NO_OPS), "");
    assert_eq!((trial.state().turn, trial.state().stat(PLAYER, "hp")), (2, 6));
}

#[test]
fn settling_starts_again_from_the_top_after_each_trigger() {
    let triggers = json!([
        { "id": "x", "when": flag("b", true) },
        { "id": "y", "when": flag("a", true), "effects": [set("b", true)] },
        { "id": "z", "when": flag("a", true) },
    ]);
    assert_eq!(
        fired(&mut Trial::new(room(json!({ "triggers": triggers }))), json!([set("a", true)])),
        "yxz"
    );
}

#[test]
fn triggers_that_feed_each_other_fire_once_a_turn() {
    let mut trial = Trial::new(room(json!({ "triggers": [
        { "id": "x", "repeatable": true, "when": flag("a", false), "effects": [set("a", true)] },
        { "id": "y", "repeatable": true, "when": flag("a", true), "effects": [set("a", false)] },
        { "id": "z", "repeatable": true },
    ] })));
    assert_eq!([fired(&mut trial, NO_OPS), fired(&mut trial, NO_OPS)], ["xyz", "xyz"]);
}

#[test]
fn triggers_with_one_id_are_spent_together() {
    let trigger = |delta| json!({ "id": "x", "repeatable": true, "effects": [hp(delta)] });
    let mut trial = Trial::new(room(json!({ "triggers": [trigger(1), trigger(3)] })));
    assert_eq!(trial.ok(NO_OPS).stat(PLAYER, "hp"), 6);
}

#[test]
fn triggers_do_not_run_between_ops() {
    let triggers = json!([{ "id": "x", "when": flag("a", true) }]);
    assert_eq!(
        fired(
            &mut Trial::new(room(json!({ "triggers": triggers }))),
            json!([set("a", true), set("a", false)])
        ),
        ""
    );
}

#[test]
fn a_trigger_records_the_new_turn_and_a_challenge_the_old() {
    let record = |key| json!([{ "op": "record_turn", "key": key }]);
    let since = |key| json!({ "kind": "turns_since", "key": key, "turns": 3 });
    let mut trial = Trial::new(room(json!({
        "challenges": { "wind": { "on_success": { "effects": record("old") } } },
        "triggers": [
            { "id": "s", "effects": record("new") },
            { "id": "n", "when": since("new") },
            { "id": "o", "when": since("old") },
        ],
    })));
    let turns =
        [json!([{ "op": "attempt_challenge", "challenge": "wind" }]), NO_OPS, NO_OPS, NO_OPS];
    assert_eq!(turns.map(|ops| fired(&mut trial, ops)), ["s", "", "o", "n"]);
}

#[test]
fn the_first_goal_that_holds_after_settling_ends_the_game() {
    let mut trial = Trial::new(room(json!({
        "triggers": [
            { "id": "x", "effects": [set("a", true)] },
            { "id": "y", "effects": [set("a", false), set("b", true)] },
        ],
        "goals": [
            { "id": "passing", "when": flag("a", true) },
            { "id": "secret", "title": "Found out", "when": flag("b", true), "visible": false },
            { "id": "later" },
        ],
    })));
    assert_eq!(
        Vec::from_iter(trial.game.public().goals.iter().map(|aim| &aim.title)),
        ["passing", "later"]
    );
    trial.refuses(set("z", true), "there is no flag z");
    assert_eq!(trial.game.ending(), None);
    trial.ok(NO_OPS);
    let ending = trial.game.ending().unwrap();
    assert_eq!(
        (ending.goal.as_deref(), &*ending.title, ending.turns),
        (Some("secret"), "Found out", 1)
    );
    assert_eq!(
        trial.game.advance(&Inputs::default(), &seed(0).key(0)),
        Err(gyoji_core::game_over())
    );
}

#[test]
fn a_game_that_reaches_no_goal_runs_out_of_turns() {
    let setup = Setup { turns_max: 2, ..Setup::new(room(json!({})), Mode::Narrated) };
    let mut trial =
        Trial { game: Play::new(setup, &seed(0).key(0)).unwrap(), ..Trial::new(room(json!({}))) };
    trial.ok(NO_OPS);
    assert_eq!(trial.game.ending(), None);
    trial.ok(NO_OPS);
    assert_eq!(
        trial.game.ending().map(|ending| (ending.goal.clone(), ending.qualified)),
        Some((None, false))
    );
}

#[test]
fn where_the_author_names_no_winners_they_are_read_from_the_gate() {
    let mut scenario = village();
    scenario.goals.iter_mut().for_each(|goal| goal.winners.clear());
    let winners =
        Vec::from_iter(scenario.goals.iter().map(|goal| scenario.winners(goal).join(" ")));
    assert_eq!(winners, ["", "knight madman seer villager", "wolf"]);
}

#[test]
fn the_protagonists_death_ends_a_narrated_game_but_not_a_table() {
    let mut trial = Trial::at_vote(&USUAL);
    trial.vote_out(PLAYER);
    assert_eq!(trial.game.ending().unwrap().goal.as_deref(), Some("died"));
    let mut scenario = village();
    scenario.goals[0].when =
        serde_json::from_value(json!({ "kind": "all", "of": [scenario.goals[0].when] })).unwrap();
    let like = Trial::dealt(scenario, Mode::Table, &seed(0).key(0)).game;
    let endings = (0..20).map(|number| {
        gyoji_scenario::bots::play_out(&like, &[], &seed(number)).0.ending().unwrap().clone()
    });
    let endings =
        Vec::from_iter(endings.filter(|ending| ending.dead.iter().any(|id| id == PLAYER)));
    assert!(!endings.is_empty() && endings.iter().all(|ending| !ending.winners.is_empty()));
}
