//! What lies behind a turn: the prompts and replies, and what the narrator did.
//! A prompt holds all that its seat knows, so it is shown only through that seat's eyes, or all.

use std::sync::Arc;

use gyoji_core::AnsweredBy;
use gyoji_scenario::{Chapter, Event, Offer, transcript};
use gyoji_web_kit::{
    Panel, Quoted,
    replay::{
        notes::{Note, Notes},
        testimony::{Answer, Exchange, Exhibit, Silence, Testimony, standing},
    },
    tr,
    words::translated,
};
use leptos::prelude::*;

use super::{cast::Sitter, proposal::Operation, reader::Reader, speech::Prose};
use crate::scene::{Scene, Sight};

/// The reader's scene, which changes only with the turn or the view, so that a step closes nothing.
fn scene_of_turn() -> Memo<Arc<Scene>> {
    let reader = Reader::get();
    Memo::new_with_compare(
        move |_| reader.scene.get(),
        |old, new| {
            old.zip(new).is_none_or(|(old, new)| {
                !Arc::ptr_eq(&old.timeline, &new.timeline) || old.turn() != new.turn()
            })
        },
    )
}

fn chapter(scene: &Scene) -> Option<&Chapter> {
    scene.story.chapters.get(scene.turn().checked_sub(1)?)
}

#[component]
pub fn Backstage() -> impl IntoView {
    let scene = scene_of_turn();
    let guide = move || match chapter(&scene.get()) {
        None => tr!("Nobody has been asked anything yet."),
        Some(_) if scene.get().sight == Sight::Onlooker => tr!(
            "Prompts, replies and refused proposals give away secrets. Choose a character to read theirs, or “Everything”."
        ),
        Some(chapter) => standing(chapter.transcript.is_some(), chapter.disclosure),
    };
    let body = move || {
        let scene = Some(scene.get()).filter(|scene| scene.sight != Sight::Onlooker)?;
        let workings = scene.sees_all().then(|| view! { <Workings scene=scene.clone() /> });
        Some(view! { <Exchanges scene />{workings} })
    };
    view! { <Panel title=tr!("Behind this turn") guide>{body}</Panel> }
}

#[component]
fn Exchanges(scene: Arc<Scene>) -> impl IntoView {
    let all = &chapter(&scene)?.transcript.as_ref()?.exchanges;
    let exchanges =
        Vec::from_iter(all.iter().filter(|it| scene.may_read(it.seat as usize)).cloned());
    if exchanges.is_empty() {
        return Some(
            view! { <p class="note">{tr!("No question was put to this seat on this turn.")}</p> }
                .into_any(),
        );
    }
    let opened = RwSignal::new(None);
    let button = |(index, exchange): (usize, &transcript::Exchange)| {
        let refused = exchange.rejection.as_ref().map(|_| tr!(" (refused)"));
        let name = scene.name_of_seat(exchange.seat as usize) + &refused.unwrap_or_default();
        let (label, is_open) =
            (tr!("{0}: the prompt and the reply", name), move || opened.get() == Some(index));
        let toggle = move |_| opened.set((!is_open()).then_some(index));
        view! {
            <button type="button" aria-label=label aria-pressed=move || is_open().to_string() on:click=toggle>
                <Quoted words=name />
            </button>
        }
    };
    let buttons = exchanges.iter().enumerate().map(button).collect_view();
    let shown = move || {
        opened.get().map(|index: usize| view! { <Hearing exchange=exchanges[index].clone() /> })
    };
    Some(view! { <div class="tools exchanges">{buttons}</div>{shown} }.into_any())
}

#[component]
fn Hearing(exchange: transcript::Exchange) -> impl IntoView {
    let transcript::Exchange { seat, prompt, reply, rejection, reasons, silence, .. } = exchange;
    // In English, it is word for word what the player was told.
    let lines = reasons.iter().map(|reason| Some(format!("- {}\n", translated(reason)?)));
    let rejection = rejection.map(|told| lines.collect::<Option<String>>().unwrap_or(told));
    let aside = tr!("after the briefing, which stays the same all game");
    view! {
        <Testimony>
            <Sitter seat={seat as usize} />
            <Exchange>
                <div><Exhibit title=tr!("Prompt") aside words=prompt /></div>
                <div>
                    {reply.map(|reply| view! { <Answer title=tr!("Reply") reply /> })}
                    {rejection.map(|words| view! { <Exhibit title=tr!("Rejection") words /> })}
                    {silence.map(|own| view! { <Silence words=own.words /> })}
                </div>
            </Exchange>
        </Testimony>
    }
}

#[component]
fn Workings(scene: Arc<Scene>) -> impl IntoView {
    let chapter = chapter(&scene)?;
    let events = || scene.story.events(chapter).iter().map(|told| &told.event);
    let (ops, summary) = match chapter.inputs.offers.last() {
        Some(Offer::Read(it)) if events().all(|event| *event != Event::NotTaken) => {
            (it.ops.clone(), it.summary.clone())
        }
        _ => Default::default(),
    };
    let ops = Vec::from_iter(ops.into_iter().map(|op| view! { <Operation op /> }.into_any()));
    let notes =
        Vec::from_iter((!summary.is_empty()).then(|| view! { <Prose words=summary /> }.into_any()));
    let fired = Vec::from_iter(events().filter_map(|event| match event {
        Event::Triggered { id } => {
            Some(view! { <span class="op"><Quoted words=id.clone() /></span> }.into_any())
        }
        _ => None,
    }));
    Some(view! {
        <Working title=tr!("The narrator's accepted ops") items=ops />
        <Working title=tr!("The narrator's notes to itself") items=notes />
        <Working title=tr!("The author's triggers that fired") items=fired />
    })
}

#[component]
fn Working(title: String, items: Vec<AnyView>) -> impl IntoView {
    let items = items.into_iter().map(|item| view! { <li>{item}</li> }).collect_view();
    (!items.is_empty()).then(
        || view! { <div class="workings"><span class="tag">{title}</span><ul>{items}</ul></div> },
    )
}

/// A publisher may have written anything, the ending too.
#[component]
pub fn PublishersNotes() -> impl IntoView {
    let scene = scene_of_turn();
    move || {
        let scene = scene.get();
        scene.sees_all().then(|| view! { <Notes notes=notes(&scene) /> })
    }
}

fn notes(scene: &Scene) -> Vec<Note> {
    let story = &scene.story;
    let mut notes = Note::all_of("", story.header.meta.as_ref());
    let of_turns = &mut story.chapters.iter().filter_map(|chapter| chapter.meta.as_ref());
    let answered_by = AnsweredBy::of_seats(story.header.seats.len(), of_turns);
    for (seat, player) in story.header.seats.iter().enumerate() {
        let scope = &tr!("Seat {0}, ", seat);
        notes.extend(Note::all_of(scope, player.meta.as_ref()));
        notes.extend(Note::answered_by(scope, &answered_by[seat]));
    }
    let own = chapter(scene).and_then(|chapter| chapter.meta.as_ref());
    notes.extend(Note::all_of(&tr!("Turn {0}, ", scene.turn()), own));
    notes.extend(Note::all_of(&tr!("The end, "), story.end_meta.as_ref()));
    notes
}
