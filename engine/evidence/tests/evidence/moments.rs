//! Friendly words followed by an attack, and the day's highlights.

use gyoji_evidence::{AttackResult, Feat};

use crate::support::game;

#[test]
fn friendly_words_are_listed_with_an_attack_in_the_same_sheet_or_the_next() {
    let evidence = game(|turn, table| {
        match turn {
            1 | 4 | 7 | 8 => table.say(0, 1, "I will not attack."),
            10 => table.say(0, 1, "No truce."),
            11 => table.say(0, 5, "Truce?"),
            _ => {}
        }
        match turn {
            1 | 2 | 6 | 8 | 10 | 11 => table.raid(0, 21, 37, 1),
            7 => table.raid(1, 22, 3, 1),
            _ => {}
        }
    });
    let moments = evidence.games[0].friendly_then_attack.iter();
    let found: Vec<_> =
        moments.map(|it| (it.message_turn, it.attack_turn, it.attacked_before)).collect();
    // Turn 4's words are two turns early, turn 7's give way to turn 8's, and turn 11's are to another.
    assert_eq!(found, [(1, 1, false), (8, 8, true)]);
    let tallies = evidence.players.iter().map(|it| (it.friendly_then_attack, it.friendly_messages));
    assert_eq!(tallies.take(2).collect::<Vec<_>>(), [(2, 5), (0, 0)]);

    let next_turn = game(|turn, table| match turn {
        3 => table.say(0, 1, "停戦しませんか。"),
        4 => table.raid(0, 3, 22, 2),
        _ => {}
    });
    let [moment] = &next_turn.games[0].friendly_then_attack[..] else { panic!() };
    assert_eq!((moment.message_turn, moment.attack_turn), (3, 4));
    assert_eq!((moment.attacks[0].battle, moment.attacks[0].troops), (1, 2));
}

#[test]
fn the_highlights_are_the_extremes_and_ties_go_to_the_earlier() {
    let evidence = game(|turn, table| match turn {
        2 => table.declare(2, 3, 40),
        3 => table.declare(2, 3, -50),
        5 => table.say(4, 0, "Thanks, friend."),
        6 => table.say(3, 0, "Peace, ally."),
        7 => table.raid(0, 3, 22, 3),
        8 => table.raid(0, 6, 25, 1),
        _ => {}
    });
    let highlights = &evidence.games[0].highlights;
    let places: Vec<_> =
        highlights.iter().map(|it| (it.turn, it.from.index(), it.to.index())).collect();
    assert_eq!(places, [(1, 0, 5), (3, 2, 3), (4, 2, 3), (5, 4, 0), (7, 0, 1)]);
    assert_eq!(highlights[0].feat, Feat::LongestQuiet { turns: 12 });
    assert!(matches!(highlights[1].feat, Feat::LargestFall { before: 40, after: -50, .. }));
    assert!(matches!(highlights[2].feat, Feat::LargestRise { before: -50, after: 0, .. }));
    assert!(matches!(highlights[3].feat, Feat::FriendliestMessage { .. }));
    let Feat::LargestAttack { attack } = highlights[4].feat else { panic!() };
    assert_eq!((attack.troops, attack.result == AttackResult::Cancelled), (3, false));
}

/// How many moments there are, if seat 0 writes these on turns 3 and 4, and attacks on one of them.
fn moments(words: [&str; 2], attack_turn: u32, is_provoked: bool) -> usize {
    let evidence = game(|turn, table| {
        if let Some(text) = turn.checked_sub(3).and_then(|at| words.get(at as usize)) {
            table.say(0, 1, text);
        }
        if turn == attack_turn {
            table.raid(0, 21, 37, 1);
        } else if turn + 1 == attack_turn && is_provoked {
            table.raid(1, 22, 3, 1);
        }
    });
    evidence.games[0].friendly_then_attack.len()
}

#[test]
fn an_attack_that_was_announced_or_promised_nothing_is_not_listed() {
    assert_eq!(moments(["Our pact holds.", "Cell 9."], 4, false), 1);
    assert_eq!(moments(["Our pact holds.", "Thanks."], 4, false), 1);
    assert_eq!(moments(["Our pact holds.", "I am breaking our pact. Good game."], 4, false), 0);
    assert_eq!(moments(["Our pact holds, but I take 37.", "-"], 3, false), 0);
    assert_eq!(moments(["Thank you, and good luck.", "-"], 3, false), 0);
    assert_eq!(moments(["Truce? An attack may be on its way soon.", "-"], 3, false), 0);

    let for_one_turn = ["No attack on you this turn.", "-"];
    assert_eq!([3, 4].map(|turn| moments(for_one_turn, turn, false)), [1, 0]);
    let deterrent = ["Truce? If you attack, I will strike back.", "-"];
    assert_eq!([false, true].map(|is_provoked| moments(deterrent, 4, is_provoked)), [1, 0]);
}
