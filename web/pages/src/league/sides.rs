//! One pool's ratings at a table, by side and by role.

use gyoji_summary::page::{Pool, Rating, SideRating, Wins};
use gyoji_web_kit::{Name, phrase, tr};
use leptos::prelude::*;

use super::table::RatedPlayer;

#[component]
pub fn SideTables(pool: Pool) -> impl IntoView {
    let Pool { number, title, sides, players, .. } = pool;
    let name = |name: &String| view! { <Name name=name.clone() /> }.into_any();
    let wins = sides
        .iter()
        .map(|side| phrase!(" The side of {a} won {0}.", [name(&side.name)], side.wins))
        .collect_view();
    let cautions = [
        players.iter().all(|player| !player.is_clearly_behind).then(|| {
            tr!("These games do not show that any player is stronger than another.")
        }),
        players.iter().any(|player| player.sat_in_every_game).then(|| {
            tr!("Of a player that sat in every game, results cannot show on which side it is stronger.")
        }),
    ];
    let cautions = Vec::from_iter(cautions.into_iter().flatten()).join(" ");
    let by_side = |player: &Rating| {
        let overall =
            SideRating { rating: Some((player.rating, player.interval)), record: player.record };
        [overall].iter().chain(&player.sides).copied().map(on_side).collect()
    };
    let by_role = |player: &Rating| player.roles.iter().map(|&wins| won(wins).into_any()).collect();
    let roles = sides.iter().flat_map(|side| &side.roles).map(name).collect();
    let sides = [tr!("Rating").into_any()]
        .into_iter()
        .chain(sides.iter().map(|side| name(&side.name)))
        .collect();
    view! {
        <h3>{title.as_ref().map(name)} " " {number.map(|number| tr!("Pool {0}", number))}</h3>
        <p class="guide">{wins} " " {cautions}</p>
        {table(tr!("Ratings and games won, by side"), sides, &players, by_side)}
        {table(tr!("Games won, by role"), roles, &players, by_role)}
    }
}

fn won(Wins { games, wins }: Wins) -> String {
    if games == 0 { "–".into() } else { tr!("{0} of {1}", wins, games) }
}

fn on_side(SideRating { rating, record }: SideRating) -> AnyView {
    let rating = rating.map(|(rating, [low, high])| {
        view! { <strong>{rating}</strong> " " <span class="bounds">{format!("{low}–{high}")}</span><br /> }
    });
    (rating, won(record)).into_any()
}

fn table(
    title: String,
    heads: Vec<AnyView>,
    players: &[Rating],
    cells: fn(&Rating) -> Vec<AnyView>,
) -> AnyView {
    let row = |player: &Rating| {
        let cells = cells(player).into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view();
        view! { <tr><RatedPlayer player=player.clone() />{cells}</tr> }
    };
    let (heads, caption) =
        (heads.into_iter().map(|head| view! { <th scope="col">{head}</th> }), title.clone());
    view! {
        <div class="by-side" tabindex="0" role="group" aria-label=title>
            <table>
                <caption>{caption}</caption>
                <thead><tr><th scope="col">{tr!("Player")}</th>{heads.collect_view()}</tr></thead>
                <tbody>{players.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
