//! Rules 3: what the full view adds, and what it still hides.

use std::collections::BTreeSet;

use gyoji_core::{Extras, Game, Opening, Seed, Status};
use gyoji_landwars::{
    Cell, Event, Input, Inputs, PerSeat, Seat, Setup, Sheet, ViewKind,
    transcript::{BRIEFING, Turn},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{
    Map, Match, Orders, assert_mentions, cell,
    forge::Log,
    inputs_of,
    logs::{verify, verify_together},
    opening, opening_on, pass, play_at_random, random_sheet, reply, seat, seeded, start, viewed,
    with_newcomer_seated,
};

fn on(map: &Map) -> Match {
    start(viewed(opening_on(map, "full", None), ViewKind::Full))
}

fn play(game: &mut Match, sheets: &[(i64, Sheet)]) -> Vec<Event> {
    game.play(&inputs_of(sheets), Extras::default()).unwrap()
}

fn full(game: &Match, own: i64) -> Value {
    json!(game.game().view(seat(own), "").full)
}

fn prompt(game: &Match, own: i64) -> String {
    Turn::new(game.game(), "", &PerSeat::default()).ask(seat(own)).unwrap().prompt.user
}

#[test]
fn it_only_adds_to_the_narrow_view() {
    let [narrow, mut full] = ViewKind::ALL.map(|kind| {
        let game = play_at_random(viewed(opening("adds"), kind));
        json!(game.game().view(seat(2), "mine"))
    });
    assert!(full.as_object_mut().unwrap().remove("full").is_some());
    assert_eq!(narrow, full);
}

#[test]
fn it_gives_every_seats_totals_and_borders_and_who_is_wiped_out() {
    let mut game = on(&Map::plain().give(23..=42, 2).troops(&[(1, 20)]));
    assert_eq!(full(&game, 3)["seats"][0]["borders"], json!([1, 2, 5]));
    play(&mut game, &[(0, pass(seat(0)).attacking(1, 22, 19))]);
    let seats = &full(&game, 3)["seats"];
    assert_eq!(
        [&seats[0], &seats[1]],
        [
            &json!({"seat": 0, "territories": 22, "troops": 79, "captures": 1, "borders": [2, 5], "wiped_out": false}),
            &json!({"seat": 1, "territories": 0, "troops": 0, "captures": 0, "borders": [], "wiped_out": true}),
        ]
    );
    assert_mentions(
        &prompt(&game, 3),
        &["Seat 0: cells 22, troops 79, captures 1. Borders 2,5.\nSeat 1 is wiped out."],
    );
}

#[test]
fn the_map_in_a_prompt_read_as_it_says_gives_every_owner_and_every_border() {
    let game = on(&Map::plain().give([40, 90], 0));
    let prompt = prompt(&game, 4);
    let rows = prompt.split_once("above or below:\n").unwrap().1.lines().take(13);
    let entry = |text: &str| {
        let (number, owner) = text.split_once(':').unwrap();
        let cell = cell(number.parse().unwrap());
        assert_eq!(game.game().state().board.owner(cell), owner.parse().ok().map(seat));
        cell
    };
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split(' ').map(entry))));
    let mut read = BTreeSet::new();
    for (at, row) in rows.iter().enumerate() {
        read.extend(row.windows(2).map(|pair| BTreeSet::from([pair[0], pair[1]])));
        let beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| rows.get(at));
        for longer in beside.filter(|other| other.len() > row.len()) {
            for (nth, &cell) in row.iter().enumerate() {
                read.extend([nth, nth + 1].map(|nth| BTreeSet::from([cell, longer[nth]])));
            }
        }
    }
    let borders = |one: Cell| one.neighbours().iter().map(move |two| BTreeSet::from([one, two]));
    assert_eq!(read, Cell::all().flat_map(borders).collect());
    assert_eq!(
        full(&game, 4)["map"][1],
        json!({"cell": 1, "owner": 0, "neighbours": [0, 2, 3, 22, 106, 108]})
    );
}

