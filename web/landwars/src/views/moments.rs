//! The game in the moments that the engine chose.

use gyoji_landwars::{KeyMoment, Seat};
use gyoji_web_kit::{
    replay::{Host, MomentCard, Moments},
    tr,
    words::{render, weave},
};
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::timeline::Moment;

/// Each sentence comes with these gaps in place of the players' names.
const GAPS: [&str; Seat::COUNT] = ["{a}", "{b}", "{c}", "{d}", "{e}", "{f}"];

#[component]
pub fn KeyMoments(cursor: Cursor) -> impl IntoView {
    let (host, names) = (Host::get(), cursor.names());
    let card = move |KeyMoment { turn, attack, words, .. }| {
        let moment = Moment::new(turn, attack);
        let words =
            weave(&render(&words), Seat::ALL.map(|seat| Some(names.short(seat))).into(), &[]);
        view! {
            <MomentCard
                when=tr!("Turn {0}", turn)
                is_shown=move || cursor.place().0 == moment
                show=move || cursor.visit(moment)
            >
                {words}
            </MomentCard>
        }
    };
    move || {
        let moments = cursor.story().key_moments_naming(&|seat| GAPS[seat.index()].into());
        let cards = moments.into_iter().map(&card).collect_view();
        (cards.len() > 1 && host.verdict().status.is_sound())
            .then(|| view! { <Moments>{cards}</Moments> })
    }
}
