//! The asking of one turn.

use gyoji_core::Extras;
use gyoji_landwars::{Absence, Answer, Flaw, Input, Inputs, Member, PerSeat, Round, Seat};
use proptest::prelude::*;

use crate::support::{MISSING, Orders, inputs_of, opening, pass, seat, seeded, start};

fn round() -> Round {
    Round::new(start(opening("round")).game())
}

fn legal(seat: Seat, memory: &str) -> Answer {
    Answer { sheet: pass(seat), memory: memory.into() }
}

fn illegal(seat: Seat) -> Answer {
    Answer { sheet: pass(seat).attacking(0, 1, 1), memory: "rejected".into() }
}

fn close(round: Round) -> (Inputs, PerSeat<String>) {
    let mut memories = PerSeat::from_fn(|_| "old".to_owned());
    (round.close(&mut memories), memories)
}

/// Seat 0's input and memory.
fn closed(round: Round) -> (Input, String) {
    let (inputs, memories) = close(round);
    (inputs[seat(0)].clone(), memories[seat(0)].clone())
}

#[test]
fn a_legal_answer_is_final_and_replaces_the_memory() {
    let (mut round, own) = (round(), seat(0));
    round.answer(own, legal(own, "")).unwrap();
    assert!(!round.awaits(own) && round.awaits(seat(1)));
    round.answer(own, legal(own, "second thoughts")).unwrap();
    round.give_up(own, Absence::Unavailable);
    assert_eq!(closed(round), (Input::Player(pass(own)), String::new()));
}

#[test]
fn a_rejected_seat_gets_one_more_try() {
    let (mut round, own) = (round(), seat(0));
    round.answer(own, illegal(own)).unwrap_err();
    assert!(round.awaits(own));
    round.answer(own, legal(own, "new")).unwrap();
    assert_eq!(closed(round), (Input::Player(pass(own)), "new".into()));
}

#[test]
fn there_is_no_third_try() {
    let (mut round, own) = (round(), seat(0));
    round.answer(own, illegal(own)).unwrap_err();
    round.answer(own, illegal(own)).unwrap_err();
    assert!(!round.awaits(own));
    round.answer(own, legal(own, "late")).unwrap();
    assert_eq!(closed(round), (Input::Fallback(Absence::Invalid), "old".into()));
}

#[test]
fn silence_is_missing_even_after_a_rejection() {
    assert_eq!(closed(round()), (MISSING, "old".into()));
    let mut round = round();
    round.answer(seat(0), illegal(seat(0))).unwrap_err();
    assert_eq!(closed(round), (MISSING, "old".into()));
}

#[test]
fn a_seat_that_was_given_up_on_keeps_its_cause_and_its_memory() {
    for why in [Absence::Missing, Absence::Unavailable, Absence::Invalid] {
        let mut round = round();
        round.give_up(seat(0), why);
        round.answer(seat(0), legal(seat(0), "late")).unwrap();
        assert_eq!(closed(round), (Input::Fallback(why), "old".into()));
    }
}

#[test]
fn a_memory_over_800_code_points_is_listed_with_the_other_faults() {
    let (mut round, own) = (round(), seat(0));
    let faults =
        round.answer(own, Answer { memory: "榎".repeat(801), ..illegal(own) }).unwrap_err();
    let last = faults.last().unwrap();
    assert_eq!(faults[0].member, Member::Attacks);
    assert_eq!(
        (last.member, last.flaw),
        (Member::Memory, Flaw::TextTooLong { found: 801, most: 800 })
    );
    assert_eq!(round.answer(own, legal(own, &"榎".repeat(800))), Ok(()));
}

#[test]
fn an_illegal_sheet_changes_neither_the_game_nor_its_log() {
    let mut played = start(opening("round"));
    let sheets = [(0, pass(seat(0)).reinforcing(1, 1)), (5, illegal(seat(5)).sheet)];
    let refusal = played.play(&inputs_of(&sheets), Extras::default()).unwrap_err().to_string();
    let fresh = start(opening("round"));
    assert!(refusal.starts_with("seat 5: "), "{refusal}");
    assert_eq!(played.log(), fresh.log());
    assert_eq!(played.game().view(seat(0), ""), fresh.game().view(seat(0), ""));
}

/// Each seat speaks twice. Seat `s` has its first `s % 3` answers rejected.
fn answered_in(order: &[Seat]) -> (Inputs, PerSeat<String>) {
    let (mut round, mut tries) = (round(), PerSeat([0; 6]));
    for &seat in order {
        let rejected = tries[seat] < seat.index() % 3;
        let memory = format!("{seat} {}", tries[seat]);
        let answer = if rejected { illegal(seat) } else { legal(seat, &memory) };
        assert_eq!(round.answer(seat, answer).is_err(), rejected);
        tries[seat] += 1;
    }
    close(round)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_order_of_answers_changes_nothing(order in Just(Seat::ALL.repeat(2)).prop_shuffle()) {
        prop_assert_eq!(answered_in(&order), answered_in(&Seat::ALL.repeat(2)));
    }
}
