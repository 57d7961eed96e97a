//! Rules 2, under which every seat is told what the last game's log would show.

use gyoji_core::{Extras, Opening, Status};
use gyoji_landwars::{
    PerSeat, RawBoard, Seat, Setup,
    transcript::{BRIEFING, Turn, briefing_for_open_start},
};
use serde_json::{Value, json};

use crate::support::{
    Match, assert_mentions,
    forge::Log,
    inputs_of,
    logs::{verify, verify_together},
    opening, play_at_random, seat, start, with_newcomer_seated,
};

fn opened(opening: Opening<Setup>) -> Opening<Setup> {
    Opening { setup: Setup { open_start: true, ..opening.setup }, ..opening }
}

fn after(last: &Match, seed: &str) -> Opening<Setup> {
    let candidates = vec![format!("{seed} 1"), format!("{seed} 2")];
    with_newcomer_seated(Opening {
        seats: last.header().seats.clone(),
        setup: last.game().next_setup(candidates).unwrap(),
        previous: Some(last.digest()),
        ..opening(seed)
    })
}

fn prompt(game: &Match, own: Seat) -> String {
    Turn::new(game.game(), "", &PerSeat::default()).ask(own).unwrap().prompt.user
}

#[test]
fn every_seat_is_told_the_resources_on_each_turn_and_an_inherited_board_on_the_first() {
    let first = play_at_random(opening("first"));
    let mut game = start(opened(after(&first, "second")));
    let RawBoard { owners, resources, troops } = game.header().setup.board.clone().unwrap();
    let cells =
        (0..127).map(|cell| json!({"cell": cell, "owner": owners[cell], "troops": troops[cell]}));
    let listed = Vec::from_iter(resources.iter().map(i64::to_string)).join(",");
    for board in [Value::from_iter(cells), Value::Null] {
        for own in Seat::ALL {
            let (view, prompt) = (json!(game.game().view(own, "")), prompt(&game, own));
            assert_eq!((&view["resources"], &view["board"]), (&json!(resources), &board));
            assert_mentions(&prompt, &[&format!("every player is told:\n{listed}\n")]);
            let whole = prompt.split_once("The whole board").map(|(_, rest)| rest);
            let lists_all =
                |text: &str| (0..127).all(|at| text.contains(&format!("{at} ({})", troops[at])));
            assert_eq!(whole.map(lists_all), board.is_array().then_some(true));
        }
        game.play(&inputs_of(&[]), Extras::default()).unwrap();
    }
}

#[test]
fn a_balanced_start_is_not_listed_and_rules_1_tell_nothing() {
    let open = json!(start(opened(opening("a"))).game().view(seat(0), ""));
    assert_eq!((open["resources"].as_array().unwrap().len(), open.get("board")), (12, None));
    let closed = start(after(&play_at_random(opening("first")), "second"));
    let view = json!(closed.game().view(seat(0), ""));
    assert_eq!((view.get("resources"), view.get("board")), (None, None));
}

#[test]
fn a_season_may_pass_from_either_version_to_the_other() {
    let first = play_at_random(opening("first"));
    let second = play_at_random(opened(after(&first, "second")));
    let third = play_at_random(after(&second, "third"));
    let verdicts = verify_together(&[first.log(), second.log(), third.log()]);
    let found = Vec::from_iter(verdicts.iter().map(|verdict| (verdict.status, verdict.rules)));
    assert_eq!(found, [1, 2, 1].map(|rules| (Status::Verified, Some(rules))));
}

#[test]
fn a_header_names_rules_2_exactly_if_its_start_is_open() {
    for (open_start, rules, status) in [
        (json!(true), 2, Status::Incomplete),
        (json!(true), 1, Status::Invalid),
        (json!(false), 1, Status::Invalid),
        (Value::Null, 2, Status::Invalid),
        (json!(true), 4, Status::Unsupported),
    ] {
        let mut log = Log::parse(start(opening("a")).log());
        log.0[0]["rules"] = rules.into();
        if !open_start.is_null() {
            log.0[0]["setup"]["open_start"] = open_start;
        }
        assert_eq!(verify(log.sealed().text()).status, status, "rules {rules}");
    }
}

#[test]
fn the_briefing_of_an_open_start_does_not_say_that_resources_are_hidden() {
    let briefing = briefing_for_open_start(BRIEFING);
    assert!(BRIEFING.contains("cannot see whether") && !briefing.contains("cannot see whether"));
    assert!(briefing.len() <= BRIEFING.len());
}
