//! The table of seats, or what one seat knew of its own place.

use gyoji_landwars::{Holdings, Outcome, PastBattle, Seat, Story};
use gyoji_web_hexes::Names;
use gyoji_web_kit::{phrase, tr};
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::timeline::Moment;

#[component]
pub fn Standings(cursor: Cursor) -> impl IntoView {
    let body = move || match cursor.place() {
        (moment, None) => ranking(&cursor.story(), &cursor.names(), moment),
        (moment, Some(seat)) => knowledge(&cursor.story(), &cursor.names(), seat, moment.turn),
    };
    view! { <div class="standings">{body}</div> }
}

fn ranking(story: &Story, names: &Names, moment: Moment) -> AnyView {
    let outcome =
        story.outcome.as_ref().filter(|_| moment == Moment::new(story.chapters.len(), None));
    let standings =
        outcome.map_or_else(|| moment.state(story).standings(Seat::ALL), |it| it.standings);
    let row = |(index, own): (usize, &Holdings)| {
        // Only the last turn's draw parts seats that tie.
        let ahead = match outcome {
            Some(_) => index,
            None => standings.iter().filter(|other| other.merit() > own.merit()).count(),
        };
        let fate =
            fate(story, outcome, own.seat).map(|fate| view! { <span class="tag">{fate}</span> });
        view! {
            <tr>
                <td class="place">{(ahead + 1).to_string()}</td>
                <th scope="row"><div class="who">{names.player(own.seat)}{fate}</div></th>
                {Vec::from(own.merit().map(|figure| view! { <td>{figure.to_string()}</td> }))}
            </tr>
        }
    };
    let columns = [
        (String::new(), tr!("Place")),
        (String::new(), tr!("Player")),
        (tr!("Cells"), tr!("Cells")),
        (tr!("Res."), tr!("Resources")),
        (tr!("Capt."), tr!("Captures")),
        (tr!("Troops"), tr!("Troops")),
    ];
    let column = |(short, long): (String, String)| {
        view! { <th scope="col"><span class="spoken">{long}</span><span aria-hidden="true">{short}</span></th> }
    };
    let stage = match outcome {
        Some(Outcome { qualified: true, .. }) => tr!("final"),
        Some(_) => tr!("final, but not qualified"),
        None => tr!("provisional"),
    };
    view! {
        <h3>{tr!("Standings") + " "}<span class="aside">{stage}</span></h3>
        <table>
            <thead><tr>{Vec::from(columns.map(column))}</tr></thead>
            <tbody>{standings.iter().enumerate().map(row).collect_view()}</tbody>
        </table>
        <p class="note">{tr!("Ranked by cells, then resource cells, captures and troops.")}</p>
    }
    .into_any()
}

fn fate(story: &Story, outcome: Option<&Outcome>, seat: Seat) -> Option<String> {
    let setup = &story.header.setup;
    let fates = [
        (outcome.and_then(|outcome| outcome.winner), tr!("winner")),
        (outcome.and_then(|outcome| outcome.eliminated), tr!("out")),
        (setup.immune, tr!("immune")),
        (setup.newcomer.as_ref().map(|newcomer| newcomer.seat), tr!("new")),
    ];
    fates.into_iter().find(|(whose, _)| *whose == Some(seat)).map(|(_, fate)| fate)
}

fn knowledge(story: &Story, names: &Names, seat: Seat, turn: usize) -> AnyView {
    let told = story.after(turn.saturating_sub(1)).view(seat, "");
    let place = |rank| match rank {
        1 => tr!("first"),
        2 => tr!("second"),
        3 => tr!("third"),
        4 => tr!("fourth"),
        5 => tr!("fifth"),
        _ => tr!("sixth"),
    };
    let facts = tr!(
        "It stood {0} by cells and {1} by troops, and had {2 new troop} to place.",
        place(told.ranks.territory),
        place(told.ranks.troops),
        told.sight.budget,
    );
    let battle = |PastBattle { turn, battle }: &PastBattle| {
        let who = names.short(battle.seat);
        let words = match battle.captured {
            true => phrase!("Turn {0}: {a} took cell {1}.", [who], turn, battle.to),
            false => phrase!("Turn {0}: {a} failed to take cell {1}.", [who], turn, battle.to),
        };
        view! { <li>{words}</li> }
    };
    let rest = tr!(
        "It could also read its own memory, and {0 public message} from the turn before.",
        told.messages.len()
    );
    view! {
        <h3>{tr!("What it was told")}</h3>
        <p>{facts}</p>
        <ul class="told">{told.battles.iter().map(battle).collect_view()}</ul>
        <p class="note">{rest}</p>
    }
    .into_any()
}
