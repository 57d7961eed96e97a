//! One pool's ratings, each with its interval drawn on one scale.

use gyoji_research::RatingMethod;
use gyoji_summary::{
    Address,
    page::{Pool, Rating, Score},
};
use gyoji_web_kit::{Name, phrase, tr};
use leptos::prelude::*;

use crate::{
    drawing::Scale,
    folded::{Folded, extra},
    links::{Go, Links},
    words,
};

const MEAN: i32 = 1500;
const SHOWN: usize = 12;

#[component]
pub fn RatingTable(pool: Pool, method: RatingMethod) -> impl IntoView {
    let Pool { number, conditions, players, .. } = pool;
    let scale = Scale::over(players.iter().flat_map(|player| player.interval).chain([MEAN]));
    let caption = match (number, conditions.is_some()) {
        (Some(number), true) => Some(tr!("Pool {0}, with the full view", number)),
        (Some(number), false) => Some(tr!("Pool {0}", number)),
        (None, true) => Some(tr!("With the full view")),
        (None, false) => None,
    };
    let more_heads = [
        players.iter().any(|player| player.eliminations.is_some()).then(|| tr!("Eliminated")),
        players.iter().any(|player| player.trueskill.is_some()).then(|| tr!("TrueSkill")),
        Some(if method == RatingMethod::Duel { tr!("Missed ticks") } else { tr!("Fallbacks") }),
    ];
    let more_heads = more_heads
        .into_iter()
        .flatten()
        .map(|head| view! { <th scope="col" class="minor">{head}</th> });
    let rating_heads = players.iter().all(Rating::is_rated).then(|| {
        view! {
            <th scope="col">{tr!("Rating")}</th>
            <td class="plot" aria-hidden="true"><svg><text x=scale.percent(MEAN) y="50%">{MEAN}</text></svg></td>
            <th scope="col" class="bounds">{tr!("95% interval")}</th>
        }.into_any()
    });
    let has_scores = method == RatingMethod::Scores;
    let score_head = has_scores.then(|| view! { <th scope="col">{tr!("Mean score")}</th> });
    let class = if has_scores { "leaderboard scored" } else { "leaderboard" };
    let more = (players.len() > SHOWN).then(|| tr!("Show all {0} players", players.len()));
    let rows = players
        .into_iter()
        .enumerate()
        .map(|(place, player)| view! { <RatingRow place player scale /> });
    let (more_heads, rows) = (more_heads.collect_view(), rows.collect_view());
    view! {
        <Folded more>
            <table class=class>
                {caption.map(|caption| view! { <caption>{caption}</caption> })}
                <thead>
                    <tr>
                        <th scope="col">{tr!("Player")}</th>
                        {rating_heads}
                        {score_head}
                        <th scope="col">{tr!("Games")}</th>
                        <th scope="col">{tr!("Wins")}</th>
                        {more_heads}
                    </tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        </Folded>
    }
}

#[component]
fn RatingRow(place: usize, player: Rating, scale: Scale) -> impl IntoView {
    let Rating { rating, interval: [low, high], record, .. } = player;
    let tenths = |value: i32| {
        format!("{}{}.{}", if value < 0 { "-" } else { "" }, value.abs() / 10, value.abs() % 10)
    };
    let more = [
        player.eliminations.map(|count| count.to_string()),
        player
            .trueskill
            .map(|[skill, deviation]| format!("{} ± {}", tenths(skill), tenths(deviation))),
        Some(player.fallbacks.to_string()),
    ];
    let rating = player.is_rated().then(|| {
        view! {
            <td class="rating">{rating}</td>
            <td class="plot" aria-hidden="true">
                <svg>
                    <rect class="mean" x=scale.percent(MEAN) width="1" height="100%" />
                    <rect class="whisker" x=scale.percent(low) y="15" width=scale.length(high - low) height="2" />
                    <circle cx=scale.percent(rating) cy="16" r="6" />
                </svg>
            </td>
            <td class="bounds">{format!("{low}–{high}")}</td>
        }.into_any()
    });
    let score = player.score.clone().map(|Score { mean, interval, .. }| {
        let interval = interval.map(|[low, high]| tr!("{0} to {1}", low, high));
        view! { <td class="score">{mean} " " <small class="bounds">{interval}</small></td> }
            .into_any()
    });
    view! {
        <tr class=extra(place, SHOWN)>
            <RatedPlayer player />
            {rating}
            {score}
            <td>{record.games}</td>
            <td class="wins">{record.wins}</td>
            {more.into_iter().flatten().map(|value| view! { <td class="minor">{value}</td> }).collect_view()}
        </tr>
    }
}

/// The head of a player's row.
#[component]
pub fn RatedPlayer(player: Rating) -> impl IntoView {
    let Rating { name, label, answered_by, kind, .. } = player;
    let model = answered_by.filter(|model| !label.ends_with(&format!("answered by {model})")));
    let model = model.map(|name| {
        view! { " " <small class="answered">{phrase!("answered by {a}", [view! { <Name name /> }])}</small> }
    });
    view! {
        <th scope="row" class="rated">
            <Go to=Links::get().page(&Address::Player(name))><Name name=label /></Go> " "
            <span class=format!("tag {}", kind.name())>{words::kind(kind)}</span>
            {model}
        </th>
    }
}
