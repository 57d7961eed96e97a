//! Who learns what.

use std::collections::BTreeMap;

use gyoji_scenario::{
    Event, Mode, PLAYER, Phase, Scenario, VOTE,
    bots::{self, Bot},
    transcript::{Briefings, Turn},
};
use serde_json::{Value, json};

use crate::support::*;

/// What each seat answered on one turn.
type Answers = BTreeMap<usize, Value>;

/// Plays a record, and gives every byte that `viewer` could be sent during it and after it.
fn watch(
    trial: &mut Trial,
    viewer: &str,
    mut answer: impl FnMut(&Trial, &Turn, usize) -> Value,
) -> Vec<String> {
    let (mut turn, mut sent) = (trial.open(), Vec::new());
    while let Some(seat) = turn.awaits(&trial.game) {
        // Others' questions show as a change in the view, or not at all.
        sent.push(json!(turn.view(&trial.game, Some(viewer))).to_string());
        if trial.game.setup().character(seat) == Some(viewer) {
            sent.push(trial.question(&turn));
        }
        sent.dedup();
        let text = answer(trial, &turn, seat);
        turn.hear(&trial.game, &Briefings::default(), reply(text));
    }
    sent.push(json!(turn.view(&trial.game, Some(viewer))).to_string());
    trial.close(turn);
    sent.push(json!(trial.view(viewer)).to_string());
    sent.dedup();
    sent
}

/// A night's answer for a seat whose role has changed: the prey is the same, but not the hunter.
fn by_night(trial: &Trial, seat: usize, first: &Answers, prey: &str) -> Value {
    let (scenario, state) = (trial.game.scenario(), trial.state());
    let target = |who: &str, name: &str| match name {
        VOTE => prey.to_owned(),
        _ => scenario.company(state).into_iter().rfind(|&id| id != who).unwrap().to_owned(),
    };
    let awaited = scenario.awaited(state).into_iter();
    match trial.game.setup().character(seat) {
        Some(seated) => {
            let own = awaited
                .filter(|&(who, _)| who == seated)
                .map(|(who, name)| (name, target(who, name)));
            own.chain([("say", "Only in the second game.".into())]).collect()
        }
        None => {
            let ops = awaited.filter(|&(who, _)| who != PLAYER).map(|(who, name)| match name {
                VOTE => vote(who, prey),
                _ => power(who, name, &target(who, name)),
            });
            json!({ "narration": first[&seat]["narration"], "ops": Value::from_iter(ops) })
        }
    }
}

/// What the rules do reveal, taken from the truth and not from any view.
fn revealed(trial: &Trial, viewer: &str) -> Value {
    let state = trial.state();
    let inspected = trial.told.iter().filter_map(|told| match &told.event {
        Event::Inspected { who, target, .. } if who == viewer => {
            Some(state.attribute(target, "role") == "wolf")
        }
        _ => None,
    });
    json!([trial.game.scenario().company(state), Vec::from_iter(inspected)])
}