#[test]
fn it_lists_all_battles_of_the_last_turn_with_their_dice_and_losses() {
    let mut game = on(&Map::plain().troops(&[(1, 20), (22, 5), (43, 8), (64, 30)]));
    let sheets = [(0, pass(seat(0)).attacking(1, 22, 19)), (2, pass(seat(2)).attacking(43, 64, 7))];
    let (events, prompt) = (play(&mut game, &sheets), prompt(&game, 5));
    let told = full(&game, 5)["last_battles"].take();
    assert_eq!(told.as_array().unwrap().len(), 2);
    for (event, told) in events.iter().zip(told.as_array().unwrap()) {
        let Event::Battle(battle) = event else { panic!("{event:?}") };
        let [a, d] = battle.rolls;
        let (losses, line) = match battle.captured {
            true => ([2, 5], format!("seat 0 took 22 (seat 1) from 1, 19+{a} against 5+{d}")),
            false => {
                ([7, 2], format!("seat 2 failed at 64 (seat 3) from 43, 7+{a} against 30+{d}"))
            }
        };
        assert_eq!((&told["rolls"], &told["losses"]), (&json!([a, d]), &json!(losses)));
        assert_mentions(&prompt, &[&format!("{line}; losses {} and {}.", losses[0], losses[1])]);
    }
    play(&mut game, &[]);
    assert_eq!(full(&game, 5)["last_battles"], json!([]));
}

#[test]
fn a_turns_losses_account_for_every_troop_that_is_gone() {
    let (mut game, mut random) = (on(&Map::plain()), Seed([5; 32]).key(0).stream(0));
    let troops = |game: &Match| Cell::all().map(|it| game.game().state().board.troops(it)).sum();
    for _ in 1..12 {
        let (before, board): (u32, _) = (troops(&game), &game.game().state().board);
        let placed: u32 = Seat::ALL.map(|own| board.budget(own)).iter().sum();
        let inputs = PerSeat::from_fn(|own| Input::Player(random_sheet(board, own, &mut random)));
        game.play(&inputs, Extras::default()).unwrap();
        let battles = game.game().view(seat(0), "").full.unwrap().last_battles;
        let lost: u32 = battles.iter().flat_map(|fought| fought.losses).sum();
        assert_eq!(before + placed - lost, troops(&game));
    }
}

#[test]
fn a_seat_keeps_its_own_conversations_and_nobody_elses() {
    let mut game = on(&Map::plain());
    let offers = pass(seat(1)).saying(0, "Peace?").saying(2, "Not for seat 0.");
    play(&mut game, &[(1, offers)]);
    assert_eq!(full(&game, 0)["conversations"], json!([]));
    play(&mut game, &[(0, pass(seat(0)).saying(1, "Yes."))]);
    play(&mut game, &[]);
    assert_eq!(
        full(&game, 0)["conversations"],
        json!([
            {"turn": 1, "from": 1, "to": 0, "text": "Peace?"},
            {"turn": 2, "from": 0, "to": 1, "text": "Yes."},
        ])
    );
    assert_mentions(
        &prompt(&game, 0),
        &[":\nTurn 1, 1 to 0: \"Peace?\"\nTurn 2, 0 to 1: \"Yes.\"\n\n"],
    );
}

/// What is hidden from the viewer, of which a twin changes one.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Secret {
    OlderMessagesAmongOthers,
    StrategiesAndAttitudes,
    Memories,
    Resources,
    DistantTroops,
    OrdersOfThisTurn,
}

const SECRETS: [Secret; 6] = [
    Secret::OlderMessagesAmongOthers,
    Secret::StrategiesAndAttitudes,
    Secret::Memories,
    Secret::Resources,
    Secret::DistantTroops,
    Secret::OrdersOfThisTurn,
];

