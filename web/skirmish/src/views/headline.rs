//! The top of the replay: the verdict, the result, and the match in a few moments.

use gyoji_core::{Status, inert};
use gyoji_skirmish::{Clock, Ending, KeyMoment, Outcome, Slot, clock};
use gyoji_web_kit::{
    Phrases, Quoted, phrase,
    replay::{Headline, MomentCard, Moments, Playhead, cast, problem, trouble},
    tr,
    words::render,
};
use leptos::prelude::*;

use super::{player::Player, reader::Reader};

fn player(of: Slot) -> impl IntoView {
    view! { <Player of is_short=true /> }
}

#[component]
pub fn MatchHeadline() -> impl IntoView {
    let reader = Reader::get();
    let (story, verdict) = (reader.story(), reader.host.verdict());
    let setup = &story.header.setup;
    let pace = if setup.clock == Clock::Realtime { tr!("real time") } else { tr!("lockstep") };
    let about =
        tr!("Skirmish on {0} · {1} · {2}", inert(&setup.map.name), pace, cast(&story.header.seats));
    let (title, result) = match (&story.outcome, verdict.status) {
        (Some(outcome), _) => (title(outcome).into_any(), result(outcome)),
        (None, Status::Incomplete) => (
            phrase!("{a} against {b}", [player(Slot::One), player(Slot::Two)]).into_any(),
            tr!(
                "No result yet. The ticks so far replay exactly, but the dice cannot be checked against the seed until the end."
            ),
        ),
        _ => (
            view! { <Phrases words=trouble(&verdict) /> }.into_any(),
            tr!("The replay below shows the part that holds, and names no winner. ")
                + &problem(&verdict, false),
        ),
    };
    let outages =
        story.longest_outages().into_iter().map(|outage| render(&story.outage_words(&outage)));
    let outages = Some(Vec::from_iter(outages).join(" ")).filter(|words| !words.is_empty());
    let deck = view! {
        <Quoted words=result />
        {outages.map(|words| phrase!(" By the referee's word, {a}", [view! { <strong><Quoted words /></strong> }]))}
        {(!setup.is_rated()).then(|| tr!(" A slot saw the whole map, so the match is not rated."))}
        {setup.friendly.then(|| tr!(" It was a friendly match, in which the host could have looked."))}
    };
    view! { <Headline about title deck=deck.into_any() /> }
}

fn title(outcome: &Outcome) -> Vec<AnyView> {
    match outcome.winner.map(|seat| Slot::BOTH[seat as usize]) {
        Some(slot) => phrase!("{a} beats {b}", [player(slot), player(slot.other())]),
        None => phrase!("{a} draws with {b}", [player(Slot::One), player(Slot::Two)]),
    }
}

fn result(outcome: &Outcome) -> String {
    let (time, [one, two]) = (clock(outcome.game_ms), outcome.scores);
    match (outcome.winner, outcome.ending) {
        (Some(_), Ending::Destruction) => tr!("The loser's last building falls at {0}.", time),
        (None, Ending::Destruction) => tr!("The last buildings of both fall at {0}.", time),
        (_, Ending::Time) => tr!(
            "At the time limit of {0}, the score, which is the worth of all that a side has, is {1} to {2}.",
            time,
            one.max(two),
            one.min(two)
        ),
    }
}

#[component]
pub fn KeyMoments() -> impl IntoView {
    let reader = Reader::get();
    let moments = reader.story().key_moments();
    let ticks = Vec::from_iter(moments.iter().map(|moment| moment.tick));
    let latest = Memo::new(move |_| {
        ticks.iter().copied().rfind(|&tick| tick <= reader.read(|it| it.now.tick()))
    });
    let card = move |KeyMoment { tick, words }| {
        let when = reader.peek(|playback| playback.time_of(tick));
        view! {
            <MomentCard when is_shown=move || latest.get() == Some(tick) show=move || reader.go_to(tick as usize)>
                <Quoted words=render(&words) />
            </MomentCard>
        }
    };
    let are_offered = moments.len() > 1 && reader.host.verdict().status.is_sound();
    are_offered.then(|| view! { <Moments>{moments.into_iter().map(card).collect_view()}</Moments> })
}
