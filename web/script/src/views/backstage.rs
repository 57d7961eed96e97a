//! What lies behind a turn: reasoning, prompts and replies, and the publisher's notes.

use gyoji_core::{AnsweredBy, Disclosure};
use gyoji_web_kit::{
    Panel, isolated,
    replay::{
        Reasoning,
        notes::{Note, Notes},
        testimony::{Answer, Exchange, Exhibit, Silence, Testimony, standing},
        tries,
    },
    tr,
    words::render,
};
use leptos::prelude::*;

use super::reader::Reader;
use crate::report::{self, Noted, Private};

/// `None` at the start. Other eyes do not change it, and so close nothing.
fn private_part() -> Memo<Option<Private>> {
    let reader = Reader::get();
    Memo::new(move |_| Some(reader.frame.get().filter(|frame| frame.turn > 0)?.private.clone()))
}

/// The reasoning behind this turn's moves. A seat's fold stays open from turn to turn.
#[component]
pub fn Thoughts() -> impl IntoView {
    let (reader, private) = (Reader::get(), private_part());
    let fold = |(seat, player): (usize, &gyoji_core::Player)| {
        let own = move || {
            let private = private.read();
            tries(
                private
                    .iter()
                    .flat_map(Private::exchanges)
                    .filter(|exchange| exchange.seat == seat),
            )
        };
        view! { <Reasoning name=player.name.clone() is_among_others=true tries=own /> }
    };
    untrack(|| reader.host.verdict()).seats.iter().enumerate().map(fold).collect_view()
}

#[component]
pub fn Backstage() -> impl IntoView {
    let private = private_part();
    let guide = move || match &*private.read() {
        None => tr!("Nobody has been asked anything yet."),
        Some(Private::Checked(none)) if none.is_empty() => tr!("Nobody was asked on this turn."),
        Some(Private::Checked(_)) => {
            standing(true, Disclosure::Disclosed)
                + " "
                + &tr!("A prompt holds all that its seat could see.")
        }
        Some(Private::Unchecked) => standing(false, Disclosure::Disclosed),
        Some(Private::Withheld) => standing(false, Disclosure::Withheld),
        Some(Private::Absent) => standing(false, Disclosure::Absent),
    };
    let body = move || {
        private.get().map(|private| view! { <Exchanges exchanges=private.exchanges().into() /> })
    };
    view! { <Panel title=tr!("Behind this turn") guide>{body}</Panel> }
}

#[component]
fn Exchanges(exchanges: Vec<report::Exchange>) -> impl IntoView {
    let (names, opened) = (Reader::get().names(), RwSignal::new(None));
    let mut seats = Vec::from_iter(exchanges.iter().map(|exchange| exchange.seat));
    seats.dedup();
    let button = |seat: usize| {
        let is_open = move || opened.get() == Some(seat);
        view! {
            <button
                type="button"
                aria-label=tr!("{0}: the prompt and the reply", isolated(&names.of(seat)))
                aria-pressed=move || is_open().to_string()
                on:click=move |_| opened.set((!is_open()).then_some(seat))
            >
                {names.player(seat)}
            </button>
        }
    };
    let buttons = seats.into_iter().map(button).collect_view();
    let shown = move || {
        let seat = opened.get()?;
        let own = exchanges.iter().filter(|exchange| exchange.seat == seat).cloned();
        let tries = own.map(|exchange| view! { <Hearing exchange /> }).collect_view();
        Some(view! { <Testimony>{tries}</Testimony> })
    };
    view! { <div class="tools exchanges">{buttons}</div>{shown} }
}

#[component]
fn Hearing(exchange: report::Exchange) -> impl IntoView {
    let report::Exchange { prompt, reply, rejection, silence, .. } = exchange;
    let aside = tr!("after the rules, which stay the same all game");
    view! {
        <Exchange>
            <div><Exhibit title=tr!("Prompt") aside words=prompt /></div>
            <div>
                {reply.map(|reply| view! { <Answer title=tr!("Reply") reply /> })}
                {rejection.map(|why| view! { <Exhibit title=tr!("Rejection") words=render(&why.0) /> })}
                {silence.map(|words| view! { <Silence words /> })}
            </div>
        </Exchange>
    }
}

#[component]
pub fn PublishersNotes() -> impl IntoView {
    let reader = Reader::get();
    let of_turn = Memo::new(move |_| reader.frame.get()?.notes.clone());
    move || {
        let (story, of_turn) = (reader.story.get(), of_turn.get());
        let mut notes = Vec::new();
        for report::Notes { of, members } in story.outline.notes.iter().chain(&of_turn) {
            let scope = match of {
                Noted::Game => String::new(),
                Noted::Seat(seat) => tr!("Seat {0}, ", seat),
                Noted::Turn(turn) => tr!("Turn {0}, ", turn),
                Noted::End => tr!("The end, "),
            };
            notes.extend(Note::of_members(
                &scope,
                members.iter().map(|(name, words)| (&**name, words.clone())),
            ));
        }
        for (seat, (models, hosts)) in story.outline.answered_by.iter().cloned().enumerate() {
            notes
                .extend(Note::answered_by(&tr!("Seat {0}, ", seat), &AnsweredBy { models, hosts }));
        }
        view! { <Notes notes /> }
    }
}
