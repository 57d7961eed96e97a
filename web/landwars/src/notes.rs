//! The publisher's notes on the game, its seats and this turn.

use gyoji_core::AnsweredBy;
use gyoji_landwars::{Seat, Story};
use gyoji_web_kit::{
    replay::notes::{answered_by, entries, panel},
    tr,
};
use leptos::prelude::*;

use crate::cursor::Cursor;

pub fn notes(cursor: Cursor, story: &Story) -> AnyView {
    let turn = cursor.turn();
    let mut items = entries("", story.header.meta.as_ref());
    let of_turns = &mut story.chapters.iter().filter_map(|chapter| chapter.meta.as_ref());
    for (seat, by) in Seat::ALL.into_iter().zip(AnsweredBy::of_seats(Seat::COUNT, of_turns)) {
        let scope = &tr!("Seat {0}, ", seat);
        items.extend(entries(scope, story.header.seats[seat.index()].meta.as_ref()));
        items.extend(answered_by(scope, &by));
    }
    items.extend(entries(
        &tr!("Turn {0}, ", turn),
        turn.checked_sub(1).and_then(|index| story.chapters[index].meta.as_ref()),
    ));
    items.extend(entries(&tr!("The end, "), story.end_meta.as_ref()));
    panel(items)
}
