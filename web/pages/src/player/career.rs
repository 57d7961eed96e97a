//! A player's record, rating and rivals in one game.

use gyoji_summary::{
    Address,
    page::{Career, Rival},
};
use gyoji_web_kit::{Name, tr};
use leptos::prelude::*;

use super::trend::TrendChart;
use crate::{
    Drawer, Part,
    links::{Go, Links},
    words,
};

#[component]
pub fn CareerView(career: Career) -> impl IntoView {
    let Career { game, script, has_spoilers, record, eliminations, mut trends, rivals } = career;
    let mut figures = Vec::new();
    if let [trend] = &trends[..] {
        if trend.now.is_rated() {
            figures.push((tr!("Rating"), trend.now.rating.to_string()));
            figures.push((tr!("Rank"), tr!("{0} of {1}", trend.rank[0], trend.rank[1])));
        }
        figures.extend(trend.now.score.clone().map(|score| (tr!("Mean score"), score.mean)));
    }
    let seats = trends.iter().any(|trend| trend.now.has_several_seats).then(words::several_seats);
    trends.retain(|trend| trend.now.is_rated());
    figures.extend([
        (tr!("Games that count"), record.games.to_string()),
        (tr!("Wins"), record.wins.to_string()),
    ]);
    figures.extend(eliminations.map(|count| (tr!("Eliminated"), count.to_string())));
    let is_one_of_many = trends.len() > 1;
    let caution = is_one_of_many.then(|| {
        tr!("This name is rated more than once, since what played under it or the conditions differed. The record takes them together.")
    });
    let charts = trends
        .into_iter()
        .map(|trend| view! { <TrendChart trend is_one_of_many /> })
        .collect_view();
    let setting = script.as_ref().map(|it| view! { <p class="guide">{words::setting(it)}</p> });
    let rivals = (!rivals.is_empty()).then(|| view! { <Rivals rivals /> });
    let game = script.as_ref().map(words::script).or(game);
    let title = game.map_or_else(|| tr!("Its record"), |game| tr!("Its record in {0}", game));
    let career = view! {
        <Part class="career" title>
            {setting}
            <Figures figures />
            {seats.into_iter().chain(caution).map(|words| view! { <p class="guide">{words}</p> }).collect_view()}
            <div class="halves"><div>{charts}</div>{rivals}</div>
        </Part>
    };
    if !has_spoilers {
        return career.into_any();
    }
    let guide = tr!("This tells how some of its games ended.");
    view! { <Drawer class="record" title=tr!("Its record at the table") guide>{career}</Drawer> }
        .into_any()
}

/// A row of large numbers, each with its name.
#[component]
pub fn Figures(figures: Vec<(String, String)>) -> impl IntoView {
    let figure = |(name, value)| view! { <div><dt>{name}</dt><dd>{value}</dd></div> };
    (!figures.is_empty()).then(
        || view! { <dl class="figures">{figures.into_iter().map(figure).collect_view()}</dl> },
    )
}

#[component]
fn Rivals(rivals: Vec<Rival>) -> impl IntoView {
    let row = |Rival { name, games, ahead, behind }: Rival| {
        let to = Links::get().page(&Address::Player(name.clone()));
        view! { <tr><th scope="row"><Go to><Name name /></Go></th><td>{games}</td><td>{ahead}</td><td>{behind}</td></tr> }
    };
    let heads = [tr!("Player"), tr!("Games"), tr!("Ahead"), tr!("Behind")];
    view! {
        <div class="rivals">
            <h3>{tr!("Rivals")}</h3>
            <p class="guide">{tr!("Those that it has met most, and how often it finished ahead of each, or behind.")}</p>
            <table class="places">
                <thead><tr>{heads.into_iter().map(|head| view! { <th scope="col">{head}</th> }).collect_view()}</tr></thead>
                <tbody>{rivals.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}
