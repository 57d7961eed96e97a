//! A match in a few moments, its outages, and the parts of its score.

use gyoji_core::{Extras, Kind, Opening, Pins, Player, Recorder, Seed, Verifier, unpack};
use gyoji_skirmish::{Answer, Inputs, Match, Outage, Pass, Score, Setup, Slot, Story};

use crate::support::{Field, meadow};

fn story_of(log: &[u8]) -> Story {
    let text = unpack(log).unwrap();
    let (mut verifier, mut stills) = (Verifier::<Match>::new(&text), Vec::new());
    while verifier.step() {
        stills.extend(verifier.game().cloned());
    }
    Story::new(&mut verifier.finish(&Pins::default()), stills).unwrap()
}

/// Two minutes in which nobody does anything, and slot 2 passes as `pass` says of each tick.
fn idle(kind: Kind, pass: impl Fn(u32) -> Option<Pass>) -> Story {
    let opening = Opening {
        seats: vec![Player::new("ash", Kind::Bot), Player::new("elm", kind)],
        setup: Setup { limit_ms: 120_000, ..meadow(&[]) },
        seed: Seed::from_text("idle"),
        previous: None,
        signing_key: None,
        planned: None,
    };
    let mut recorder = Recorder::<Match>::start(opening, Extras::default()).unwrap();
    let nothing = || Answer::Acted(Vec::new());
    for first in (0..600).step_by(50) {
        let ticks = (first..first + 50)
            .map(|tick| [nothing(), pass(tick).map_or_else(nothing, Answer::Passed)]);
        recorder.play(&Inputs { ticks: ticks.collect() }, Extras::default()).unwrap();
    }
    story_of(recorder.log().as_bytes())
}

fn told(story: &Story) -> Vec<String> {
    story.outages().iter().map(|outage| story.outage_words(outage).to_string()).collect()
}

#[test]
fn the_sample_match_has_six_moments_and_each_is_true_at_its_tick() {
    let story = story_of(include_bytes!("../../../../examples/logs/skirmish.jsonl.gz"));
    let moments = story.key_moments();
    assert_eq!(moments.len(), 6);
    assert!(moments.is_sorted_by(|a, b| a.tick < b.tick));
    assert_eq!(moments[5].tick, story.latest().tick());

    let around = |code: &str| {
        let tick = moments.iter().find(|moment| moment.words.code() == code).unwrap().tick;
        [tick - 1, tick].map(|tick| Slot::BOTH.map(|slot| story.at(tick).sample(slot)))
    };
    let soldiers = around("skirmish.moment.soldier").map(|[one, two]| one.soldiers + two.soldiers);
    assert_eq!(soldiers, [0, 1]);
    let [before, after] =
        around("skirmish.moment.building_lost").map(|[one, two]| one.buildings + two.buildings);
    assert_eq!(after, before - 1);
    let [before, after] = around("skirmish.moment.battle")
        .map(|both| both.iter().map(|it| it.soldiers + it.workers).sum::<i32>());
    assert!(after < before);
}

#[test]
fn a_match_in_which_nothing_happens_still_has_five_moments() {
    let moments = idle(Kind::Bot, |_| None).key_moments();
    assert_eq!(Vec::from_iter(moments.iter().map(|moment| moment.tick)), [100, 200, 300, 500, 600]);
    assert_eq!(moments[0].words.english(), "The score is level, at 1250.");
    assert_eq!(moments[4].words.english(), "The match ends in a draw.");
}

#[test]
fn a_bot_that_hangs_and_then_dies_is_out_from_its_first_pass_and_that_is_a_moment() {
    let story = idle(Kind::Bot, |tick| match tick {
        ..70 => None,
        70..75 => Some(Pass::Late),
        _ => Some(Pass::Missing),
    });
    let outage =
        Outage { slot: Slot::Two, first_tick: 70, return_tick: None, cause: Pass::Missing };
    assert_eq!(story.outages(), [outage]);
    assert_eq!([69, 70, 600].map(|tick| outage.covers(tick)), [false, true, true]);
    let first = &story.key_moments()[0];
    let words = "elm (slot 2) crashes, quits or is disconnected at 0:14, and gives no more orders.";
    assert_eq!((first.tick, first.words.english()), (70, words));
}

#[test]
fn a_hiccup_is_no_outage_and_nor_is_a_model_that_thinks() {
    let late =
        |ticks: std::ops::Range<u32>| move |tick| ticks.contains(&tick).then_some(Pass::Late);
    assert_eq!(told(&idle(Kind::Bot, late(100..149))), [""; 0]);
    assert_eq!(told(&idle(Kind::Bot, late(590..600))), [""; 0]);
    assert_eq!(
        told(&idle(Kind::Bot, late(100..150))),
        ["elm (slot 2) stops answering in time at 0:20, and is back at 0:30."]
    );
    assert_eq!(told(&idle(Kind::Model, late(100..399))), [""; 0]);
    assert_eq!(told(&idle(Kind::Model, late(100..400))).len(), 1);
}

#[test]
fn the_score_is_made_of_workers_soldiers_buildings_and_half_the_funds() {
    let field = Field::new(&[("hfoo", 1, 0, 0), ("hhou", 1, 512, 512)]);
    let parts = Score { workers: 5 * 75, soldiers: 130, buildings: 550 + 100, funds: 650 / 2 };
    assert_eq!(field.0.world().score_parts(Slot::One), parts);
    let sample = field.0.sample(Slot::One);
    assert_eq!((sample.score, sample.buildings), (1480, 2));
}
