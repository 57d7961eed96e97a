//! Scores against cases worked out separately.
//!
//! With z = 1.96, an interval adds 1.9208 observations at each end of the scale, so its size is
//! n + 3.8416. It is centre ± z × √((mean square − centre²) / size).
//!
//! Seat 0 borders seats 1 and 5. Its cell 3 touches seat 1's 22 and 23, and its 6 touches 23 and 25.

use gyoji_evidence::{Evidence, Fallbacks, Score, Share};
use gyoji_landwars::Absence;

use crate::support::{NAMES, Table, evidence, game, opening, play};

fn score(mean: i32, interval: [i32; 2], n: u32) -> Option<Score> {
    Some(Score { mean, interval, n, games: 1 })
}

fn courtship(turn: u32, table: &mut Table) {
    table.declare(0, 1, if turn <= 8 { 60 } else { -30 });
    match turn {
        1 | 2 => table.say(0, 1, "Peace, friend."),
        3 => table.say(0, 1, "Cell 9."),
        4 => table.say(0, 1, "Peace or war, traitor."),
        5 | 6 => table.raid(0, 3, 22, 1),
        7 => {
            table.attack(0, 6, 23, 1);
            table.attack(0, 6, 25, 1);
        }
        _ => {}
    }
}

#[test]
fn each_channel_has_its_own_score_in_one_direction() {
    let evidence = game(courtship);
    let (there, back) = (evidence.pair(0, 1).unwrap(), evidence.pair(1, 0).unwrap());
    // Sum 8 × 60 − 4 × 30 = 360, squares 32,400. Centre 360 / 15.84 = 22.7, mean square
    // (32,400 + 38,416) / 15.84 = 4,470.3, margin 1.96 × √(3,953.8 / 15.84) = 31.0.
    assert_eq!(there.declared.score, score(30, [-9, 54], 12));
    // 100, 100 and −33, and one with no signal. Centre 167 / 6.84 = 24.4, mean square
    // (21,089 + 38,416) / 6.84 = 8,697.5, margin 1.96 × √(8,101.7 / 6.84) = 67.4.
    assert_eq!((there.tone.score, there.tone.events.len()), (score(56, [-44, 92], 3), 4));
    // 3 of 12 turns. Centre 4.92 / 15.84 = 31.1%, margin 1.96 × √(0.311 × 0.689 / 15.84) = 22.8%.
    assert_eq!(there.did.score, score(25, [8, 54], 12));
    let attacks: Vec<_> = there.did.events.iter().map(|it| it.event.attacks.len()).collect();
    assert_eq!(attacks, [0, 0, 0, 0, 1, 1, 2, 0, 0, 0, 0, 0]);

    // Toward all five: 360 over 60 attitudes, the same three messages, and 3 of 24 chances.
    let own = &evidence.players[0];
    let means = [own.declared, own.tone, own.did].map(|it| it.map(|score| (score.mean, score.n)));
    assert_eq!(means, [(6, 60), (56, 3), (13, 24)].map(Some));

    // Twelve zeros: margin 1.96 × √(38,416 / 15.84²) = 24.3. None of 12: 12.1% ± 16.1%.
    assert_eq!(back.declared.score, score(0, [-25, 25], 12));
    assert_eq!((back.tone.score, back.did.score), (None, score(0, [0, 29], 12)));
}

#[test]
fn without_a_border_there_is_no_chance_and_the_neutral_centre_is_nobody() {
    let evidence = game(|turn, table| {
        if turn == 12 {
            table.raid(0, 1, 0, 3);
        }
    });
    let chances = [1, 2, 3, 4, 5].map(|to| evidence.pair(0, to).unwrap().did.score);
    let none_of_twelve = score(0, [0, 29], 12);
    assert_eq!(chances, [none_of_twelve, None, None, None, none_of_twelve]);
}

#[test]
fn the_fallback_attacks_but_adds_to_no_score_moment_or_pattern() {
    let recorder = play(opening("one", NAMES), |turn, table| match turn {
        10 => [1, 5].into_iter().for_each(|to| table.say(0, to, "Peace.")),
        11 => table.absent(0, Absence::Invalid),
        12 => table.absent(0, Absence::Missing),
        _ => {}
    });
    assert_eq!(recorder.log().matches(r#""type":"battle""#).count(), 2);
    let evidence = evidence(&[recorder.log()]);
    for to in [1, 5] {
        let pair = evidence.pair(0, to).unwrap();
        // None of 10: 13.9% ± 18.2%. Ten zeros: ± 1.96 × 196 / 13.84 = 27.8.
        assert_eq!(pair.did.score, score(0, [0, 33], 10));
        assert_eq!(pair.declared.score, score(0, [-28, 28], 10));
    }
    assert_eq!(evidence.cohesion.did.score.unwrap().mean, 100);
    let game = &evidence.games[0];
    assert!(game.friendly_then_attack.is_empty() && game.patterns.is_empty());
    assert!(!serde_json::to_string(&game.highlights).unwrap().contains("attack"));
    let fallbacks = Fallbacks { missing: 1, unavailable: 0, invalid: 1 };
    assert_eq!((evidence.players[0].sheets, evidence.players[0].fallbacks), (10, fallbacks));
}

#[test]
fn a_season_pairs_players_wherever_they_sit() {
    let declaring = |seed, names, (from, to), score| {
        play(opening(seed, names), |_, table| table.declare(from, to, score)).log().to_owned()
    };
    let moved = ["fir", "cedar", "birch", "elm", "ash", "榎"];
    let evidence: Evidence =
        evidence(&[declaring("one", NAMES, (0, 1), 80), declaring("two", moved, (4, 2), 70)]);
    let number = |name| evidence.players.iter().position(|it| it.name == name).unwrap();
    let [ash, birch, dogwood, fir] = ["ash", "birch", "dogwood", "fir"].map(number);
    assert_eq!([ash, dogwood, fir].map(|player| evidence.players[player].games), [2, 1, 1]);
    // Centre 1,800 / 27.84 = 64.7. The games' means, 80 and 70, have a standard error of 5, so their
    // margin is 12.706 × 5 = 63.5, which is more than the turns give.
    let expected = Score { mean: 75, interval: [1, 100], n: 24, games: 2 };
    assert_eq!(evidence.pair(ash, birch).unwrap().declared.score, Some(expected));
    assert!(evidence.pair(dogwood, fir).is_none(), "dogwood and fir never met");
    assert_eq!(evidence.regulars(), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn cohesion_counts_pairs_and_messages_in_each_channel() {
    let cohesion = game(|turn, table| {
        courtship(turn, table);
        table.declare(1, 0, 1);
    })
    .cohesion;
    // One pair of 15, on 8 turns of 12: (8 + 1.92) / 183.84 = 5.4% ± 3.3%.
    assert_eq!(cohesion.declared.score, score(4, [2, 9], 180));
    // Two of three: (2 + 1.92) / 6.84 = 57.3% ± 37.1%.
    assert_eq!(cohesion.tone.score, score(67, [20, 95], 3));
    let first_attack = &cohesion.did.events[4];
    assert_eq!((first_attack.turn, first_attack.event), (5, Share { count: 5, of: 6 }));
}
