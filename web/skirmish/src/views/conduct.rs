//! Each player's rejected actions and missed ticks, over the whole match.

use std::cmp::Reverse;

use gyoji_skirmish::{Lapse, Pass, Slot, Tally};
use gyoji_web_kit::{Panel, replay::Playhead, tr, words::render};
use leptos::prelude::*;

use super::{player::Player, reader::Reader};

#[component]
pub fn Conduct() -> impl IntoView {
    let guide =
        tr!("The engine judged each action again. Why a tick was missed is the referee's word.");
    view! {
        <Panel title=tr!("Rejected actions and missed ticks") guide>
            <div class="conduct"><Account of=Slot::One /><Account of=Slot::Two /></div>
        </Panel>
    }
}

#[component]
fn Account(of: Slot) -> impl IntoView {
    let story = Reader::get().story();
    let conduct = story.latest().conduct(of);
    let sum = tr!(
        "{0 action} accepted, {1} rejected, {2 tick} missed.",
        conduct.accepted,
        conduct.rejected(),
        conduct.passes()
    );
    let mut lapses = Vec::from_iter(conduct.lapses.clone());
    lapses.sort_by_key(|(_, tally)| Reverse(tally.count));
    let table = (!lapses.is_empty()).then(|| {
        view! {
            <table class="lapses">
                <thead>
                    <tr>
                        <th scope="col">{tr!("Cause")}</th>
                        <th scope="col">{tr!("Times")}</th>
                        <th scope="col">{tr!("First")}</th>
                    </tr>
                </thead>
                <tbody>{lapses.into_iter().map(|(lapse, tally)| view! { <LapseRow lapse tally /> }).collect_view()}</tbody>
            </table>
        }
    });
    view! { <div><p class="topic"><Player of /></p><p>{sum}</p>{table}</div> }
}

#[component]
fn LapseRow(lapse: Lapse, tally: Tally) -> impl IntoView {
    let reader = Reader::get();
    let (name, meaning) = match lapse {
        Lapse::Rejected(command, reason) => {
            (format!("{command}: {}", reason.name()), render(&reason.meaning()))
        }
        Lapse::Passed(pass @ Pass::Late) => (pass.name().into(), tr!("No answer came in time.")),
        Lapse::Passed(pass @ Pass::Garbled) => {
            (pass.name().into(), tr!("What came was not an act."))
        }
        Lapse::Passed(pass @ Pass::Missing) => {
            (pass.name().into(), tr!("The player had ended, or was not connected."))
        }
    };
    let time = reader.peek(|playback| playback.time_of(tally.first_tick));
    let (purpose, visit) =
        (tr!("Go to {0}", time), move |_| reader.go_to(tally.first_tick as usize));
    view! {
        <tr>
            <td><code>{name}</code><p class="note">{meaning}</p></td>
            <td>{tally.count.to_string()}</td>
            <td><button type="button" class="link" aria-label=purpose on:click=visit>{time}</button></td>
        </tr>
    }
}
