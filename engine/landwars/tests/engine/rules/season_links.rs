//! Logs checked against the games before them.

use gyoji_core::{Kind, Opening, SigningKey, Standing, Status, Verdict};
use gyoji_landwars::{RawBoard, Setup};
use serde_json::json;

use crate::support::{
    MISSING, Map, Match, assert_mentions,
    forge::{Log, OTHER_SECRET, SECRET, public_key},
    logs::{END, Judged, VERIFIED, verify, verify_together},
    opening, opening_on, play, play_at_random, play_peacefully, seat, start, with_newcomer_seated,
};

const REFUTED: (Status, u32) = (Status::Invalid, 1);

fn first() -> Match {
    play_at_random(opening("first"))
}

fn successor(before: &Match, seed: &str) -> Opening<Setup> {
    with_newcomer_seated(Opening {
        seats: before.header().seats.clone(),
        setup: before.game().next_setup(vec![format!("{seed} a"), format!("{seed} b")]).unwrap(),
        previous: Some(before.digest()),
        ..opening(seed)
    })
}

fn follow(before: &Match, seed: &str) -> Match {
    play_at_random(successor(before, seed))
}

fn outcomes(verdicts: &[Verdict]) -> Vec<(Status, u32)> {
    verdicts.iter().map(Judged::outcome).collect()
}

fn links(verdicts: &[Verdict]) -> Vec<Standing> {
    verdicts.iter().map(|verdict| verdict.claims.previous.status).collect()
}

/// Asserts that a changed opening gives a log that verifies alone, but not after `before`.
#[track_caller]
fn assert_cannot_follow(before: &Match, words: &str, change: impl FnOnce(&mut Opening<Setup>)) {
    let mut next = successor(before, "second");
    change(&mut next);
    let next = play_at_random(next);
    assert_eq!(verify(next.log()).outcome(), VERIFIED);
    let verdicts = verify_together(&[before.log(), next.log()]);
    assert_eq!(outcomes(&verdicts), [VERIFIED, REFUTED]);
    assert_eq!(verdicts[1].claims.previous.status, Standing::Fails);
    assert_mentions(verdicts[1].message(), &[words]);
}

fn board(opening: &mut Opening<Setup>) -> &mut RawBoard {
    opening.setup.board.as_mut().unwrap()
}

#[test]
fn a_season_links_in_any_order() {
    let first = first();
    let second = play(successor(&first, "second"), |_, _, _| MISSING);
    let third = follow(&second, "third");
    let logs = [first.log(), second.log(), third.log()];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let verdicts = verify_together(&order.map(|game| logs[game]));
        let expected = order.map(|game| [Standing::NotApplicable, Standing::Holds][game.min(1)]);
        assert_eq!(outcomes(&verdicts), [VERIFIED; 3]);
        assert_eq!(links(&verdicts), expected);
    }
}

#[test]
fn survivors_keep_their_names_kinds_and_seats() {
    let first = first();
    let winner = successor(&first, "second").setup.immune.unwrap().index();
    let place = format!("seat {winner}");
    assert_cannot_follow(&first, &place, |next| next.seats[winner].name = "usurper".into());
    assert_cannot_follow(&first, &place, |next| next.seats[winner].kind = Kind::Human);
    let void = play(opening("void"), |_, _, _| MISSING);
    assert_cannot_follow(&void, "seat 1", |next| next.seats.swap(1, 4));
}

#[test]
fn no_candidate_was_in_the_game_before_not_even_the_one_eliminated() {
    let first = first();
    let eliminated = successor(&first, "second").setup.newcomer.unwrap().seat.index();
    assert_cannot_follow(&first, "was in the game before", |next| {
        let newcomer = next.setup.newcomer.as_mut().unwrap();
        newcomer.candidates.push(first.header().seats[eliminated].name.clone());
        newcomer.candidates.sort();
        next.seats[eliminated].name = newcomer.drawn(&next.seed.key(0)).unwrap().into();
    });
}

