//! The seat timeline: a lane for each seat, a column for each game, and a line for each player's stay.

use gyoji_core::{Status, inert};
use gyoji_summary::page::{Column, Fate, Mark, Remark, Stay, Timeline};
use gyoji_web_kit::{Chip, Figure, FigureSource, Name, phrase, tr};
use leptos::prelude::*;

use crate::{
    links::{Go, Links},
    words,
};

const STAR: &str = "m0-8 2 5.4 5.7.2-4.5 3.6 1.6 5.6L0 3.6l-4.8 3.2 1.6-5.6-4.5-3.6 5.7-.2z";

/// `source` is set once the figure may be saved and embedded.
#[component]
pub fn TimelineView(
    timeline: Timeline,
    #[prop(optional_no_strip)] source: Option<FigureSource>,
    /// How much of their plans the games account for.
    #[prop(optional)]
    scope: String,
) -> impl IntoView {
    let title = match timeline.season.clone() {
        Some(name) => phrase!("Who held each seat, from {a}", [view! { <Name name /> }]).into_any(),
        None => words::headline(tr!("Who held each seat")),
    };
    let guide = tr!(
        "Each line is one player's stay. After each game, the lowest who is not immune gives way to a newcomer."
    );
    let earlier = (timeline.earlier > 0)
        .then(|| tr!("The archive has {0 game} before those.", timeline.earlier));
    let hint = (timeline.columns.len() > 3)
        .then(|| tr!("Earlier games, if any are hidden, are to the left."));
    // A stay of one game must have room for its player's whole name, on a few lines.
    let short_stays = timeline.lanes.iter().flatten().filter(|stay| stay.marks.len() == 1);
    let class =
        match short_stays.flat_map(|stay| &stay.player).map(|it| inert(it).chars().count()).max() {
            Some(10..) => "roster long",
            _ => "roster",
        };
    let (legend, columns) = (legend(&timeline.lanes), timeline.columns);
    let lane = |(seat, stays): (usize, Vec<Stay>)| {
        let mut labels = columns.iter().flatten().map(label);
        let stays = stays.into_iter().map(|own| stay(own, &mut labels)).collect_view();
        view! { <tr class=format!("lane s{seat}")><th class="seat" scope="row"><Chip seat /></th>{stays}</tr> }
    };
    let lanes = timeline.lanes.into_iter().enumerate().map(lane).collect_view();
    let heads = columns.iter().map(head).collect_view();
    view! {
        <section class="part season">
            <Figure kind="timeline" source>
                <h2>{title}</h2>
                <p class="guide">{guide} " " {hint} " " {earlier}</p>
                {legend}
                <div class=class tabindex="0" role="group" aria-label=tr!("The roster, game by game")>
                    <table>
                        <thead><tr class="heads"><td class="seat" />{heads}</tr></thead>
                        <tbody>{lanes}</tbody>
                    </table>
                </div>
                {(!scope.is_empty()).then(|| view! { <p class="guide">{scope}</p> })}
            </Figure>
        </section>
    }
}

fn label(column: &Column) -> String {
    if column.is_from_gap {
        tr!("Gap + {0}", column.number)
    } else {
        tr!("Game {0}", column.number)
    }
}

fn head(column: &Option<Column>) -> AnyView {
    let Some(column) = column else {
        return view! { <th scope="col"><span class="head bad">{tr!("Gap")}</span></th> }
            .into_any();
    };
    let remark = match column.remark {
        Some(Remark::Fork) => tr!("fork"),
        _ if column.is_unqualified => tr!("unqualified"),
        Some(_) => tr!("not counted"),
        None if column.status == Status::Verified => String::new(),
        None => words::status(column.status),
    };
    let (to, class) = (
        Links::get().game(&column.link),
        if column.status.is_sound() { "head" } else { "head bad" },
    );
    let (title, label) = (inert(&column.link.title), label(column));
    view! { <th scope="col"><Go class to title>{label} " " <small>{remark}</small></Go></th> }
        .into_any()
}