/// Plays two games that differ in the roles that a seat cannot know, until the rules reveal a
/// difference. Gives the nights that passed alike, and the records in which the viewer was dead.
fn twins(scenario: &Scenario, mode: Mode, seat: usize, number: u32) -> (u32, u32) {
    let (viewer, pool) = (&scenario.members()[seat], scenario.role_assignment.as_ref().unwrap());
    let roles = gyoji_scenario::deal(pool, &seed(number).key(0));
    let is_wolf = roles[seat] == "wolf";
    let is_known = |at: usize| at == seat || is_wolf && roles[at] == "wolf";
    let mut keys = (1..).map(|turn| seed(number).key(turn));
    let other = keys.find(|key| {
        let others = gyoji_scenario::deal(pool, key);
        others != roles && (0..9).all(|at| !is_known(at) || others[at] == roles[at])
    });
    let [mut one, mut two] =
        [seed(number).key(0), other.unwrap()].map(|key| Trial::dealt(scenario.clone(), mode, &key));
    let (mut nights, mut dead) = (0, 0);
    loop {
        let (is_night, mut answers) = (one.view(viewer).phase == Phase::Night, Answers::new());
        let mut first = watch(&mut one, viewer, |trial, turn, seat| {
            let answer = bots::answer(Bot::Sleuth, &trial.game, turn, &seed(number));
            let mut answer: Value = answer.parse().unwrap();
            answer["memory"] = format!("Seat {seat}, on turn {}.", trial.game.records()).into();
            // Some days are cut short, and on some a role is claimed.
            if number.is_multiple_of(2) {
                (answer["ready"], answer["claim"]) = (true.into(), "seer".into());
            }
            answers.entry(seat).insert_entry(answer).get().clone()
        });
        let prey = one
            .events("ballot")
            .first()
            .map(|ballot| ballot["target"].as_str().unwrap().to_owned());
        let mut stumbled = false;
        let mut second =
            watch(&mut two, viewer, |trial, _, seat| match trial.game.setup().character(seat) {
                None if !std::mem::replace(&mut stumbled, true) => {
                    json!({ "narration": "A refusal is a secret too.", "ops": set("night", true) })
                }
                Some(_) if is_known(seat) => answers[&seat].clone(),
                _ if is_night => by_night(trial, seat, &answers, prey.as_ref().unwrap()),
                _ => {
                    let mut answer = answers[&seat].clone();
                    answer["memory"] = "Only in the second game.".into();
                    answer
                }
            });
        let is_over = one.game.ending().or(two.game.ending()).is_some()
            || revealed(&one, viewer) != revealed(&two, viewer);
        if is_over {
            first.pop();
            second.pop();
        }
        assert_eq!(first, second, "{mode:?}, seat {seat}, game {number}");
        if is_over {
            return (nights, dead);
        }
        nights += u32::from(is_night);
        dead += u32::from(!one.state().is_alive(viewer));
    }
}

#[test]
fn roles_that_the_player_cannot_know_change_no_byte_of_a_narrated_game() {
    let nights: u32 = (0..24).map(|number| twins(&village(), Mode::Narrated, 0, number).0).sum();
    assert!(nights >= 10, "{nights}");
}

#[test]
fn nor_of_a_seat_at_a_table_alive_or_dead_even_if_the_author_forgot_to_make_roles_secret() {
    let forgetful = with(village(), json!({ "secret_attributes": [] }));
    let games = Vec::from_iter(
        (0..18).map(|number| twins(&forgetful, Mode::Table, number as usize % 9, number)),
    );
    assert!(
        games.iter().map(|game| game.0).sum::<u32>() >= 10 && games.iter().any(|game| game.1 > 0),
        "{games:?}"
    );
}

#[test]
fn each_knows_its_own_role_and_the_wolves_know_each_other() {
    let trial = Trial::at_night(&USUAL);
    let known = |who| {
        let cast = trial.game.view(who, &[]).cast.into_iter();
        json!(BTreeMap::from_iter(cast.filter_map(|figure| Some((figure.id, figure.role?)))))
    };
    assert_eq!(known(Some("ada")), json!({ "ada": "wolf", "ben": "wolf" }));
    assert_eq!(known(Some("eli")), json!({ "eli": "madman" }));
    assert_eq!(known(Some("hal")), json!({ "hal": "villager" }));
    assert_eq!(known(None), json!({}));
    assert_eq!((trial.view("ada").allies, trial.view("eli").allies), (vec!["ben"], vec![]));
}

#[test]
fn a_dead_wolf_hears_no_more_of_the_hunt_and_its_ally_has_nobody_to_whisper_to() {
    let mut trial = Trial::dealt(village(), Mode::Table, &dealing(&USUAL));
    for answer in
        [json!({ "say": "" }), json!({ "say": "" }), json!({ "say": "" }), json!({ "vote": "ada" })]
    {
        watch(&mut trial, "ada", |_, _, _| answer.clone());
    }
    assert!(!trial.view("ben").may_speak);
    watch(
        &mut trial,
        "ada",
        |_, _, seat| json!({ (["vote", "divine", "guard"][seat - 2]): if seat == 2 { "fay" } else { "gus" } }),
    );
    let heard = Vec::from_iter(
        trial
            .told
            .iter()
            .filter(|told| told.reaches(Some("ada")))
            .map(|told| json!(told)["type"].clone()),
    );
    assert_eq!(heard, ["scene", "counted"]);
    assert!(!trial.view("ada").may_speak && trial.view("ben").may_speak);
}

