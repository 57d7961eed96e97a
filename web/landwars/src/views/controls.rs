//! Moving through the game, and whose eyes to see it through.

use gyoji_landwars::Seat;
use gyoji_web_hexes::Legend;
use gyoji_web_kit::{
    Chip,
    replay::{Slider, Transport},
    tr,
};
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::timeline::{Moment, Step, Timeline};

#[component]
pub fn Controls(cursor: Cursor) -> impl IntoView {
    let purposes =
        [tr!("Previous turn"), tr!("Previous battle"), tr!("Next battle"), tr!("Next turn")];
    let place = move || cursor.timeline(|it| [it.bounds().0, it.index, it.bounds().1]);
    let position = move || match cursor.place().0 {
        Moment { turn: 0, .. } => tr!("The start"),
        Moment { turn, step: Step::End } => tr!("End of turn {0}", turn),
        Moment { turn, step: Step::Attacks(0) } => tr!("Turn {0}, orders", turn),
        Moment { turn, step: Step::Attacks(attack) } => tr!("Turn {0}, attack {1}", turn, attack),
    };
    let tick = |(turn, along): (usize, usize)| {
        view! { <text x=format!("{}.{}%", along / 10, along % 10) y="8">{turn.to_string()}</text> }
    };
    view! {
        <Transport head=cursor purposes>
            <Slider head=cursor place position />
            <svg class="ticks" aria-hidden="true">
                {move || cursor.timeline(Timeline::turn_ends).into_iter().map(tick).collect_view()}
            </svg>
        </Transport>
    }
}

/// The board's key, and other ways to look at it.
#[component]
pub fn Options(cursor: Cursor) -> impl IntoView {
    let names = cursor.names();
    let viewpoint = |seat: Seat| {
        let purpose = tr!("The board as seat {0}, {1}, saw it", seat, names.label(seat));
        view! { <Viewpoint cursor eyes=Some(seat) purpose><Chip seat=seat.index() /></Viewpoint> }
    };
    let viewpoints = Vec::from(Seat::ALL.map(viewpoint));
    view! {
        <div class="controls">
            <Legend />
            <div class="options">
                <div class="viewpoints">
                    <span class="topic">{tr!("Seen by")}</span>
                    <Viewpoint cursor eyes=None purpose=tr!("All: the whole board")>{tr!("All")}</Viewpoint>
                    {viewpoints}
                </div>
                <label class="numbers"><input type="checkbox" />{tr!("Cell numbers")}</label>
            </div>
            <p class="note keys">{tr!("Keys: ← → by turn, Shift ← → by battle, Space to play, Home and End.")}</p>
        </div>
    }
}

#[component]
fn Viewpoint(
    cursor: Cursor,
    eyes: Option<Seat>,
    purpose: String,
    children: Children,
) -> impl IntoView {
    view! {
        <button
            type="button"
            title=purpose.clone()
            aria-label=purpose
            aria-pressed=move || (cursor.place().1 == eyes).to_string()
            on:click=move |_| cursor.act(&|timeline| timeline.look_through(eyes))
        >
            {children()}
        </button>
    }
}
