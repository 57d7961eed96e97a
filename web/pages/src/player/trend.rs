//! A rating over time, within its interval.

use gyoji_summary::page::{Point, Trend};
use gyoji_web_kit::{Name, tr};
use leptos::prelude::*;

use crate::{drawing::Chart, words::date};

#[component]
pub fn TrendChart(trend: Trend, is_one_of_many: bool) -> impl IntoView {
    let Trend { now, rank: [rank, players], pool, points } = trend;
    let [low, high] = now.interval;
    let title = match is_one_of_many {
        true => {
            view! { <Name name=now.label /> " " {pool.map(|name| view! { "· " <Name name /> })} }
                .into_any()
        }
        false => tr!("Rating over time").into_any(),
    };
    let guide = tr!(
        "Now {0}, with a 95% interval of {1} to {2}, which ranks {3} of {4}. Each point uses only the games up to then, and the band is its interval.",
        now.rating,
        low,
        high,
        rank,
        players
    );
    view! { <div class="trend"><h3>{title}</h3><p class="guide">{guide}</p>{plot(&points)}</div> }
}

fn plot(points: &[Point]) -> Option<AnyView> {
    let (first, last) = points.first().zip(points.last())?;
    let chart = Chart::of(points);
    let tick = |rating: i32| {
        let y = chart.y.percent(rating);
        view! { <rect class="grid" y=y.clone() width="100%" height="1" /><text class="tick" x="-8" y=y>{rating}</text> }
    };
    let dot = |point: &Point| view! { <circle cx=chart.x.percent(point.games as i32) cy=chart.y.percent(point.rating) r="3.5" /> };
    let when = |point: &Point| {
        let games = tr!("After {0 game}", point.games);
        view! { <span>{games}<small>{point.date.map(date)}</small></span> }
    };
    let told = |it: &Point| tr!("{0}: {1}", tr!("After {0 game}", it.games), it.rating);
    let about = Vec::from_iter(points.iter().map(told)).join("; ");
    let plot = view! {
        <div class="axes">
            <svg role="img" aria-label=about>
                {chart.y.ticks().map(tick).collect_view()}
                <svg viewBox="0 0 1000 1000" preserveAspectRatio="none">
                    <path class="band" d=chart.band.clone() />
                    <path class="line" d=chart.line.clone() />
                </svg>
                {points.iter().map(dot).collect_view()}
            </svg>
            <p>{when(first)}{(points.len() > 1).then(|| when(last))}</p>
        </div>
    };
    Some(plot.into_any())
}
