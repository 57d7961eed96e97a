//! The figure of each seat's chance, turn by turn, with its turning points.

use gyoji_luck::{Course, Share, Swing};
use gyoji_web_kit::{Figure, FigureSource, phrase, tr};
use leptos::prelude::*;

use super::{
    answer::no_winner,
    case::Case,
    graph::{Graph, Numeral},
    job::{Job, PLAYOUTS, Progress},
};
use crate::numbers::{chance, chance_after, decimal, points, signed, thousands};

/// So many characters of a digest tell one log or plan from another.
const DIGEST_SHOWN: usize = 12;

#[component]
pub fn Chances(case: Case, course: Job<Course>) -> impl IntoView {
    let news = move || course.tally.read().is_some().then(|| tr!("The graph is ready."));
    view! {
        <div class="chances">
            {move || view! { <Chart case course=course.tally.get() /> }}
            <Progress job=course />
            <p class="spoken" role="status">{news}</p>
        </div>
    }
}

/// It has only its title until the playouts end.
#[component]
fn Chart(case: Case, course: Option<Course>) -> impl IntoView {
    let title =
        if case.winner().is_some() { tr!("Chance to win") } else { tr!("Chance to finish first") };
    let caution =
        (case.is_embedded && case.winner().is_none()).then(|| view! { <p>{no_winner(case)}</p> });
    let guide = tr!(
        "How often each seat finished first in {0} playouts from the end of each turn, with one simple script playing all six. The sampling error is at most ±{1} points, and is shaded for the chosen seat.",
        thousands(PLAYOUTS),
        decimal(100.0 * Share::widest_margin(PLAYOUTS))
    );
    let source = (course.is_some() && !case.is_embedded).then(|| case.source.get_value());
    let findings = course.map(|course| {
        let swings = course.turning_points();
        view! {
            <Graph case course />
            <TurningPoints case swings />
            <p class="note scope">{scope(&case.source.read_value())}</p>
        }
    });
    view! {
        <Figure kind="chances" source>
            <h3>{title}</h3>
            {caution}
            <p class="note guide">{guide}</p>
            {findings}
        </Figure>
    }
}

fn scope(FigureSource { digest, plan, .. }: &FigureSource) -> String {
    let log = match digest {
        Some(digest) => tr!("From the verified log {0}… ", &digest[..DIGEST_SHOWN]),
        None => tr!("From an unfinished log, whose dice cannot be checked yet. "),
    };
    let plan = plan.as_ref().map(|plan| tr!("Checked against plan {0}… ", &plan[..DIGEST_SHOWN]));
    log + &plan.unwrap_or_default()
        + &tr!("The script knows nothing of the players' skill, plans or promises.")
}

#[component]
fn TurningPoints(case: Case, swings: Vec<Swing>) -> impl IntoView {
    if swings.is_empty() {
        return view! { <p class="note">{tr!("No turn raised a seat's chance by 10 points or more.")}</p> }.into_any();
    }
    let points =
        swings.into_iter().enumerate().map(|(index, swing)| view! { <Point case index swing /> });
    view! { <ul class="turning-points" aria-label=tr!("Turning points")>{points.collect_view()}</ul> }.into_any()
}

#[component]
fn Point(case: Case, index: usize, swing: Swing) -> impl IntoView {
    let Swing { turn, seat, before, ordered, after } = swing;
    let [start, middle, end] = [before, ordered, after].map(|share| points(share.value()));
    let rise = phrase!(
        "{a} rose from {0} to {1}.",
        [case.player(seat)],
        chance(before),
        chance_after(turn, after)
    );
    let causes = tr!(
        "The turn's sheets were worth {0} points, and its dice {1}.",
        signed(middle - start),
        signed(end - middle)
    );
    let words = tr!("Turn {0}", turn);
    let when = match case.is_embedded {
        true => view! { <b>{words}</b> }.into_any(),
        false => view! {
            <button type="button" class="link" on:click=move |_| case.visit(turn, None)>{words}</button>
        }
        .into_any(),
    };
    view! { <li><Numeral index /><div>{when}<p>{rise}</p><p class="note">{causes}</p></div></li> }
}
