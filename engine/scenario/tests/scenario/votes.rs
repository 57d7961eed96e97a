//! The deal, ballots, powers and the count.

use std::collections::BTreeMap;

use gyoji_scenario::{ALIVE, Absence, Act, Inputs, Mode, Move, PLAYER, Phase, VOTE, deal};
use serde_json::{Value, json};

use crate::support::*;

fn night(hunted: [&str; 2], inspected: &str, guarded: &str) -> Value {
    json!([
        vote("ada", hunted[0]),
        vote("ben", hunted[1]),
        power("cy", "divine", inspected),
        power("dot", "guard", guarded)
    ])
}

#[test]
fn each_seat_gets_each_role_as_often_as_chance_allows() {
    let (roles, mut counts) = (village().role_assignment.unwrap(), BTreeMap::new());
    for number in 0..10_000 {
        for place in deal(&roles, &seed(number).key(0)).into_iter().enumerate() {
            *counts.entry(place).or_insert(0.0) += 1.0;
        }
    }
    assert_eq!(counts.len(), 9 * 5);
    for ((seat, role), count) in counts {
        let chance = f64::from(roles.pool[role]) / 9.0;
        let deviations = (count - 10_000.0 * chance) / (10_000.0 * chance * (1.0 - chance)).sqrt();
        // A fair deal puts one of the 45 counts further out about once in 350 sets of seeds.
        assert!(deviations.abs() < 4.0, "seat {seat} was {role} {count} times");
    }
}

#[test]
fn the_deal_shuffles_the_roles_in_byte_order_by_stream_0() {
    let key = seed(1).key(0);
    let mut cards = [
        "knight", "madman", "seer", "villager", "villager", "villager", "villager", "wolf", "wolf",
    ];
    key.stream(0).shuffle(&mut cards);
    let trial = Trial::dealt(village(), Mode::Table, &key);
    let members = trial.game.scenario().members().iter();
    assert_eq!(Vec::from_iter(members.map(|id| trial.state().attribute(id, "role"))), cards);
}

#[test]
fn a_deal_shifts_no_dice() {
    let roll = |scenario| {
        let mut trial = Trial::new(scenario);
        trial.ok(json!([{ "op": "request_roll", "sides": 1_000_000, "dc": 1 }]));
        trial.events("rolled")[0]["total"].clone()
    };
    let expected = seed(0).key(1).stream(1).below(1_000_000) + 1;
    assert_eq!([roll(village()), roll(room(json!({})))], [expected, expected]);
}

#[test]
fn a_count_kills_keeps_the_counters_and_empties_the_box() {
    let mut trial = Trial::at_vote(&USUAL);
    let counters = |trial: &Trial| {
        ["生存者数", "生存wolf数", "wolf優位", "生存seer数", "seer優位"]
            .map(|key| trial.state().stat(PLAYER, key))
    };
    assert_eq!(counters(&trial), [9, 2, -5, 1, -7]);
    trial.vote_out("ada");
    assert_eq!(counters(&trial), [8, 1, -6, 1, -6]);
    let state = trial.state();
    assert_eq!((state.stat("ada", ALIVE), state.entity("ada").present), (0, Some(false)));
    assert!(state.entities.values().all(|entity| entity.choices.values().next().is_none()));
    assert_eq!(trial.events("ballot").len(), 9);
    assert_eq!(
        trial.events("counted"),
        [json!({ "type": "counted", "died": "ada", "open": true, "to": null })]
    );
}

#[test]
fn a_new_ballot_takes_the_place_of_the_old() {
    let mut trial = Trial::at_vote(&USUAL);
    trial.ok(trial.ballots("gus").into());
    trial.vote_out("hal");
    assert!(trial.events("ballot").iter().all(|ballot| ballot["target"] == "hal"));
    assert_eq!(trial.events("ballot").len(), 9);
}

#[test]
fn the_count_waits_three_turns_for_the_player_and_no_longer() {
    let mut trial = Trial::at_vote(&USUAL);
    trial.ok(trial.ballots("gus").into());
    assert!(trial.ok(NO_OPS).is_alive("gus"));
    assert!(!trial.ok(NO_OPS).is_alive("gus"));
}

#[test]
fn a_tie_is_drawn_from_the_sorted_ids_by_stream_2() {
    let (start, mut drawn) = (Trial::at_vote(&USUAL), Vec::new());
    for number in 0..12 {
        let mut trial = Trial { seed: seed(number), ..start.clone() };
        let ballots = [&trial.ballots("hal")[..4], &trial.ballots("fay")[4..]].concat();
        trial.turn(choosing(VOTE, "ada"), ballots.into());
        let expected = ["fay", "hal"][seed(number).key(4).stream(2).below(2) as usize];
        assert_eq!(
            trial.events("tied"),
            [json!({ "type": "tied", "among": ["fay", "hal"], "drawn": expected, "to": null })]
        );
        assert!(!trial.state().is_alive(expected));
        drawn.push(expected);
    }
    assert!(drawn.contains(&"fay") && drawn.contains(&"hal"));
}

#[test]
fn an_empty_box_kills_nobody_and_the_other_effects_still_run() {
    let mut trial =
        Trial::new(room(json!({ "triggers": [{ "effects": [{ "op": "resolve_vote" }, hp(1)] }] })));
    let state = trial.ok(NO_OPS);
    assert!(state.is_alive("ada") && state.is_alive(PLAYER) && state.stat(PLAYER, "hp") == 6);
}

