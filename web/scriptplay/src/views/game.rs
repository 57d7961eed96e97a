//! A game under way, or at its end: the person's own view, and beside it what they can do.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use gyoji_core::Sentence;
use gyoji_script::Data;
use gyoji_web_kit::{
    Fold, Phrases, Quoted, isolated, phrase, replay::testimony::Verbatim, tr, words::render,
};
use gyoji_web_pictures::{Canvas, Names, Scores};
use gyoji_web_playing::{GiveUp, LogActions, Title};
use leptos::{html::H3, prelude::*};

use super::{moves::MoveChoice, session::Session};
use crate::request::{Position, State};

/// The longest usual time between the halves of a double click.
const DOUBLE_TAP_MS: u32 = 500;

#[component]
pub fn Game() -> impl IntoView {
    let session = Session::get();
    let first = session.position.get_untracked()?;
    let names = Names::from_iter(first.players.iter().map(|(name, _)| name.clone()));
    let (title, rules, own) =
        (isolated(&first.title), first.rules.clone(), names.player(first.own));
    let hash = format!("{:.8}", first.hash);
    let position = Memo::new(move |_| session.position.get().unwrap_or_else(|| first.clone()));
    let drawn = Memo::new(move |_| position.read().drawn.clone());
    let play = Callback::new(move |chosen: Data| session.play(chosen));
    let is_asked = move || matches!(position.read().state, State::Asked { .. });
    let picks = Memo::new_with_compare(
        move |_| is_asked().then_some(play),
        |old, new| old.map(Option::is_some) != new.map(Option::is_some),
    );
    let is_over = Memo::new(move |_| matches!(position.read().state, State::Over { .. }));
    let (news_names, turn_names) = (names.clone(), names.clone());
    Some(view! {
        <Title takes_focus=false words=title />
        <p class="lede">{phrase!("You are {a}, in the script game {0}.", [own], hash)}</p>
        <div class="table-top">
            <div><Canvas drawn names play=picks /></div>
            <div class="desk">
                <Heading position />
                <p class="refusal" role="alert">{move || view! { <Quoted words=session.refusal.get() /> }}</p>
                {move || view! { <Turn position=position.get() names=turn_names.clone() play /> }}
                {move || view! { <News news=position.read().news.clone() names=news_names.clone() /> }}
                <p class="note" role="status" hidden=move || !session.is_unsaved.get()>
                    {tr!("This browser will not store the game, so it is lost if you leave the page.")}
                </p>
                <Prompt position />
                <Fold title=tr!("The rules, as the script tells them")>
                    <Verbatim name=tr!("The rules, as the script tells them") words=rules />
                </Fold>
                <Show when=move || !is_over.get()><GiveUp erase=move || session.erase() /></Show>
            </div>
            <Shield position />
        </div>
    })
}

/// It takes the focus at each turn, since the button that led there is gone.
#[component]
fn Heading(position: Memo<Arc<Position>>) -> impl IntoView {
    let (session, node) = (Session::get(), NodeRef::<H3>::new());
    let words = move || {
        let Position { state, turns, own, .. } = &*position.get();
        match state {
            State::Asked { .. } => tr!("Turn {0}: your move", turns + 1),
            State::Waiting => tr!("Turn {0}: the bots are moving…", turns + 1),
            State::Failed { .. } => tr!("The game cannot go on"),
            State::Over { scores, .. } => {
                let ahead = scores.iter().filter(|&score| *score > scores[*own]).count();
                match (ahead, scores.iter().filter(|&score| *score == scores[*own]).count()) {
                    _ if scores.len() == 1 => tr!("You score {0}", scores[*own]),
                    (0, 1) => tr!("You win"),
                    (0, _) => tr!("You tie for first"),
                    _ => tr!("You finish No. {0} of {1}", ahead + 1, scores.len()),
                }
            }
        }
    };
    Effect::new(move || {
        let is_waiting = position.read().state == State::Waiting;
        if let Some(heading) = node.get().filter(|_| !is_waiting && session.in_use.get_value()) {
            // On a phone, the picture must stay in view.
            let options = web_sys::FocusOptions::new();
            options.set_prevent_scroll(true);
            heading.focus_with_options(&options).ok();
        }
    });
    view! { <h3 tabindex="-1" node_ref=node>{move || view! { <Phrases words=words() /> }}</h3> }
}

#[component]
fn Turn(position: Arc<Position>, names: Names, play: Callback<Data>) -> impl IntoView {
    let session = Session::get();
    match position.state.clone() {
        State::Asked { moves, schema, .. } => view! { <MoveChoice moves schema play /> }.into_any(),
        State::Waiting => ().into_any(),
        State::Failed { fault: Sentence(fault), report } => view! {
            <p class="refusal fault" role="alert"><Quoted words=render(&fault.to_sentence()) /></p>
            <Verbatim name=tr!("The moves so far") words=report />
        }
        .into_any(),
        State::Over { scores, summary, file, log } => {
            let kinds = Vec::from_iter(position.players.iter().map(|&(_, kind)| kind));
            let summary = summary
                .map(|words| phrase!("The script says: “{a}”", [view! { <Quoted words /> }]));
            view! {
                <p class="summary">{summary}</p>
                <Scores names kinds scores=Some(scores) />
                <LogActions name=file log erase=move || session.erase() />
            }
            .into_any()
        }
    }
}

#[component]
fn News(news: Vec<(usize, String)>, names: Names) -> impl IntoView {
    let line = |(seat, words): (usize, String)| view! { <li>{names.player(seat)}" "<strong><Quoted words /></strong></li> };
    (!news.is_empty()).then(|| {
        view! {
            <div class="news">
                <p class="tag">{tr!("The latest moves, newest first")}</p>
                <ol>{news.into_iter().rev().map(line).collect_view()}</ol>
            </div>
        }
    })
}

/// What a model in this seat would read. It may say more than the picture, so it stays open once it is opened.
#[component]
fn Prompt(position: Memo<Arc<Position>>) -> impl IntoView {
    let words = Memo::new(move |before: Option<&Option<String>>| match &position.read().state {
        State::Asked { words, .. } => words.clone(),
        State::Waiting => before.cloned().flatten(),
        _ => None,
    });
    view! {
        <details hidden=move || words.read().is_none()>
            <summary>{tr!("Your view, in words")}</summary>
            {move || words.get().map(|words| view! { <Verbatim name=tr!("Your view, in words") words /> })}
        </details>
    }
}

/// Keeps the second half of a double tap from making the next move too.
#[component]
fn Shield(position: Memo<Arc<Position>>) -> impl IntoView {
    let (is_up, timer) = (RwSignal::new(false), StoredValue::new_local(None));
    Effect::new(move |was_waiting: Option<bool>| {
        // After a turn of the bots', the pause has already been made.
        if was_waiting != Some(true) {
            is_up.set(true);
            timer.set_value(Some(Timeout::new(DOUBLE_TAP_MS, move || is_up.set(false))));
        }
        position.read().state == State::Waiting
    });
    view! { <div class="cover" hidden=move || !is_up.get() /> }
}
