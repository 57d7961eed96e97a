//! A narrator that tries to take what the engine owns.

use gyoji_scenario::{
    ALIVE, Act, Event, Mode, Move, Offer, PLAYER, Phase, VOTE, bots,
    model::{Bounds, Op},
    transcript::Briefings,
};
use serde_json::json;

use crate::support::*;

#[test]
fn it_cannot_count_the_votes() {
    let mut trial = Trial::at_vote(&USUAL);
    trial.ok(trial.ballots("cy").into());
    trial.refuses(json!({ "op": "resolve_vote" }), "only the scenario's author may use this op");
}

#[test]
fn it_cannot_revive_the_dead_or_cook_the_counters_even_if_the_author_declares_them() {
    let mut scenario = village();
    for (id, key) in [("hal", ALIVE), (PLAYER, "wolf優位")] {
        scenario.characters.get_mut(id).unwrap().stats.insert(key.into(), Bounds::default());
    }
    let mut trial = Trial::dealt(scenario, Mode::Narrated, &dealing(&USUAL));
    (0..3).for_each(|_| _ = trial.ok(NO_OPS));
    trial.vote_out("hal");
    trial.ok(json!([
        vote("ada", "gus"),
        vote("ben", "gus"),
        power("cy", "divine", "ada"),
        power("dot", "guard", "cy")
    ]));
    let raise =
        |entity, key| json!({ "op": "adjust_stat", "entity": entity, "key": key, "delta": 1 });
    trial.refuses(raise("gus", ALIVE), "gus has no declared stat 生存");
    trial.refuses(raise("hal", ALIVE), "only the engine changes 生存");
    trial.refuses(raise(PLAYER, "wolf優位"), "only the engine changes wolf優位");
    trial.refuses(
        json!({ "op": "scale_stat", "entity": "hal", "key": ALIVE, "num": 1, "den": 1 }),
        "only the engine changes 生存",
    );
    trial.refuses(
        json!({ "op": "set_presence", "entity": "hal", "present": true }),
        "only the scenario's author may use this op",
    );

    (0..3).for_each(|_| _ = trial.ok(NO_OPS));
    trial.refuses(vote("hal", "ada"), "hal is dead");
    trial.refuses(vote("ada", "gus"), "gus is dead");
}

#[test]
fn its_ballot_for_the_player_is_only_a_suggestion() {
    let mut trial = Trial::at_vote(&USUAL);
    assert!(!trial.ok(json!([vote(PLAYER, "cy")])).has_chosen(PLAYER, VOTE));
    assert_eq!(
        trial.events("suggested"),
        [json!({ "type": "suggested", "choice": VOTE, "target": "cy", "to": [PLAYER] })]
    );
    trial.refuses(power(PLAYER, VOTE, "cy"), "only the scenario's author may use this op");
    let ballots = [trial.ballots("hal"), vec![vote(PLAYER, "cy")]].concat();
    trial.turn(choosing(VOTE, "gus"), ballots.into());
    let own = trial.events("ballot").into_iter().find(|ballot| ballot["voter"] == PLAYER);
    assert_eq!(own.unwrap()["target"], "gus");
}

#[test]
fn it_cannot_set_a_phase_or_wind_a_timer() {
    let mut trial = Trial::at_vote(&USUAL);
    trial.refuses(set("voting", false), "only the engine sets the flag voting");
    trial.refuses(set("night", true), "only the engine sets the flag night");
    trial.refuses(
        json!({ "op": "adjust_stat", "key": "clock", "delta": -9 }),
        "player has no declared stat clock",
    );
}

#[test]
fn it_cannot_skip_the_hunt_a_power_or_a_ballot() {
    let reasons = Trial::at_night(&USUAL)
        .turn(Act::default(), json!([vote("ada", "fay"), power("dot", "guard", "cy")]));
    assert_eq!(
        reasons,
        [
            "ben must vote on this turn, and has not",
            "cy must use the power divine on this turn, and has not"
        ]
    );
    let mut trial = Trial::at_vote(&USUAL);
    assert_eq!(
        trial.turn(choosing(VOTE, "hal"), trial.ballots("hal")[1..].into()),
        ["ada must vote on this turn, and has not"]
    );
}

#[test]
fn it_cannot_shut_a_vote_or_rush_one_by_a_flag_that_the_author_left_to_it() {
    let triggers = json!([{ "when": flag("b", true), "effects": [{ "op": "resolve_vote" }] }]);
    let mut trial = Trial::new(room(
        json!({ "vote_rules": [{ "when": flag("a", true) }], "triggers": triggers }),
    ));
    let unmade = ["ada must vote on this turn, and has not"];
    assert_eq!(trial.turn(Act::default(), json!([set("a", true), set("b", true)])), unmade);
    trial.ok(json!([set("a", true)]));
    assert_eq!(trial.turn(Act::default(), json!([set("a", false)])), unmade);
}

#[test]
fn when_every_try_fails_the_player_is_told_and_nothing_is_lost() {
    let mut trial = Trial::at_vote(&USUAL);
    let (before, mut turn) = (trial.state().clone(), trial.after_player(json!({ "vote": "hal" })));
    let mut tries = 0;
    while turn
        .hear(
            &trial.game,
            &Briefings::default(),
            reply(r#"{"narration":"Cyril hangs.","ops":{"op":"resolve_vote"}}"#),
        )
        .is_some()
    {
        tries += 1;
    }
    trial.advance(&turn.close().0);
    assert_eq!((tries, trial.events("refused").len(), trial.state()), (4, 4, &before));
    assert_eq!(trial.view(PLAYER).news.last(), Some(&&Event::NotTaken));
    assert!(!json!(trial.view(PLAYER)).to_string().contains("hangs"));
    trial.vote_out("hal");
}

#[test]
fn the_wolves_hunt_on_every_night_of_1000_games_though_the_narrator_forgets() {
    let (like, mut nights) = (Trial::new(village()), 0);
    for number in 0..1000 {
        let mut trial = Trial {
            game: like.game.again(&seed(number).key(0)),
            seed: seed(number),
            ..like.clone()
        };
        let mut rng = seed(number).derive("test").key(0).stream(0);
        while trial.game.ending().is_none() {
            if trial.view(PLAYER).phase == Phase::Talk {
                trial.ok(NO_OPS);
                continue;
            }
            let mut inputs = bots::inputs(&trial.game, &[], &mut rng);
            let (scenario, is_night) =
                (trial.game.scenario(), trial.view(PLAYER).phase == Phase::Night);
            let wolves = scenario
                .company(trial.state())
                .into_iter()
                .filter(|id| trial.state().attribute(id, "role") == "wolf")
                .count();
            // Its first try leaves out one ballot. That stands, unless the engine refuses it.
            let Offer::Read(mut lazy) = inputs.offers[0].clone() else { unreachable!() };
            if let Some(at) = lazy.ops.iter().position(|op| matches!(op, Op::CastVote { .. })) {
                lazy.ops.remove(at);
            }
            let played: &Move = &inputs.moves[0];
            if trial.game.refusals(played, &lazy).is_empty() {
                inputs.offers.clear();
            }
            inputs.offers.insert(0, Offer::Read(lazy));
            trial.advance(&inputs);
            let hunts = trial
                .told
                .iter()
                .filter(|told| matches!(told.event, Event::Ballot { secret: true, .. }))
                .count();
            assert_eq!(hunts, if is_night { wolves } else { 0 });
            nights += u32::from(is_night);
        }
    }
    assert!(nights > 1500, "{nights}");
}