#[test]
fn the_newcomer_takes_the_eliminated_seat_and_no_other() {
    let before = play_peacefully(opening_on(&Map::plain().give([43], 0), "first", None));
    assert_cannot_follow(&before, "setup.newcomer.seat", |next| {
        next.seats.swap(2, 3);
        next.setup.newcomer.as_mut().unwrap().seat = seat(3);
    });
}

#[test]
fn the_board_and_the_immunity_are_those_that_the_game_before_gives() {
    let first = first();
    assert_cannot_follow(&first, "setup.board.troops[9]", |next| board(next).troops[9] += 1);
    assert_cannot_follow(&first, "setup.board.resources", |next| board(next).resources.clear());
    assert_cannot_follow(&first, "setup.board.owners", |next| board(next).owners[1..].reverse());
    assert_cannot_follow(&first, "setup.board is null", |next| next.setup.board = None);
    assert_cannot_follow(&first, "setup.immune is null", |next| next.setup.immune = None);
}

#[test]
fn a_seat_is_not_handed_on_after_a_game_that_did_not_qualify() {
    let void = play(opening("void"), |_, _, _| MISSING);
    assert_cannot_follow(&void, "setup.newcomer", |next| {
        let with_newcomer = opening_on(&Map::plain(), "second", None);
        (next.seats, next.setup.newcomer) = (with_newcomer.seats, with_newcomer.setup.newcomer);
    });
}

#[test]
fn a_wiped_out_seat_is_followed_by_a_balanced_start_with_a_newcomer() {
    let map = Map::plain().give(43..=63, 0);
    let before = play_peacefully(opening_on(&map, "first", None));
    let verdicts = verify_together(&[before.log(), follow(&before, "second").log()]);
    assert_eq!(links(&verdicts), [Standing::NotChecked, Standing::Holds]);
    assert_cannot_follow(&before, "setup.board", |next| next.setup.board = Some(map.0));
    assert_cannot_follow(&before, "setup.newcomer", |next| next.setup.newcomer = None);
}

#[test]
fn the_seed_of_any_earlier_game_may_not_come_again() {
    let first = first();
    let second = follow(&first, "second");
    let verdicts = verify_together(&[first.log(), follow(&first, "first").log()]);
    assert_eq!(outcomes(&verdicts), [VERIFIED, REFUTED]);
    assert_mentions(verdicts[1].message(), &["seed"]);
    let verdicts = verify_together(&[first.log(), second.log(), follow(&second, "first").log()]);
    assert_eq!(outcomes(&verdicts), [VERIFIED, VERIFIED, REFUTED]);
}

#[test]
fn two_games_with_one_previous_both_fail_whether_or_not_it_is_at_hand() {
    let first = first();
    let (left, right) = (follow(&first, "left"), start(successor(&first, "right")));
    let verdicts = verify_together(&[left.log(), right.log(), first.log()]);
    assert_eq!(outcomes(&verdicts), [REFUTED, REFUTED, VERIFIED]);
    assert_mentions(verdicts[0].message(), &["forks"]);
    assert_eq!(outcomes(&verify_together(&[left.log(), right.log()])), [REFUTED; 2]);
}

#[test]
fn two_games_that_share_only_a_header_are_a_fork() {
    let first = first();
    let (war, peace) = (follow(&first, "second"), play_peacefully(successor(&first, "second")));
    assert_eq!(outcomes(&verify_together(&[war.log(), peace.log()])), [REFUTED; 2]);
}

#[test]
fn first_games_are_no_fork() {
    let other = play_at_random(opening("other"));
    assert_eq!(outcomes(&verify_together(&[first().log(), other.log()])), [VERIFIED; 2]);
}

#[test]
fn copies_and_beginnings_of_one_game_are_no_fork() {
    let first = first();
    let second = follow(&first, "second");
    let (third, beginning) = (follow(&second, "third"), Log::parse(second.log()).first(5).text());
    let verdicts = verify_together(&[
        second.log(),
        &beginning,
        second.log(),
        third.log(),
        first.log(),
        first.log(),
    ]);
    let incomplete = (Status::Incomplete, 6);
    assert_eq!(outcomes(&verdicts), [VERIFIED, incomplete, VERIFIED, VERIFIED, VERIFIED, VERIFIED]);
    assert_eq!(links(&verdicts[..4]), [Standing::Holds; 4]);
}

