//! The ratings over a shelf's table games, by side and by role.

use gyoji_web_kit::{phrase, tr};
use leptos::prelude::*;

use super::parts::{
    answered_by, is_notable, kind, left_out, name, namesakes, providers_word, text,
};
use crate::survey::{Board, Tables, Teammate, Wins};

/// It is folded, since with few games it gives their endings away.
pub fn section(Tables { boards, left_out: omitted }: &Tables) -> AnyView {
    // The verifier's words on a broken log could give away a role, so such logs are not listed.
    let omitted = Vec::from_iter(
        omitted
            .iter()
            .filter(|log| is_notable(log) || matches!(log.why.as_str(), "copy" | "unqualified")),
    );
    if boards.is_empty() && !omitted.iter().copied().any(is_notable) {
        return ().into_any();
    }
    view! {
        <details class="topic sides">
            <summary>
                <h2>{tr!("Ratings by side and role")}</h2>
                <span>{tr!("From the games at a table that are verified and qualify. These tell how the games ended.")}</span>
            </summary>
            {boards.iter().map(|own| board(own, boards)).collect_view()}
            {(!omitted.is_empty()).then(|| view! { <div class="ratings">{left_out(omitted)}</div> })}
        </details>
    }
    .into_any()
}

fn won(Wins { games, wins }: Wins) -> String {
    if games == 0 { "–".into() } else { tr!("{0} of {1}", wins, games) }
}

fn rated(rating: Option<i32>, bounds: Option<[i32; 2]>) -> AnyView {
    let draw = |(rating, [low, high]): (i32, [i32; 2])| {
        view! { <strong>{rating.to_string()}</strong> " " <span class="bounds">{format!("{low}–{high}")}</span> }
    };
    rating.zip(bounds).map(draw).into_any()
}

fn board(board: &Board, all: &[Board]) -> AnyView {
    let has_pools = all.iter().any(|other| other.board == board.board && other.pool > 1);
    let mut guide = vec![text(tr!(
        "From {0 game}. Each rating has its 95% interval, and the average is 1500.",
        board.games
    ))];
    for side in &board.sides {
        guide.extend(phrase!(" The side of {a} won {0}.", [name(&side.side)], side.wins));
    }
    let cautions = [
        namesakes(board.players.iter().map(|player| (&player.name, &player.label))),
        providers_word(board.players.iter().map(|player| &player.answered_by)),
        board.players.iter().all(|player| player.rank_95[0] == 1).then(|| tr!("These games do not show that any player is stronger than another.")),
        board.players.iter().any(|player| !player.sides_told_apart).then(|| tr!("Of a player that sat in every game, results cannot show on which side it is stronger.")),
        has_pools.then(|| tr!("No game joins one pool to another, so compare ratings only within a pool.")),
    ];
    let cautions = Vec::from_iter(cautions.into_iter().flatten()).join(" ");
    let sides =
        [text(tr!("Rating"))].into_iter().chain(board.sides.iter().map(|side| name(&side.side)));
    let by_side = |player: &Teammate| {
        let sides = player
            .sides
            .iter()
            .map(|side| (rated(side.rating, side.rating_95), side.games, side.wins));
        let overall =
            (rated(Some(player.rating), Some(player.rating_95)), player.games, player.wins);
        let cell =
            |(rating, games, wins)| view! { {rating}<br />{won(Wins { games, wins })} }.into_any();
        [overall].into_iter().chain(sides).map(cell).collect()
    };
    let roles = board.sides.iter().flat_map(|side| &side.roles).map(|role| name(role));
    let by_role = |player: &Teammate| player.roles.iter().map(|&wins| text(won(wins))).collect();
    view! {
        <div class="ratings">
            <h3>{name(&board.title)} " " {has_pools.then(|| tr!("Pool {0}", board.pool))}</h3>
            <p class="guide">{guide} " " {cautions}</p>
            {table(tr!("Ratings and games won, by side"), sides.collect(), board, &by_side)}
            {table(tr!("Games won, by role"), roles.collect(), board, &by_role)}
        </div>
    }
    .into_any()
}

fn table(
    title: String,
    heads: Vec<AnyView>,
    board: &Board,
    cells: &dyn Fn(&Teammate) -> Vec<AnyView>,
) -> AnyView {
    let row = |player: &Teammate| {
        let cells = cells(player).into_iter().map(|cell| view! { <td>{cell}</td> });
        view! { <tr><th scope="row">{name(&player.label)} " " {kind(player.kind)}{answered_by(&player.label, player.answered_by.as_deref())}</th>{cells.collect_view()}</tr> }
    };
    let heads = heads.into_iter().map(|head| view! { <th scope="col">{head}</th> });
    let caption = title.clone();
    view! {
        <div class="wide" tabindex="0" role="group" aria-label=title>
            <table>
                <caption>{caption}</caption>
                <thead><tr><th scope="col">{tr!("Player")}</th>{heads.collect_view()}</tr></thead>
                <tbody>{board.players.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
