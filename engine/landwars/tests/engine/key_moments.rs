//! The moments in which a game is offered to a reader.

use gyoji_core::{Pins, replay};
use gyoji_landwars::{Event, KeyMoment, LandWars, Seat, Story};

use crate::support::{logs::independent, opening, play_at_random, play_peacefully};

const SIX_MODELS: &[u8] = include_bytes!("../../../../examples/logs/six-models.jsonl.gz");

fn story(log: impl AsRef<[u8]>) -> Story {
    Story::new(&replay::<LandWars>(log.as_ref(), &Pins::default())).unwrap()
}

fn told(story: &Story) -> Vec<String> {
    let line = |moment: &KeyMoment| format!("{}: {}", moment.turn, moment.words);
    story.key_moments().iter().map(line).collect()
}

#[test]
fn a_game_between_models_is_told_in_six_moments() {
    assert_eq!(
        told(&story(SIX_MODELS)),
        [
            "1: Model B strikes first, and takes cell 53 from Model C.",
            "2: Model F loses 4 cells in one turn.",
            "5: Model B storms cell 54, with 20 troops to the 18 of Model C.",
            "10: Model A storms cell 17, with 24 troops to the 19 of Model F.",
            "11: After 18 messages between them, Model B attacks Model D for the first time.",
            "12: Model A takes the lead on the last turn, and wins by 1 cell.",
        ]
    );
}

#[test]
fn only_a_verified_game_that_qualifies_has_a_winner() {
    for (name, last) in [
        ("plain", "moment.win"),
        ("in-progress", "moment.leads"),
        ("winner-changed", "moment.leads"),
        ("all-fallback", "moment.unqualified"),
    ] {
        let moments = story(independent(&format!("{name}.jsonl"))).key_moments();
        assert_eq!(moments.last().unwrap().words.code(), last, "{name}");
    }
}

#[test]
fn a_game_with_no_battle_has_only_its_ending() {
    let moments = story(play_peacefully(opening("peace")).log()).key_moments();
    assert_eq!(Vec::from_iter(moments.iter().map(|it| it.words.code())), ["moment.tie_break"]);
}

#[test]
fn any_fought_game_has_five_or_six_in_order_and_each_battle_is_its_players() {
    for seed in 0..40 {
        let story = story(play_at_random(opening(&seed.to_string())).log());
        let moments = story.key_moments_naming(&|seat| format!("<{seat}>"));
        assert!((5..=6).contains(&moments.len()), "seed {seed}: {moments:?}");
        let when = |it: &KeyMoment| (it.turn, it.attack.unwrap_or(usize::MAX));
        assert!(moments.is_sorted_by(|a, b| when(a) < when(b)), "seed {seed}");
        for KeyMoment { turn, attack, words, .. } in moments {
            let mentions = |seat: Seat| words.english().matches(&format!("<{seat}>")).count();
            assert!(Seat::ALL.into_iter().all(|seat| mentions(seat) <= 1), "{words}");
            let Some(attack) = attack else { continue };
            let Some(Event::Battle(battle)) = story.chapters[turn - 1].attacks().nth(attack - 1)
            else {
                panic!("seed {seed}: {words} is not at a battle")
            };
            assert_eq!([battle.seat, battle.defender.unwrap()].map(mentions), [1, 1], "{words}");
        }
    }
}
