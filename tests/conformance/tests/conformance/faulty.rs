//! The checks fail on games that deserve it.

use std::{cell::Cell, marker::PhantomData};

use gyoji_core::{Key, Message, Stream};
use gyoji_games::{Registry, Rules, turns};
use gyoji_highcard::{HighCard, Move, State, View};
use gyoji_simple::{Simple, SimpleGame};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    frozen, random_play,
    samples::{self, Hidden, Sample},
    secrecy,
};

trait Fault: Send + 'static {
    const NAME: &'static str = State::NAME;
    /// Whether the seats move one at a time, then none does, and then the game is over.
    const TAKES_TURNS: bool = false;

    /// What is added to the state at the start.
    fn kept(_key: &Key) -> Value {
        Value::Null
    }

    /// What is added to every view, given the whole state.
    fn shown(_state: Value) -> Value {
        Value::Null
    }
}

/// High Card with a fault, as version 2 of its rules.
#[derive(Serialize)]
#[serde(bound = "")]
struct Faulty<F> {
    game: State,
    kept: Value,
    #[serde(skip)]
    fault: PhantomData<F>,
}

impl<F> Faulty<F> {
    fn turns(&self) -> usize {
        json!(self.game)["tricks"].as_array().unwrap().len()
    }
}

impl<F: Fault> SimpleGame for Faulty<F> {
    const NAME: &'static str = F::NAME;
    const TITLE: &'static str = State::TITLE;
    const RULES: i64 = 2;
    const SEATS: usize = State::SEATS;
    const TURNS: u32 = State::TURNS;
    const BRIEFING: &'static str = State::BRIEFING;

    type View = (View, Value);
    type Move = Move;

    fn start(key: &Key) -> Self {
        Self { game: State::start(key), kept: F::kept(key), fault: PhantomData }
    }

    fn is_to_move(&self, seat: usize) -> bool {
        !F::TAKES_TURNS || seat == self.turns()
    }

    fn is_over(&self) -> bool {
        F::TAKES_TURNS && self.turns() > Self::SEATS
    }

    fn view(&self, seat: usize) -> Self::View {
        (self.game.view(seat), F::shown(json!(self)))
    }

    fn prompt((view, _): &Self::View) -> String {
        State::prompt(view)
    }

    fn schema() -> Value {
        State::schema()
    }

    fn check((view, _): &Self::View, chosen: &Move) -> Result<(), Message> {
        State::check(view, chosen)
    }

    fn random_move((view, _): &Self::View, dice: &mut Stream) -> Move {
        State::random_move(view, dice)
    }

    fn play(&mut self, moves: &[Option<Move>], key: &Key) {
        self.game.play(moves, key);
    }

    fn score(&self, seat: usize) -> i32 {
        self.game.score(seat)
    }
}

struct Sound;

impl Fault for Sound {}

struct TakesTurns;

impl Fault for TakesTurns {
    const TAKES_TURNS: bool = true;
}

struct Unsampled;

impl Fault for Unsampled {
    const NAME: &'static str = "unsampled";
}

struct CountsGames;

impl Fault for CountsGames {
    fn kept(_: &Key) -> Value {
        thread_local!(static GAMES: Cell<u32> = const { Cell::new(0) });
        GAMES.replace(GAMES.get() + 1).into()
    }
}

struct ShowsTheKey;

impl Fault for ShowsTheKey {
    fn kept(key: &Key) -> Value {
        key.to_string()[20..40].into()
    }

    fn shown(mut state: Value) -> Value {
        state["kept"].take()
    }
}

struct ShowsACard;

impl Fault for ShowsACard {
    fn shown(mut state: Value) -> Value {
        state["game"]["hands"][1][0].take()
    }
}

fn faulty<F: Fault>() -> Box<dyn Rules> {
    turns::<Simple<Faulty<F>>>()
}

fn run<F: Fault>(check: fn(&Sample)) {
    check(&samples::high_card(&*faulty::<F>()));
}

#[test]
fn with_no_fault_the_game_passes() {
    run::<Sound>(random_play::check_it_verifies);
    run::<Sound>(random_play::check_it_repeats);
    run::<Sound>(secrecy::check_no_key_is_sent);
    run::<Sound>(secrecy::check_twins);
}

#[test]
fn so_does_one_whose_seats_take_turns() {
    run::<TakesTurns>(random_play::check_it_verifies);
    run::<TakesTurns>(|sample| {
        let played = random_play::noisy(sample, 0);
        let asked = Vec::from_iter(played.replies.iter().map(|&(turn, seat, _)| (turn, seat)));
        assert_eq!((asked, sample.verify(&played.log).turns), (vec![(0, 0), (1, 1), (2, 2)], 4));
    });
}

#[test]
#[should_panic(expected = "game 0 does not verify")]
fn a_nondeterministic_game_does_not_verify() {
    run::<CountsGames>(random_play::check_it_verifies);
}

#[test]
#[should_panic(expected = "the same seed and replies give another log")]
fn a_nondeterministic_game_does_not_repeat() {
    run::<CountsGames>(random_play::check_it_repeats);
}

#[test]
#[should_panic(expected = "the seed, a key or a salt is sent")]
fn part_of_a_key_in_a_view_is_found() {
    run::<ShowsTheKey>(secrecy::check_no_key_is_sent);
}

#[test]
#[should_panic(expected = "seat 0 is shown the secrets of the deal")]
fn one_card_of_another_hand_in_a_view_is_found() {
    run::<ShowsACard>(secrecy::check_twins);
}

fn claim(hidden: Hidden) {
    secrecy::check_twins(&Sample::usual(&*turns::<HighCard>(), &[hidden]));
}

#[test]
#[should_panic(expected = "seat 0 is shown the others' moves")]
fn moves_that_are_shown_sooner_than_a_sample_claims_are_found() {
    claim(Hidden::Moves { turns: 2 });
}

#[test]
#[should_panic(expected = "seat 0 is shown the others' private words")]
fn a_member_of_a_reply_that_is_not_private_is_found() {
    claim(Hidden::Words { members: &["card"] });
}

#[test]
fn a_game_with_two_versions_is_offered_once_at_the_later() {
    let registry = Registry::built_in().with(turns::<HighCard>()).with(faulty::<Sound>());
    let offered = registry.latest().map(Rules::info).filter(|game| game.name == State::NAME);
    assert_eq!(Vec::from_iter(offered.map(|game| *game.rules.end())), [2]);
}

#[test]
#[should_panic(expected = "highcard has no frozen log of rules 2")]
fn a_new_version_needs_a_frozen_log() {
    frozen::check(&Registry::built_in().with(turns::<HighCard>()).with(faulty::<Sound>()));
}

#[test]
#[should_panic(expected = "unsampled has no sample of rules 2")]
fn a_new_game_needs_a_sample() {
    samples::of(&Registry::built_in().with(faulty::<Unsampled>()));
}
