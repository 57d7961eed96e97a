//! A game in a few moments, and that they give nothing away.

use std::collections::{BTreeMap, BTreeSet};

use gyoji_core::{Pins, replay};
use gyoji_scenario::{Eyes, Mode, PartKind, Play, Story, Timeline};

use crate::support::*;

fn story_of(log: &[u8]) -> Story {
    Story::new(&replay::<Play>(log, &Pins::default())).unwrap()
}

fn words(story: &Story, eyes: Eyes<'_>, reached: usize) -> Vec<String> {
    let moments = Timeline::new(story, eyes).key_moments(story, eyes, reached);
    moments.iter().map(|moment| moment.words.to_string()).collect()
}

fn night_mail() -> Story {
    let packed = include_bytes!("../../../../examples/logs/six-models-werewolf.jsonl.gz");
    story_of(&gyoji_core::unpack(packed).unwrap())
}

#[test]
fn an_onlooker_is_told_of_each_moment_only_on_getting_there() {
    let story = night_mail();
    let ahead = [
        "The first words.",
        "Early in the talk.",
        "Halfway through the talk.",
        "Late in the talk.",
        "The votes are counted.",
        "How it ends.",
    ];
    assert_eq!(words(&story, Eyes::Onlooker, 0), ahead);
    assert_eq!(words(&story, Eyes::Onlooker, 1), [&["Robin has the floor."], &ahead[1..]].concat());
    assert_eq!(
        words(&story, Eyes::Onlooker, usize::MAX)[3..],
        ["5 players suspect Pia.", "Pia is voted out, with 5 of 6 votes.", "The passengers win"]
    );
}

#[test]
fn everything_has_the_moments_on_which_the_game_turned() {
    let expected = [
        "3 players suspect Robin (passenger).",
        "3 players suspect Pia (vampire).",
        "3 players suspect Odile (passenger).",
        "4 players suspect Pia (vampire).",
        "Pia (vampire) is voted out, with 5 of 6 votes.",
        "The passengers win",
    ];
    assert_eq!(words(&night_mail(), Eyes::Everything, 0), expected);
}

#[test]
fn games_with_one_calendar_have_the_same_moments_whoever_wins_and_no_view_is_told_a_role() {
    for mode in [Mode::Table, Mode::Narrated] {
        let mut by_calendar = BTreeMap::<_, (BTreeSet<_>, BTreeSet<_>)>::new();
        for number in 0..24 {
            let story = story_of(record_bots(village(), mode, seed(number)).log().as_bytes());
            for eyes in [Eyes::Onlooker, Eyes::Character("ada")] {
                let timeline = Timeline::new(&story, eyes);
                let name = |part| format!("{:?} {}", timeline.kind(&story, part), part.day);
                let calendar = Vec::from_iter(
                    timeline.calendar(&story, 0).map(|it| name(&timeline.parts[it])),
                );
                let at_start = timeline.key_moments(&story, eyes, 0);
                assert!((5..=6).contains(&at_start.len()), "{mode:?} {number}: {at_start:?}");
                let offer = at_start
                    .iter()
                    .map(|it| (name(timeline.part_of(it.beat)), it.words.to_string()));
                let (offers, endings) = by_calendar.entry(calendar).or_default();
                offers.insert(Vec::from_iter(offer));
                endings.insert(story.outcome.clone().unwrap().goal);

                for reached in 0..timeline.last() {
                    for (now, first) in
                        timeline.key_moments(&story, eyes, reached).iter().zip(&at_start)
                    {
                        assert!(now == first || (now.beat == first.beat && now.beat <= reached));
                        assert!(!now.words.has_code("scenario.moment.character"));
                    }
                }
            }
            let all = Timeline::new(&story, Eyes::Everything);
            let telling = all.key_moments(&story, Eyes::Everything, 0);
            assert!(telling.iter().any(|it| it.words.has_code("scenario.moment.character")));
            assert_eq!(all.beats[telling[telling.len() - 1].beat].kind(&story), PartKind::Ending);
        }
        assert!(by_calendar.values().any(|(_, endings)| endings.len() > 1), "{mode:?}");
        assert!(by_calendar.values().all(|(offers, _)| offers.len() == 1), "{by_calendar:?}");
    }
}
