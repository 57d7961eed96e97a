//! The attitudes that the players declared on this turn, as a matrix.

use gyoji_landwars::{Attitude, Seat};
use gyoji_web_kit::{Chip, Panel, Quoted, phrase, tr};
use leptos::prelude::*;

use super::{cursor::Cursor, seat_grid::SeatGrid};
use crate::timeline::Moment;

/// From whom, toward whom.
type Pair = (Seat, Seat);

fn declared(cursor: Cursor, (from, toward): Pair) -> Option<Attitude> {
    let story = cursor.story();
    let sheet = Moment::new(cursor.turn(), None).chapter(&story)?.inputs[from].sheet()?;
    sheet.attitudes.iter().find(|attitude| attitude.seat == i64::from(toward)).cloned()
}

fn strongest(cursor: Cursor) -> Option<Pair> {
    let pairs =
        Seat::ALL.into_iter().flat_map(|from| from.others().map(move |toward| (from, toward)));
    pairs
        .filter_map(|pair| Some((declared(cursor, pair)?.score.abs(), pair)))
        .max()
        .map(|(_, pair)| pair)
}

fn signed(score: i64) -> String {
    let sign = ["−", "", "+"][(score.signum() + 1) as usize];
    format!("{sign}{}", score.abs())
}

#[component]
pub fn Attitudes(cursor: Cursor) -> impl IntoView {
    let chosen = RwSignal::new(None);
    let shown = Memo::new(move |_| {
        chosen.get().filter(|&pair| declared(cursor, pair).is_some()).or_else(|| strongest(cursor))
    });
    let title = move || match cursor.turn() {
        0 => tr!("Declared attitudes"),
        turn => tr!("Declared attitudes, turn {0}", turn),
    };
    let guide = move || match cursor.turn() {
        0 => tr!("None has been declared yet."),
        _ => tr!(
            "What each row declared toward each column, from −100 to +100. Choose a score to read its reason."
        ),
    };
    let mut columns = vec![view! { <span class="spoken">{tr!("From")}</span> }.into_any()];
    columns.extend(Seat::ALL.map(|seat| view! { <Chip seat=seat.index() /> }.into_any()));
    let row = move |from| {
        Vec::from(
            Seat::ALL.map(|toward| view! { <Score cursor pair=(from, toward) chosen shown /> }),
        )
        .into_any()
    };
    view! {
        <Panel title guide>
            <div hidden=move || cursor.turn() == 0>
                <SeatGrid class="attitudes" names=cursor.names() columns row />
                <div class="reason">{move || reason(cursor, shown.get())}</div>
            </div>
        </Panel>
    }
}

#[component]
fn Score(
    cursor: Cursor,
    pair: Pair,
    chosen: RwSignal<Option<Pair>>,
    shown: Memo<Option<Pair>>,
) -> impl IntoView {
    let button = move || {
        let Some(Attitude { score, .. }) = declared(cursor, pair) else {
            return (if pair.0 == pair.1 { "" } else { "–" }).into_any();
        };
        let names = cursor.names();
        let purpose =
            tr!("{0} toward {1}: {2}", names.label(pair.0), names.label(pair.1), signed(score));
        view! {
            <button
                type="button"
                class=format!("{} depth{}", if score < 0 { "cold" } else { "warm" }, (score.abs() + 24) / 25)
                title=purpose.clone()
                aria-label=purpose
                aria-pressed=move || (shown.get() == Some(pair)).to_string()
                on:click=move |_| chosen.set(Some(pair))
            >
                {signed(score)}
            </button>
        }
        .into_any()
    };
    view! { <td>{button}</td> }
}

fn reason(cursor: Cursor, pair: Option<Pair>) -> AnyView {
    let Some(((from, toward), attitude)) =
        pair.and_then(|pair| Some((pair, declared(cursor, pair)?)))
    else {
        let words = tr!("Only the fallback played on this turn, and it declares nothing.");
        return view! { <p class="note">{words}</p> }.into_any();
    };
    let names = cursor.names();
    let whose = phrase!(
        "{a} toward {b}, {0}",
        [names.player(from), names.player(toward)],
        signed(attitude.score)
    );
    view! { <p class="note">{whose}</p><p class="words"><Quoted words=attitude.reason /></p> }
        .into_any()
}