/// `labels` are those of the games that are still to be drawn in this lane.
fn stay(Stay { player, marks }: Stay, labels: &mut impl Iterator<Item = String>) -> AnyView {
    if marks.is_empty() {
        return view! { <td class="stay gap" /> }.into_any();
    }
    let games = marks.len();
    let step = |(at, (mark, game)): (usize, (&Mark, String))| {
        let line = marks.get(at + 1).map(|next| match next.fate {
            Fate::Playing | Fate::Unverified => view! { <i class="dotted" /> }.into_any(),
            _ => view! { <i /> }.into_any(),
        });
        view! { <div class="step"><Sign mark=*mark about=about(*mark, game) />{line}</div> }
    };
    let steps = marks.iter().zip(labels).enumerate().map(step).collect_view();
    view! {
        <td class="stay" colspan=games.to_string()>
            <div class="holder">{player.map(|name| view! { <Name name /> })}</div>
            <div class="marks">{steps}</div>
        </td>
    }
    .into_any()
}

/// Its class, and its meaning.
fn meaning(fate: Fate) -> (&'static str, String) {
    match fate {
        Fate::Won => ("won", tr!("Won")),
        Fate::Placed(_) => ("placed", tr!("Final place")),
        Fate::Eliminated => ("out", tr!("Eliminated")),
        Fate::Unqualified => ("unqualified", tr!("Game did not qualify")),
        Fate::Playing => ("playing", tr!("In progress")),
        Fate::Unverified => ("unverified", tr!("Not verified")),
    }
}

fn about(mark: Mark, game: String) -> String {
    let fared = match (mark.fate, meaning(mark.fate).1) {
        (Fate::Placed(place), words) => format!("{words} {place}"),
        (_, words) => words,
    };
    match (mark.is_immune, mark.is_newcomer) {
        (true, _) => tr!("{0}: {1}, immune", game, fared),
        (_, true) => tr!("{0}: {1}, newcomer", game, fared),
        _ => tr!("{0}: {1}", game, fared),
    }
}

/// One with nothing `about` it is in the legend, where words stand beside it.
#[component]
fn Sign(mark: Mark, #[prop(optional)] about: Option<String>) -> impl IntoView {
    let face = match mark.fate {
        Fate::Won => view! { <path class="face" d=STAR /> }.into_any(),
        Fate::Placed(0) | Fate::Playing => ().into_any(),
        Fate::Placed(place) => view! { <text>{place.to_string()}</text> }.into_any(),
        Fate::Eliminated => view! { <path class="stroke" d="m-6-6 12 12m0-12L-6 6" /> }.into_any(),
        Fate::Unqualified => view! { <path class="stroke" d="M-4 0h8" /> }.into_any(),
        Fate::Unverified => view! { <path class="stroke" d="M0-5v5m0 5v.1" /> }.into_any(),
    };
    let is_key = about.is_none().then_some("true");
    view! {
        <svg class=format!("fate {}", meaning(mark.fate).0) viewBox="-15 -15 30 30" role="img" aria-label=about aria-hidden=is_key>
            {mark.is_immune.then(|| view! { <circle class="shield" r="13.5" /> })}
            <circle class="disc" r="10" />
            {face}
            {mark.is_newcomer.then(|| view! { <path class="plus" d="M8-11h7m-3.5-3.5v7" /> })}
        </svg>
    }
}

/// Only the marks that the chart uses.
fn legend(lanes: &[Vec<Stay>]) -> AnyView {
    use Fate::*;
    let marks = || lanes.iter().flatten().flat_map(|stay| &stay.marks);
    let plain = |fate| Mark { fate, is_immune: false, is_newcomer: false };
    let occurs = |fate: &Fate| {
        marks().any(|it| std::mem::discriminant(&it.fate) == std::mem::discriminant(fate))
    };
    let fates =
        [Won, Placed(2), Eliminated, Unqualified, Playing, Unverified].into_iter().filter(occurs);
    let immune = marks()
        .any(|it| it.is_immune)
        .then(|| (Mark { is_immune: true, ..plain(Placed(0)) }, tr!("Immune")));
    let newcomer = marks().any(|it| it.is_newcomer);
    let newcomer =
        newcomer.then(|| (Mark { is_newcomer: true, ..plain(Placed(0)) }, tr!("Newcomer")));
    let keys = fates.map(|fate| (plain(fate), meaning(fate).1)).chain(immune).chain(newcomer);
    let keys = keys.map(|(mark, words)| view! { <li><Sign mark />{words}</li> }).collect_view();
    view! { <ul class="legend keys">{keys}</ul> }.into_any()
}
