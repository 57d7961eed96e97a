//! The players' ratings over a shelf, each with its interval.

use gyoji_core::Kind;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::parts::{
    answered_by, fold, is_notable, kind, left_out, name, namesakes, providers_word,
};
use crate::survey::{LeftOut, Rating, Ratings};

const MEAN: i32 = 1500;

pub type Column = (String, fn(&Rating) -> String);

pub fn section(ratings: Option<&Ratings>) -> AnyView {
    let body = match ratings {
        Some(ratings) if ratings.games == 0 && !ratings.left_out.iter().any(is_notable) => {
            return ().into_any();
        }
        Some(ratings) if ratings.games == 0 => nobody(&ratings.left_out),
        Some(ratings) => body(ratings),
        None => guide(tr!("There are too many players to rate.")),
    };
    view! { <section class="ratings"><h2>{tr!("Ratings")}</h2>{body}</section> }.into_any()
}

pub fn nobody(omitted: &[LeftOut]) -> AnyView {
    (guide(tr!("No game counts, so nobody is rated.")), left_out(omitted)).into_any()
}

pub fn guide(words: String) -> AnyView {
    view! { <p class="guide">{words}</p> }.into_any()
}

fn body(Ratings { games, inherited, players, left_out: omitted }: &Ratings) -> AnyView {
    let cautions = [
        namesakes(players.iter().map(|player| (&player.name, &player.label))),
        providers_word(players.iter().map(|player| &player.answered_by)),
        (*inherited > 0).then(|| {
            tr!("In {0 game} the board was carried over, and with it any lead. The intervals take no account of that, and may be too narrow.", inherited)
        }),
        players.iter().any(|player| player.kind == Kind::Bot).then(|| {
            tr!("Built-in bots are scripts, not language models.")
        }),
    ];
    let cautions: Vec<_> = cautions.into_iter().flatten().collect();
    vec![
        guide(tr!("From the finishing order of {0 qualified game}. The average is 1500, and a player 100 ahead finishes above the other about 64 times in 100. Where two lines overlap much, these games do not settle who is stronger.", games)),
        tables(players, &[(tr!("Fallbacks"), |player| player.fallbacks.to_string())]),
        (!cautions.is_empty()).then(|| guide(cautions.join(" "))).into_any(),
        left_out(omitted),
    ]
    .into_any()
}

/// One for each pool. `more` are the game's own columns.
pub fn tables(players: &[Rating], more: &[Column]) -> AnyView {
    let pools: Vec<_> = players.chunk_by(|a, b| a.pool == b.pool).collect();
    let caution =
        || guide(tr!("No game joins one pool to another, so compare ratings only within a pool."));
    let tables = pools.iter().map(|pool| table(pool, pools.len() > 1, more));
    (tables.collect_view(), (pools.len() > 1).then(caution)).into_any()
}

fn table(pool: &[Rating], one_of_many: bool, more: &[Column]) -> AnyView {
    let ends = || pool.iter().flat_map(|player| player.rating_95);
    let (least, most) = (ends().min().unwrap_or(MEAN), ends().max().unwrap_or(MEAN));
    let along = |rating: i32| {
        format!("{}%", f64::from(rating - least) * 100.0 / f64::from((most - least).max(1)))
    };
    let row = |player: &Rating| {
        let [low, high] = player.rating_95;
        view! {
            <tr>
                <th scope="row">{name(&player.label)} " " {kind(player.kind)}{answered_by(&player.label, player.answered_by.as_deref())}</th>
                <td class="rating">{player.rating.to_string()}</td>
                <td class="plot" aria-hidden="true">
                    <div style=("--low", along(low)) style=("--high", along(high)) style=("--point", along(player.rating))>
                        <i class="whisker" /><i class="point" />
                    </div>
                </td>
                <td class="bounds">{format!("{low}–{high}")}</td>
                <td>{player.games.to_string()}</td>
                <td class="minor">{player.wins.to_string()}</td>
                {more.iter().map(|(_, value)| view! { <td class="minor">{value(player)}</td> }).collect_view()}
            </tr>
        }
    };
    let title = match (one_of_many, pool[0].view.is_some()) {
        (true, true) => Some(tr!("Pool {0}, with the full view", pool[0].pool)),
        (true, false) => Some(tr!("Pool {0}", pool[0].pool)),
        (false, true) => Some(tr!("With the full view")),
        (false, false) => None,
    };
    let head =
        |class: &'static str, words: String| view! { <th scope="col" class=class>{words}</th> };
    view! {
        <div>
            <table style=("--mean", along(MEAN))>
                {title.map(|title| view! { <caption>{title}</caption> })}
                <thead>
                    <tr>
                        {head("", tr!("Player"))}
                        {head("", tr!("Rating"))}
                        <th class="plot" aria-hidden="true"><div><span>{MEAN.to_string()}</span></div></th>
                        {head("bounds", tr!("95% interval"))}
                        {head("", tr!("Games"))}
                        {head("minor", tr!("Wins"))}
                        {more.iter().map(|(title, _)| head("minor", title.clone())).collect_view()}
                    </tr>
                </thead>
                <tbody>{pool.iter().map(row).collect_view()}</tbody>
            </table>
            {fold(pool.len(), 12, tr!("Show all {0} players", pool.len()))}
        </div>
    }
    .into_any()
}