#[test]
fn a_game_that_is_chained_again_with_another_note_is_no_fork() {
    let first = first();
    let second = follow(&first, "second");
    let third = follow(&second, "third");
    let copy = Log::parse(second.log()).set(1, "/meta", json!({"again": 1})).unsigned().text();
    let verdicts = verify_together(&[first.log(), &copy, second.log(), third.log()]);
    assert_ne!(verdicts[1].digest, verdicts[2].digest);
    assert_eq!(outcomes(&verdicts), [VERIFIED; 4]);
}

#[test]
fn a_previous_game_that_is_not_at_hand_is_taken_on_trust() {
    let first = first();
    let third = follow(&follow(&first, "second"), "third");
    let verdicts = verify_together(&[first.log(), third.log()]);
    assert_eq!(outcomes(&verdicts), [VERIFIED; 2]);
    assert_eq!(verdicts[1].claims.previous.status, Standing::NotChecked);
    assert_mentions(&verdicts[1].claims.previous.detail, &["taken on trust"]);
}

#[test]
fn an_invalid_game_spoils_every_game_after_it() {
    let first = first();
    let second = follow(&first, "second");
    let third = follow(&second, "third");
    let edited = |record, pointer| Log::parse(first.log()).set(record, pointer, 99).text();
    let with_float = |record| edited(record, "/type").replace("\"type\":99", "\"type\":1.5");
    let twice_flawed = with_float(3).replace("\"turn\":7,", "\"turn\":7.0,");
    let spoiled = [
        (edited(1, "/seats"), 1),
        (edited(4, "/turn"), 4),
        (edited(END, "/result/winner"), END),
        (with_float(4), 4),
        (with_float(END), END),
        (twice_flawed, 3),
        (format!("{}rubbish", first.log()), END + 1),
    ];
    for (log, record) in spoiled {
        let verdicts = verify_together(&[third.log(), second.log(), &log]);
        assert_eq!(outcomes(&verdicts), [REFUTED, REFUTED, (Status::Invalid, record)]);
        assert_mentions(verdicts[1].message(), &["the game before it is invalid"]);
    }
}

#[test]
fn a_damaged_copy_beside_a_good_one_spoils_nothing() {
    let first = first();
    let damaged = Log::parse(first.log()).set(4, "/turn", 99).text();
    let second = follow(&first, "second");
    for copies in [[first.log(), &damaged], [&damaged, first.log()]] {
        let verdicts = verify_together(&[second.log(), copies[0], copies[1]]);
        assert_eq!(verdicts[0].claims.previous.status, Standing::Holds);
    }
}

#[test]
fn no_game_follows_an_unfinished_one() {
    let unfinished = start(opening("first"));
    let next = play_at_random(Opening { previous: Some(unfinished.digest()), ..opening("second") });
    let verdicts = verify_together(&[unfinished.log(), next.log()]);
    assert_eq!(outcomes(&verdicts), [(Status::Incomplete, 2), REFUTED]);
    assert_mentions(verdicts[1].message(), &["incomplete"]);
}

#[test]
fn a_change_of_signer_is_reported_and_is_no_fault() {
    let first = first();
    let detail = |signing_key| {
        let next = play_at_random(Opening { signing_key, ..successor(&first, "second") });
        let verdict = verify_together(&[first.log(), next.log()]).remove(1);
        assert_eq!(
            (verdict.outcome(), verdict.claims.previous.status),
            (VERIFIED, Standing::Holds)
        );
        verdict.claims.previous.detail
    };
    assert!(!detail(Some(SigningKey::new(SECRET))).contains("signer"));
    let (old, new) = (public_key(SECRET), public_key(OTHER_SECRET));
    assert_mentions(&detail(Some(SigningKey::new(OTHER_SECRET))), &["signer changed", &old, &new]);
    assert_mentions(&detail(None), &["signer changed", "nobody"]);
}
