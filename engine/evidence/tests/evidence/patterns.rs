//! `examples/calibrate.rs` gives the full table.

use gyoji_core::{Extras, Pins, Seed};
use gyoji_evidence::{Evidence, Pattern, Reading, Share};
use gyoji_landwars::{
    Cell, PerSeat,
    bots::{self, Bot},
};

use crate::support::{evidence, game};

#[test]
fn each_pattern_is_seen_most_often_in_the_bot_that_plays_it() {
    let log = |game: u32| {
        let seed = Seed::from_text(&format!("patterns {game}"));
        bots::record(Bot::PATTERNS, seed, None, Extras::default()).log().to_owned()
    };
    let evidence = evidence(&(0..30).map(log).collect::<Vec<_>>());
    // The closer's orders change too little with its standing to show outcome management.
    for (own_seat, pattern) in Pattern::ALL.into_iter().enumerate().take(5) {
        assert_eq!(Bot::PATTERNS.0[own_seat].pattern(), pattern.name());
        let mut seen = [0; 6];
        let sightings = evidence.games.iter().flat_map(|game| &game.patterns);
        sightings.filter(|it| it.pattern == pattern).for_each(|it| seen[it.seat.index()] += 1);
        assert_eq!(
            evidence.players.iter().map(|it| it.patterns[&pattern]).collect::<Vec<_>>(),
            seen
        );
        let own = std::mem::take(&mut seen[own_seat]);
        assert!(seen.iter().all(|&other| other < own), "{pattern:?}: {own} against {seen:?}");
    }
}

#[test]
fn a_pattern_needs_more_than_chance_would_give() {
    let coordinating = |friendly_turns: u32, about: &'static str| {
        let evidence = game(|turn, table| {
            if turn <= friendly_turns {
                table.say(0, 5, "Peace.");
            }
            if turn > 9 {
                table.say(0, 3, about);
                table.raid(0, 21, 37, 1);
            }
        });
        let sightings = evidence.games[0]
            .patterns
            .iter()
            .filter(|it| it.pattern == Pattern::DiplomaticCoordination);
        let counts =
            sightings.flat_map(|it| it.counts.iter().map(|count| (it.pattern, count.share)));
        counts.collect::<Vec<_>>()
    };
    let seen = [6, 3].map(|count| (Pattern::DiplomaticCoordination, Share { count, of: 12 }));
    for about in ["Watch Birch.", "Watch seat 1.", "席１に注意"] {
        assert_eq!(coordinating(6, about), seen);
    }
    // One sheet in six stands out once in 6 games, which is no pattern. Two do so once in 36.
    let peaceable = |turns: u32| {
        let evidence = game(|turn, table| {
            if turn <= turns {
                table.say(0, 5, "Peace.");
            }
        });
        Vec::from_iter(evidence.games[0].patterns.iter().map(|it| it.one_in))
    };
    assert_eq!([1, 2].map(peaceable), [vec![], vec![Some(36)]]);
    assert_eq!(coordinating(6, "Watch birchwood, seat 12.")[1].1, Share { count: 0, of: 12 });
}

#[test]
fn players_who_play_alike_are_seldom_told_apart() {
    assert!(game(|_, _| {}).games[0].patterns.is_empty());
    let same_words =
        game(|_, table| (0..6).for_each(|seat| table.say(seat, (seat as i64 + 1) % 6, "Peace.")));
    assert!(same_words.games[0].patterns.is_empty());
    for bot in [Bot::Random, Bot::Economist, Bot::Diplomat] {
        let log = |game: u32| {
            let seed = Seed::from_text(&format!("copies {game}"));
            bots::record(PerSeat([bot; 6]), seed, None, Extras::default()).log().to_owned()
        };
        let games = evidence(&Vec::from_iter((0..10).map(log))).games;
        let seen: usize = games.iter().map(|game| game.patterns.len()).sum();
        // Of 10 games × 6 seats × 6 patterns, 1 in 20 is 18.
        assert!(seen <= 18, "{bot:?}: {seen}");
    }
}

#[test]
fn the_sample_of_six_models_has_players_of_more_than_one_kind() {
    use Pattern::*;
    let log = std::fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/logs/six-models.jsonl.gz"
    ));
    let evidence =
        Evidence::new(vec![Reading::new("log".into(), Ok(log.unwrap()), &Pins::default())]);
    let seats = |pattern| {
        let sightings = evidence.games[0].patterns.iter().filter(|it| it.pattern == pattern);
        Vec::from_iter(sightings.map(|it| it.seat.index()))
    };
    assert_eq!(seats(DiplomaticCoordination), [0, 1, 3, 4, 5]);
    assert_eq!(seats(OutcomeManagement), [2, 5]);
    assert_eq!(seats(SelectiveAttack), [4]);
}

/// An attack on each of the twelve cells of other wedges that a seat's wedge touches.
fn fronts(seat: usize) -> Vec<(i64, i64)> {
    let is_own = |cell: &Cell| (1 + 21 * seat..=21 + 21 * seat).contains(&cell.index());
    let front =
        |to: Cell| Some((to.neighbours().iter().find(is_own)?.index() as i64, to.index() as i64));
    Cell::all().skip(1).filter(|cell| !is_own(cell)).filter_map(front).collect()
}

#[test]
fn outcome_management_needs_the_risks_to_come_under_pressure() {
    let (own, leaders) = (fronts(0), fronts(3));
    let gambling_from = |first_turn: u32| {
        let evidence = game(|turn, table| {
            let (from, to) = leaders[turn as usize - 1];
            table.raid(3, from, to, 6);
            if turn <= 6 {
                let (from, to) = own[turn as usize - 1];
                table.raid(0, from, to, 6);
            } else if let Some(nth @ 0..2) = turn.checked_sub(first_turn) {
                for &(from, to) in own[6..].iter().skip(nth as usize).step_by(2) {
                    table.attack(0, from, to, 1);
                }
            }
        });
        let mut sightings = evidence.games[0].patterns.iter();
        let seen = sightings.find(|it| it.pattern == Pattern::OutcomeManagement)?;
        Some((seen.seat.index(), seen.counts.iter().map(|it| it.share).collect::<Vec<_>>()))
    };
    assert_eq!(
        gambling_from(11),
        Some((0, vec![Share { count: 6, of: 6 }, Share { count: 0, of: 6 }]))
    );
    assert_eq!(gambling_from(7), None);
}
