//! Scenarios that are unsound, or that would cost too much to play.

use gyoji_scenario::{Act, Mode, Play, Setup, limits};
use serde_json::{Value, json};

use crate::support::*;

#[track_caller]
fn assert_flawed(members: Value, parts: &[&str]) {
    let setup = Setup::new(room(members), Mode::Narrated);
    assert_mentions(Play::new(setup, &seed(0).key(0)).expect_err("it is refused").english(), parts);
}

fn effects(ops: Vec<Value>) -> Value {
    json!({ "triggers": [{ "effects": ops }] })
}

fn all(gates: usize) -> Value {
    json!({ "kind": "all", "of": vec![json!({ "kind": "always" }); gates] })
}

#[test]
fn huge_and_empty_dice_are_refused() {
    for (count, sides) in [(i32::MAX, 6), (101, 6), (0, 6), (1, 0), (1, -6), (1, i32::MAX)] {
        let why = ["a roll has 1 to 100 dice of 1 to 1000000 sides"];
        assert_flawed(
            effects(vec![
                json!({ "op": "roll_stat", "key": "hp", "count": count, "sides": sides }),
            ]),
            &why,
        );
        assert_flawed(
            json!({ "challenges": { "x": { "dice": { "count": count, "sides": sides, "times": 1 } } } }),
            &why,
        );
    }
    assert_flawed(
        json!({ "challenges": { "x": { "dice": { "count": 1, "sides": 6, "times": i32::MAX } } } }),
        &["x.times"],
    );
}

#[test]
fn what_would_multiply_the_work_of_a_turn_is_refused() {
    let attempt = json!({ "op": "attempt_challenge", "challenge": "x" });
    assert_flawed(
        json!({ "challenges": { "x": { "on_success": { "effects": [attempt] } } } }),
        &["cannot attempt a challenge"],
    );
    assert_flawed(
        effects(vec![json!({ "op": "roll_stat", "key": "hp", "count": 100, "sides": 6 }); 200]),
        &["ops and dice"],
    );
    let wordy = json!({ "x": { "on_success": { "narration": "x".repeat(30_000) } } });
    assert_flawed(
        json!({ "challenges": wordy, "triggers": [{ "effects": vec![attempt; 100] }] }),
        &["ops and dice"],
    );
    assert_flawed(
        json!({ "triggers": vec![json!({ "when": all(10) }); 300] }),
        &["readings of a gate"],
    );
    assert_flawed(json!({ "triggers": vec![json!({}); 501] }), &["501 triggers"]);
    assert_flawed(
        json!({ "vote_rules": [{ "when": all(256) }] }),
        &["257 gates in the vote rules"],
    );
    let deep = (0..16).fold(all(0), |gate, _| json!({ "kind": "any", "of": [gate] }));
    assert_flawed(json!({ "goals": [{ "when": deep }] }), &["17 gates within each other"]);
}

#[test]
fn what_would_swell_the_state_is_refused() {
    assert_flawed(json!({ "world": "x".repeat(limits::BYTES) }), &["bytes in the scenario"]);
    assert_flawed(
        json!({ "allowed_flags": Vec::from_iter((0..3000).map(|flag| flag.to_string())) }),
        &["flags and effects"],
    );
    let long = "語".repeat(201);
    assert_flawed(json!({ "start": long }), &["start: a name has at most 200"]);
    assert_flawed(json!({ "locations": { &long: {} } }), &["a name has at most 200"]);
    assert_flawed(
        json!({ "characters": { "player": { "attributes": { "title": long } } } }),
        &["a name has at most 200"],
    );
    assert_eq!(
        room(json!({ "world": long, "flag_hints": { "a": long }, "start": long[3..] })).flaws(),
        []
    );
}

#[test]
fn endless_items_cannot_be_handed_out_without_end() {
    let hoard = Vec::from_iter((1..limits::ITEMS).map(|item| item.to_string()));
    let mut trial = Trial::new(room(json!({
        "characters": { "player": {}, "ada": { "inventory": hoard } },
        "locations": { "cell": { "items": { "sand": { "take": "infinite" }, "salt": {} } } },
    })));
    let take = |item| json!({ "op": "add_item", "item": item });
    assert_eq!(
        trial.turn(Act::default(), json!([take("sand"), take("salt")])),
        ["ops[1]: the number of items held is over its limit"]
    );
}

#[test]
fn what_is_undeclared_or_does_not_add_up_is_refused_by_name() {
    let roles =
        |pool, among| json!({ "role_assignment": { "key": "role", "pool": pool, "among": among } });
    let cases = [
        (json!({ "goals": [] }), "there is no goal"),
        (json!({ "hidden_flags": ["z"] }), "hidden_flags.z: the flag z is not in allowed_flags"),
        (json!({ "challenges": { "x": { "on_failure": { "flag": "z" } } } }), "the flag z is not"),
        (
            json!({ "challenges": { "x": { "tiers": { "t": { "natural": "at_most" } } } } }),
            "need a threshold",
        ),
        (json!({ "secret_attributes": ["role"] }), "no character declares the attribute role"),
        (json!({ "goals": [{ "winners": ["wolf"] }] }), "wolf is not a role of the pool"),
        (
            roles(json!({ "wolf": u32::MAX, "sheep": 3 }), json!(["player", "ada"])),
            "4294967298 roles for 2 characters",
        ),
        (roles(json!({ "wolf": 2 }), json!(["ada", "ada"])), "ada is listed twice"),
        (roles(json!({ "wolf": 1 }), json!(["zed"])), "the character zed is not defined"),
    ];
    cases.into_iter().for_each(|(members, why)| assert_flawed(members, &[why]));
}

#[test]
fn a_set_up_has_limits_of_its_own() {
    let refusal = |setup| Play::new(setup, &seed(0).key(0)).expect_err("it is refused").to_string();
    assert_mentions(
        &refusal(Setup::new(room(json!({})), Mode::Table)),
        &["a table needs a role_assignment"],
    );
    for (tries, turns_max) in [(0, 1), (9, 1), (1, 0), (1, u32::MAX)] {
        assert_mentions(
            &refusal(Setup { tries, turns_max, ..Setup::new(village(), Mode::Table) }),
            &["1 to 8 tries and 1 to 1000 turns"],
        );
    }
}