#[test]
fn nobody_has_a_vote_unless_a_rule_gives_it() {
    Trial::new(room(json!({}))).refuses(vote("ada", PLAYER), "nobody can vote in this scenario");
    let mut trial = Trial::new(village());
    trial.refuses(vote("zed", "yan"), "no character has the id zed");
    trial.refuses(vote("ada", "yan"), "no character has the id yan");
    trial.refuses(vote("ada", "ben"), "ada may not vote now");
}

#[test]
fn a_vote_by_an_attribute_that_all_can_see_is_open() {
    let trial = Trial::new(room(
        json!({ "vote_rules": [{ "voter_attribute": { "key": "mood", "value": "calm" } }] }),
    ));
    assert_eq!((trial.view("ada").phase, trial.view("ada").duties[0].secret), (Phase::Vote, false));
    assert_eq!(trial.view(PLAYER).duties, []);
}

#[test]
fn an_inspection_is_true_and_is_told_to_the_seer_alone() {
    let start = Trial::at_night(&USUAL);
    for (target, shows) in [("ada", "wolf"), ("eli", "human"), ("dot", "human")] {
        let mut trial = start.clone();
        trial.ok(night(["fay"; 2], target, "cy"));
        let expected = json!({ "type": "inspected", "who": "cy", "power": "divine", "target": target, "shows": shows, "to": ["cy"] });
        assert_eq!(trial.events("inspected"), [expected]);
        assert!(!trial.state().is_alive("fay"));
    }
}

#[test]
fn protection_saves_for_one_count_and_nobody_is_told_whom() {
    let mut trial = Trial::at_night(&USUAL);
    assert!(trial.ok(night(["fay"; 2], "gus", "fay")).is_alive("fay"));
    assert_eq!(trial.events("saved"), [json!({ "type": "saved", "who": "fay", "to": [] })]);
    assert_eq!(trial.events("counted")[0]["died"], Value::Null);
    (0..3).for_each(|_| _ = trial.ok(NO_OPS));
    trial.vote_out("fay");
    assert!(!trial.state().is_alive("fay"));
}

#[test]
fn a_power_is_for_its_holder_at_its_time_on_somebody_else() {
    let trial = Trial::at_night(&USUAL);
    let fault = |trial: &Trial, op| {
        trial
            .game
            .scenario()
            .allows(trial.state(), &serde_json::from_value(op).unwrap())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(fault(&trial, power("ada", "divine", "cy")), "ada may not use the power divine now");
    assert_eq!(
        fault(&trial, power("dot", "guard", "dot")),
        "dot may not use the power guard on themselves"
    );
    assert_eq!(fault(&trial, power("cy", "divine", "hal")), "hal is dead");
    assert_eq!(
        fault(&trial, power("cy", "fly", "ada")),
        "nobody can use the power fly in this scenario"
    );
    assert_eq!(fault(&trial, vote("cy", "ada")), "cy may not vote now");
    assert_eq!(
        fault(&Trial::at_vote(&USUAL), power("cy", "divine", "ada")),
        "cy may not use the power divine now"
    );
}

#[test]
fn the_hunt_and_its_tie_are_told_to_the_wolves_alone() {
    let mut trial = Trial::at_night(&USUAL);
    trial.ok(night(["fay", "gus"], "gus", "cy"));
    let audiences =
        |kind| Value::from_iter(trial.events(kind).iter().map(|event| event["to"].clone()));
    assert_eq!(audiences("ballot"), json!([["ada", "ben"], ["ben", "ada"]]));
    assert_eq!(audiences("tied"), json!([["ada", "ben"]]));
}

#[test]
fn a_silent_table_still_votes_and_hunts_by_lot_but_does_not_qualify() {
    let mut trial = Trial::dealt(village(), Mode::Table, &dealing(&USUAL));
    let mut hunts = 0;
    while trial.game.ending().is_none() {
        let silent =
            |who| Move { fallback: Some(Absence::Missing), ..Move::new(who, Act::default()) };
        trial.advance(&Inputs {
            moves: trial.game.due().into_iter().map(silent).collect(),
            offers: Vec::new(),
        });
        for ballot in trial.events("ballot") {
            assert_ne!(ballot["voter"], ballot["target"]);
            if ballot["secret"] == true {
                hunts += 1;
                assert!(ballot["target"] != "ada" && ballot["target"] != "ben");
                assert!(
                    trial
                        .events("fell_back")
                        .iter()
                        .all(|event| event["to"] == json!([event["who"]]))
                );
            }
        }
    }
    let ending = trial.game.ending().unwrap();
    assert!(hunts > 0 && ending.goal.is_some() && !ending.qualified);
}

#[test]
fn a_player_whose_choice_is_in_can_pass_the_turn_or_change_it() {
    let mut scenario = village();
    scenario.triggers[1].when = serde_json::from_value(flag("never", true)).unwrap();
    let mut trial = Trial::new(scenario);
    (0..3).for_each(|_| _ = trial.ok(NO_OPS));
    trial.turn(choosing(VOTE, "hal"), NO_OPS);
    assert_eq!(trial.view(PLAYER).duties[0].chosen, Some("hal"));
    assert_mentions(&trial.question(&Default::default()), &["You have chosen Hal"]);
    assert_eq!(
        trial.after_player(json!({ "say": "", "vote": null })).moves()[0].act,
        Act::default()
    );
    assert_eq!(trial.ok(NO_OPS).turn, 5);
    trial.turn(choosing(VOTE, "gus"), NO_OPS);
    assert_eq!(trial.view(PLAYER).duties[0].chosen, Some("gus"));
}
