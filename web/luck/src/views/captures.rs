//! Each seat's battles against their odds, within the spread that fair dice would give.

use gyoji_landwars::Seat;
use gyoji_luck::Rolls;
use gyoji_web_kit::{Panel, tr};
use leptos::prelude::*;

use super::{
    case::Case,
    drawing::{Drawing, Pin},
};
use crate::{
    numbers::{decimal, percent, signed_decimal},
    plot::{block, line},
};

#[component]
pub fn Captures(case: Case) -> impl IntoView {
    let rolls = Seat::ALL.map(|seat| case.study.read_value().rolls(seat));
    let gaps = rolls.iter().flat_map(|rolls| [usual(rolls).0, usual(rolls).1, rolls.gap()]);
    let reach = gaps.map(f64::abs).fold(1.0, f64::max) * 1.05;
    let rows = Seat::ALL
        .into_iter()
        .zip(rolls)
        .map(move |(seat, rolls)| view! { <Record case seat rolls reach /> });
    let guide = tr!(
        "Each dot shows how many more battles a seat won than expected, or how many fewer, in attack and defence together. Fair dice leave it inside the bar at least 19 times in 20."
    );
    let caution = tr!(
        "With six seats, one dot outside its bar is no surprise, and winners are more often lucky than not."
    );
    view! {
        <Panel title=tr!("Captures against expectation") guide>
            <ul class="captures">{rows.collect_view()}</ul>
            <p class="note">{caution}</p>
        </Panel>
    }
}

/// The usual range, as gaps from expectation.
fn usual(rolls: &Rolls) -> (f64, f64) {
    let (fewest, most) = rolls.usual();
    (f64::from(fewest) - rolls.expected(), f64::from(most) - rolls.expected())
}

/// `reach` is the gap at either end of the drawing.
#[component]
fn Record(case: Case, seat: Seat, rolls: Rolls, reach: f64) -> impl IntoView {
    let (attack, defence) = (rolls.attack, rolls.defence);
    let captured = tr!(
        "Captured {0} of {1}, expected {2}",
        attack.won,
        attack.fought,
        decimal(attack.expected())
    );
    let held = tr!(
        "Held {0} of {1}, expected {2}",
        defence.won,
        defence.fought,
        decimal(defence.expected())
    );
    let often = percent(rolls.as_extreme());
    let rarity = match (attack.fought + defence.fought, rolls.gap() >= 0.0) {
        (0, _) => tr!("no battles"),
        (_, true) => tr!("this good or better: {0}", often),
        (_, false) => tr!("this bad or worse: {0}", often),
    };

    let across = |gap: f64| 0.5 + gap / reach / 2.0;
    let (low, high) = usual(&rolls);
    let about =
        tr!("The usual range is from {0} to {1}.", signed_decimal(low), signed_decimal(high));
    let bar = block((across(low), across(high)), (0.32, 0.68));
    let labels = view! { <Pin at=(across(rolls.gap()), 0.5)><span class="bead" /></Pin> };
    view! {
        <li>
            <div class="who">{case.player(seat)}</div>
            <div class="counts"><p>{captured}</p><p>{held}</p></div>
            <Drawing about labels>
                <path class=format!("usual s{seat}") d=bar />
                <path class="base" d=line([(0.5, 0.0), (0.5, 1.0)]) />
            </Drawing>
            <p class="finding">
                <span class="gap">{signed_decimal(rolls.gap())}</span>
                <span class="note">{rarity}</span>
                {rolls.is_unusual().then(|| view! { <span class="tag">{tr!("Unusual")}</span> })}
            </p>
        </li>
    }
}
