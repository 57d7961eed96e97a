//! What one game hands on to the next.

use gyoji_core::{Game, Seed};
use gyoji_landwars::{Newcomer, RawBoard, Setup};

use crate::support::{
    MISSING, Map, opening, opening_on, play, play_at_random, play_peacefully, seat, start,
};

fn candidates() -> Vec<String> {
    vec!["fir".into(), "gum".into(), "hazel".into()]
}

fn after(map: &Map) -> Setup {
    play_peacefully(opening_on(map, "season", None)).game().next_setup(candidates()).unwrap()
}

fn inherited(map: &Map) -> RawBoard {
    after(map).board.unwrap()
}

/// Seat 2 is last, and seat 0 first. By relative number, seat 2 has 0, 50, 126 and 5.
fn remnant() -> Map {
    Map::plain().give(43..=63, 0).give([0, 5, 50, 126], 2)
}

const REMNANT: [usize; 4] = [0, 50, 126, 5];

/// Which of the remnant's cells the newcomer finds to be resources.
fn inherited_resources(survivors: i64, own: &[i64]) -> Vec<i64> {
    let others = 64..64 + survivors;
    let resources =
        inherited(&remnant().resources(others.clone()).resources(own.to_vec())).resources;
    let (kept, own): (Vec<_>, _) = resources.into_iter().partition(|cell| others.contains(cell));
    assert_eq!(kept, Vec::from_iter(others));
    own
}

#[test]
fn a_game_under_way_has_no_next_one() {
    assert_eq!(start(opening("season")).game().next_setup(candidates()), None);
}

#[test]
fn the_winner_is_immune_and_the_eliminated_seat_goes_to_a_newcomer() {
    let setup = after(&remnant());
    assert_eq!(setup.immune, Some(seat(0)));
    assert_eq!(setup.newcomer, Some(Newcomer { seat: seat(2), candidates: candidates() }));
}

#[test]
fn survivors_keep_their_cells_and_troops_and_the_newcomer_takes_the_seats_cells() {
    let played = play_at_random(opening("season"));
    let before = RawBoard::from(&played.game().state().board);
    let setup = played.game().next_setup(candidates()).unwrap();
    let (board, newcomer) = (setup.board.unwrap(), setup.newcomer.unwrap().seat);
    assert_eq!(board.owners, before.owners);
    for cell in (0..127).filter(|&cell| before.owners[cell] != Some(newcomer)) {
        assert_eq!(board.troops[cell], before.troops[cell]);
    }
}

#[test]
fn the_newcomers_troops_are_the_survivors_average_with_the_remainder_by_relative_number() {
    let troops = |map: Map| {
        let board = inherited(&map.troops(&[(50, 500)]));
        REMNANT.map(|cell| board.troops[cell])
    };
    // The survivors have 369 troops, then 370, then 375.
    assert_eq!(troops(remnant()), [19, 18, 18, 18]);
    assert_eq!(troops(remnant().troops(&[(1, 4)])), [19, 19, 18, 18]);
    assert_eq!(troops(remnant().troops(&[(1, 9)])), [19, 19, 19, 18]);
}

#[test]
fn the_newcomer_has_at_least_one_troop_on_each_cell() {
    // Seat 0 is last but immune, so seat 1 goes with 25 cells, while the survivors average 20.
    let lone: Vec<_> = (0..127).map(|cell| (cell, 1)).collect();
    let map = (0..5).fold(Map::plain().troops(&lone), |map, wedge| {
        map.give(2 + 25 * wedge..27 + 25 * wedge, wedge as i64 + 1)
    });
    let map = map.resources([27, 52, 77, 102]);
    let played = play_peacefully(opening_on(&map, "season", Some(seat(0))));
    let setup = played.game().next_setup(candidates()).unwrap();
    assert_eq!(setup.newcomer.unwrap().seat, seat(1));
    assert_eq!(setup.board.unwrap().troops, [1; 127]);
}

#[test]
fn the_newcomers_resources_are_the_survivors_average_rounded_down_and_at_most_two() {
    let counts = [4, 5, 9, 10, 20].map(|survivors| inherited_resources(survivors, &[]).len());
    assert_eq!(counts, [0, 1, 1, 2, 2]);
}

#[test]
fn cells_that_are_resources_come_first_and_then_the_others_by_relative_number() {
    assert_eq!(inherited_resources(10, &[]), [0, 50]);
    assert_eq!(inherited_resources(10, &[5]), [0, 5]);
    assert_eq!(inherited_resources(10, &[5, 50, 126]), [50, 126]);
    assert_eq!(inherited_resources(5, &[5, 126]), [126]);
    assert_eq!(inherited_resources(4, &[5, 126]), [0; 0]);
}

#[test]
fn a_newcomer_with_one_cell_has_one_resource_at_most() {
    let board = inherited(&Map::plain().give(44..=63, 0).resources(1..=10));
    assert_eq!(board.resources, Vec::from_iter((1..=10).chain([43])));
}

#[test]
fn a_wiped_out_seat_makes_the_next_start_balanced() {
    let newcomer = Some(Newcomer { seat: seat(2), candidates: candidates() });
    assert_eq!(
        after(&Map::plain().give(43..=63, 0)),
        Setup { board: None, immune: Some(seat(0)), newcomer, ..Setup::default() }
    );
}

#[test]
fn the_next_start_is_balanced_even_if_the_wiped_out_seat_was_immune() {
    let map = Map::plain().give(43..=64, 0);
    let played = play_peacefully(opening_on(&map, "season", Some(seat(2))));
    let setup = played.game().next_setup(candidates()).unwrap();
    assert_eq!((setup.board, setup.newcomer.unwrap().seat), (None, seat(3)));
}

#[test]
fn a_game_that_did_not_qualify_hands_on_only_the_immunity() {
    let played = play(opening_on(&remnant(), "season", Some(seat(4))), |_, _, _| MISSING);
    assert_eq!(
        played.game().next_setup(candidates()),
        Some(Setup { board: None, immune: Some(seat(4)), newcomer: None, ..Setup::default() })
    );
}

#[test]
fn the_newcomer_is_drawn_from_stream_one_of_key_zero() {
    let newcomer = Newcomer { seat: seat(0), candidates: candidates() };
    for byte in 0..20 {
        let key = Seed([byte; 32]).key(0);
        assert_eq!(newcomer.drawn(&key).unwrap(), candidates()[key.stream(1).below(3) as usize]);
    }
}

#[test]
fn candidates_are_two_or_more_distinct_names_in_the_order_of_their_utf8_bytes() {
    let is_drawn = |names: &[&str]| {
        let candidates = names.iter().map(|&name| name.into()).collect();
        Newcomer { seat: seat(0), candidates }.drawn(&Seed([0; 32]).key(0)).is_ok()
    };
    assert!(is_drawn(&["Z", "a", "\u{fb33}", "😀"]));
    for names in [&[][..], &["a"], &["a", "a"], &["a", "Z"], &["😀", "\u{fb33}"], &["", "a"]] {
        assert!(!is_drawn(names), "{names:?}");
    }
}
