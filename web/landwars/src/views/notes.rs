//! The publisher's notes on the game, its seats and this turn.

use gyoji_core::AnsweredBy;
use gyoji_landwars::{Seat, Story};
use gyoji_web_kit::{
    replay::notes::{Note, Notes},
    tr,
};
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::timeline::Moment;

#[component]
pub fn PublishersNotes(cursor: Cursor) -> impl IntoView {
    move || view! { <Notes notes=notes(&cursor.story(), cursor.turn()) /> }
}

fn notes(story: &Story, turn: usize) -> Vec<Note> {
    let mut notes = Note::all_of("", story.header.meta.as_ref());
    let of_turns = &mut story.chapters.iter().filter_map(|chapter| chapter.meta.as_ref());
    for (seat, by) in Seat::ALL.into_iter().zip(AnsweredBy::of_seats(Seat::COUNT, of_turns)) {
        let scope = &tr!("Seat {0}, ", seat);
        notes.extend(Note::all_of(scope, story.header.seats[seat.index()].meta.as_ref()));
        notes.extend(Note::answered_by(scope, &by));
    }
    let of_this_turn =
        Moment::new(turn, None).chapter(story).and_then(|chapter| chapter.meta.as_ref());
    notes.extend(Note::all_of(&tr!("Turn {0}, ", turn), of_this_turn));
    notes.extend(Note::all_of(&tr!("The end, "), story.end_meta.as_ref()));
    notes
}