/// Plays some turns at random. Gives all that the viewer is then sent on both its tries, and beside
/// it all that the referee knows. Seat 3's cells 81 and 82 are far from the viewer, and stay quiet.
fn shown(seed: u32, turns: u32, changed: Option<Secret>) -> (String, String) {
    let (viewer, is) = (seat(0), |secret| changed == Some(secret));
    let pick = |secret, usual, other| if is(secret) { other } else { usual };
    let map = Map::plain().resources([5, pick(Secret::Resources, 81, 82)]);
    let map = map.troops(&[(pick(Secret::DistantTroops, 81, 82) as usize, 9)]);
    let (mut game, keys) = (on(&map).game().clone(), Seed::from_text(&seed.to_string()));
    let (mut random, mut past) = (keys.key(99).stream(0), Vec::new());
    for turn in 1..=turns {
        let inputs: Inputs = PerSeat::from_fn(|own| {
            let mut sheet = random_sheet(&game.state().board, own, &mut random);
            let is_clear = |ends: [i64; 2]| ends.iter().all(|cell| !(81..=82).contains(cell));
            sheet.attacks.retain(|it| is_clear([it.from, it.to]));
            sheet.fortify.take_if(|it| !is_clear([it.from, it.to]));
            if own != viewer && is(Secret::StrategiesAndAttitudes) {
                sheet.strategy = "Crush seat 0.".into();
                for attitude in &mut sheet.attitudes {
                    (attitude.score, attitude.reason) = (-100, "In my way.".into());
                }
            }
            if own != viewer && turn < turns && is(Secret::OlderMessagesAmongOthers) {
                sheet.messages.retain(|message| message.to == 0);
                sheet = sheet.saying(i64::from(own) % 5 + 1, &"Crush seat 0. ".repeat(20));
            }
            Input::Player(sheet)
        });
        game.apply(&inputs, &keys.key(turn)).unwrap();
        past.push(inputs);
    }
    let memories = PerSeat::from_fn(|own| format!("{}", own != viewer && is(Secret::Memories)));
    let mut turn = Turn::new(&game, BRIEFING, &memories);
    for own in viewer.others().filter(|_| is(Secret::OrdersOfThisTurn)) {
        turn.hear(own, reply(json!(random_sheet(&game.state().board, own, &mut random))));
    }
    let mut sent = String::new();
    while let Some(ask) = turn.ask(viewer) {
        sent += &json!([ask.prompt, ask.view]).to_string();
        turn.hear(viewer, reply(json!(pass(viewer).attacking(81, 82, 5).reinforcing(82, 1))));
    }
    (sent, json!([game.state(), past, turn.close()]).to_string())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn what_a_seat_may_not_see_changes_no_byte_of_its_prompts_or_its_view(seed: u32, turns in 2..12_u32) {
        let (sent, known) = shown(seed, turns, None);
        for secret in SECRETS {
            let (twin_sent, twin_known) = shown(seed, turns, Some(secret));
            prop_assert!(known != twin_known, "{:?} did not change", secret);
            prop_assert!(sent == twin_sent, "{:?} shows", secret);
        }
    }
}

#[test]
fn the_dice_to_come_change_no_byte_either() {
    let after_quiet_turns = |seed: &str| {
        let opening = viewed(opening_on(&Map::plain(), seed, None), ViewKind::Full);
        let mut game = start(opening);
        for _ in 0..3 {
            play(&mut game, &[(1, pass(seat(1)).reinforcing(22, 4).saying(0, "Peace?"))]);
        }
        (game.header().seats.clone(), prompt(&game, 0), json!(game.game().view(seat(0), "")))
    };
    // The draw of the newcomer is public, so only seeds that agree on it are compared.
    let first = after_quiet_turns("a");
    let others = ["b", "c", "d", "e", "f", "g"].map(after_quiet_turns);
    let twins = Vec::from_iter(others.iter().filter(|other| other.0 == first.0));
    assert!(!twins.is_empty() && twins.iter().all(|&twin| *twin == first));
}

#[test]
fn a_header_names_rules_3_exactly_if_its_view_is_full() {
    for (setup, rules, status) in [
        (json!({"view": "full"}), 3, Status::Incomplete),
        (json!({"view": "full", "open_start": true}), 3, Status::Incomplete),
        (json!({"view": "full"}), 1, Status::Invalid),
        (json!({"view": "full", "open_start": true}), 2, Status::Invalid),
        (json!({"view": "narrow"}), 1, Status::Invalid),
        (json!({"view": "wide"}), 3, Status::Invalid),
        (json!({}), 3, Status::Invalid),
    ] {
        let mut log = Log::parse(start(opening("a")).log());
        log.0[0]["rules"] = rules.into();
        log.0[0]["setup"].as_object_mut().unwrap().extend(setup.as_object().unwrap().clone());
        assert_eq!(verify(log.sealed().text()).status, status, "{setup} under rules {rules}");
    }
}

#[test]
fn a_season_may_pass_from_either_view_to_the_other() {
    let after = |last: &Match, seed: &str, view| {
        let candidates = vec![format!("{seed} 1"), format!("{seed} 2")];
        play_at_random(with_newcomer_seated(Opening {
            seats: last.header().seats.clone(),
            setup: Setup { view, ..last.game().next_setup(candidates).unwrap() },
            previous: Some(last.digest()),
            ..opening(seed)
        }))
    };
    let first = play_at_random(opening("first"));
    let second = after(&first, "second", ViewKind::Full);
    let third = after(&second, "third", ViewKind::Narrow);
    let verdicts = verify_together(&[first.log(), second.log(), third.log()]);
    let found = Vec::from_iter(verdicts.iter().map(|verdict| (verdict.status, verdict.rules)));
    assert_eq!(found, [1, 3, 1].map(|rules| (Status::Verified, Some(rules))));
}
