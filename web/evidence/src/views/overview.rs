//! One chart of each player's three channels toward all the others, and of its friendly words that an attack followed.

use gyoji_evidence::{Player, Score};
use gyoji_web_kit::{Figure, tr};
use leptos::prelude::*;

use super::{case::Case, scores::Strand};

/// A long season has more players than a chart can hold.
const ROWS_MAX: usize = 12;

/// Its children say what it rests on.
#[component]
pub fn Overview(case: Case, children: Children) -> impl IntoView {
    let all = case.outline().players.len();
    let mut shown = Vec::from_iter(0..all);
    shown.sort_by_key(|&player| std::cmp::Reverse(case.outline().players[player].games));
    shown.truncate(ROWS_MAX);
    let rows = shown.into_iter().map(move |player| view! { <Row case player /> }).collect_view();
    let columns = Strand::ALL
        .map(|strand| view! { <Column title=heading(strand) meaning=meaning(strand) /> });
    let sequel = tr!(
        "Offers of peace that it followed with an unannounced attack, on that turn or the next"
    );
    let omitted = (all > ROWS_MAX)
        .then(|| tr!("These are the {0} players with the most games, of {1}. ", ROWS_MAX, all));
    let caution = tr!(
        "Thin lines are 95% intervals. Messages are read by fixed rules, which can err. Nothing here shows a motive."
    );
    view! {
        <Figure kind="evidence" source=case.source()>
            <div class="overview">
                <h3>{tr!("What each player declared, wrote and did")}</h3>
                <div class="columns">
                    {Vec::from(columns)}
                    <Column title=tr!("Friendly words, then an attack") meaning=sequel />
                </div>
                <ul>{rows}</ul>
                <p class="note">{omitted}{caution}</p>
                {children()}
            </div>
        </Figure>
    }
}

fn heading(strand: Strand) -> String {
    match strand {
        Strand::Declared => tr!("Declared"),
        Strand::Tone => tr!("Wrote"),
        Strand::Did => tr!("Did"),
    }
}

fn meaning(strand: Strand) -> String {
    match strand {
        Strand::Declared => tr!("Its mean attitude to the others, from −100 to +100"),
        Strand::Tone => tr!("The tone of its messages, from −100 (hostile) to +100 (friendly)"),
        Strand::Did => tr!("How often it attacked a neighbour, of the turns on which it could"),
    }
}

#[component]
fn Column(title: String, meaning: String) -> impl IntoView {
    view! { <p><b>{title}</b><span class="note">{meaning}</span></p> }
}

#[component]
fn Row(case: Case, player: usize) -> impl IntoView {
    let Player { declared, tone, did, friendly_then_attack, friendly_messages, .. } =
        case.outline().players[player];
    let bars = Strand::ALL
        .into_iter()
        .zip([declared, tone, did])
        .map(|(strand, score)| view! { <Bar strand score /> });
    let provoked = Some(case.outline().provoked(player)).filter(|&count| count > 0);
    let provoked = provoked.map(
        |count| view! { <span class="provoked">{tr!("{0} after being attacked", count)}</span> },
    );
    view! {
        <li>
            <div class="who">{case.player(player)}</div>
            {bars.collect_view()}
            <div class="followed">
                <Label title=tr!("Then an attack") />
                <b class:none=friendly_then_attack == 0>{friendly_then_attack}</b>
                <span class="note"><span class="base">{tr!("of {0 friendly message}", friendly_messages)}</span>{provoked}</span>
            </div>
        </li>
    }
}

/// A screen reader always hears it. It is seen only where the chart is too narrow for columns.
#[component]
fn Label(title: String) -> impl IntoView {
    view! {
        <span class="spoken">{title.clone()}</span>
        <span class="label" aria-hidden="true">{title}</span>
    }
}

#[component]
fn Bar(strand: Strand, score: Option<Score>) -> impl IntoView {
    let shapes = score.map(|score @ Score { mean, interval: [low, high], .. }| {
        let (least, width) = if strand == Strand::Did { (0, 100) } else { (-100, 200) };
        view! {
            <b>{strand.mean(score)}</b>
            <svg viewBox=format!("{least} 0 {width} 18") preserveAspectRatio="none" role="img" aria-label=strand.support(score)>
                <path class="track" d=format!("M{least} 2h{width}v14h-{width}z") />
                <path class=strand.hue(score) d=format!("M0 2H{mean}v14H0z") />
                <path class="zero" d="M0 0v18" />
                <path class="interval" d=format!("M{low} 6v6m0-3H{high}m0-3v6") />
            </svg>
        }
    });
    let lack = score.is_none().then(|| view! { <span class="note">{strand.lack()}</span> });
    view! { <div class=strand.class()><Label title=heading(strand) />{shapes}{lack}</div> }
}