#[test]
fn no_open_ballot_is_shown_to_another_seat_before_the_count() {
    let questions = |target: &str| {
        let mut trial = Trial::dealt(village(), Mode::Table, &dealing(&USUAL));
        (0..3).for_each(|_| _ = watch(&mut trial, "ben", |_, _, _| json!({ "say": "" })));
        let mut sent = watch(&mut trial, "ben", |_, _, _| json!({ "say": target, "vote": target }));
        (sent.pop(), sent)
    };
    let (one, two) = (questions("gus"), questions("hal"));
    assert_eq!(one.1, two.1);
    assert_ne!(one.0, two.0);
}

#[test]
fn the_narrator_casts_its_ballots_without_seeing_the_players_or_the_words_that_came_with_it() {
    let trial = Trial::at_vote(&USUAL);
    let question = |target| {
        trial.question(
            &trial.after_player(json!({ "say": format!("I name {target}."), "vote": target })),
        )
    };
    assert_eq!(question("gus"), question("hal"));
}

#[test]
fn each_list_hides_from_the_player_and_marks_for_the_narrator_or_hides_from_both() {
    let stats = json!({ "open_stat": {}, "hidden_stat": {}, "internal_stat": {}, "timer": {} });
    let own = |name: &str| json!({ "stats": stats, "attributes": { "looks": format!("{name}_looks"), "wish": format!("{name}_wish"), "fate": format!("{name}_fate") } });
    let flags = ["open_flag", "hidden_flag", "internal_flag"];
    let mut trial = Trial::new(room(json!({
        "characters": { "player": own("my"), "ada": own("her") },
        "allowed_flags": ["open_flag", "hidden_flag", "internal_flag", "gated"],
        "flag_rules": { "gated": flag("internal_flag", false) },
        "flag_hints": { "internal_flag": "a hint" },
        "triggers": [{ "effects": [set(flags[0], true), set(flags[1], true), set(flags[2], true), { "op": "record_turn", "key": "timer" }] }],
        "secret_attributes": ["wish"], "hidden_attributes": ["fate"],
        "hidden_stats": ["hidden_stat"], "internal_stats": ["internal_stat"],
        "hidden_flags": ["hidden_flag"], "internal_flags": ["internal_flag"],
    })));
    trial.ok(NO_OPS);
    trial.refuses(set("gated", true), "gated is not possible yet");
    let player = trial.question(&Turn::default());
    assert_mentions(&player, &["my_looks", "her_looks", "my_wish", "open_stat", "open_flag"]);
    for secret in ["her_wish", "_fate", "hidden_", "internal_", "timer"] {
        assert!(!player.contains(secret), "{secret}");
    }
    let narrator = trial.question(&trial.after_player(json!({ "say": "" })));
    assert_mentions(
        &narrator,
        &[
            r#""SECRET":{"fate":"her_fate","hidden_stat":0,"timer":0,"wish":"her_wish"}"#,
            r#""SECRET_flags":["hidden_flag"]"#,
        ],
    );
    assert!(!narrator.contains("internal_"));
}

#[test]
fn a_roll_is_not_shown_if_its_total_would_give_a_secret_away() {
    let challenge = |gate| json!({ "dice": { "count": 1, "sides": 1, "times": 1 }, "modifiers": [{ "when": gate, "bonus": 776 }] });
    let mut trial = Trial::new(room(json!({
        "challenges": { "open": challenge(flag("a", true)), "loaded": challenge(flag("b", false)) },
        "internal_flags": ["b"], "hidden_stats": ["trust"],
    })));
    let attempt = |id| json!({ "op": "attempt_challenge", "challenge": id });
    trial.ok(json!([attempt("open"), attempt("loaded"), { "op": "check", "entity": "ada", "stat": "trust", "sides": 6, "dc": 1 }]));
    assert_eq!(
        Value::from_iter(trial.events("rolled").iter().map(|roll| roll["to"].clone())),
        json!([null, [], []])
    );
    let narrator = trial.question(&trial.after_player(json!({ "say": "" })));
    assert_mentions(&narrator, &["SECRET: player rolls for \"loaded\": success\n"]);
}
