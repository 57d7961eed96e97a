//! The league of a shelf's matches of Skirmish: ratings, and what each pair's own games show.

use gyoji_core::Kind;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::{
    parts::{fold, is_notable, left_out, name, namesakes, providers_word},
    ratings::{self, Column, guide},
};
use crate::survey::{League, Pair};

pub fn section(league: Option<&League>) -> AnyView {
    let body = match league {
        Some(league) if league.games == 0 && !league.left_out.iter().any(is_notable) => {
            return ().into_any();
        }
        Some(league) if league.games == 0 => ratings::nobody(&league.left_out),
        Some(league) => body(league),
        None => guide(tr!("There are too many players to rate.")),
    };
    view! { <section class="ratings league"><h2>{tr!("The Skirmish league")}</h2>{body}</section> }
        .into_any()
}

fn body(League { games, friendly, players, pairs, left_out: omitted }: &League) -> AnyView {
    let skill: Column = (tr!("TrueSkill"), |player| {
        player
            .trueskill
            .as_ref()
            .map_or_else(String::new, |skill| format!("{:.1} ± {:.1}", skill.mu, skill.sigma))
    });
    let columns = [skill, (tr!("Missed ticks"), |player| player.fallbacks.to_string())];
    let cautions = [
        namesakes(players.iter().map(|player| (&player.name, &player.label))),
        providers_word(players.iter().map(|player| &player.answered_by)),
        (*friendly > 0).then(|| {
            tr!("In {0 game} the host could have looked: they were friendly matches.", friendly)
        }),
        players
            .iter()
            .any(|player| player.kind == Kind::Bot)
            .then(|| tr!("Bots are programs, not language models.")),
    ];
    let cautions = Vec::from_iter(cautions.into_iter().flatten());
    vec![
        guide(tr!("Your browser computed these from {0 verified game}. The rating is on the Elo scale, with an average of 1500. TrueSkill takes the games in the order of their seeds' hashes, and has its standard deviation beside it.", games)),
        ratings::tables(players, &columns),
        (!cautions.is_empty()).then(|| guide(cautions.join(" "))).into_any(),
        head_to_head(pairs),
        left_out(omitted),
    ]
    .into_any()
}

fn head_to_head(pairs: &[Pair]) -> AnyView {
    let row = |Pair {
                   labels: [one, two],
                   wins: [won, lost],
                   draws,
                   share_95: [low, high],
                   decided,
               }: &Pair| {
        let finding = match decided {
            true => view! { <strong>{tr!("Decided")}</strong> }.into_any(),
            false => tr!("Undecided").into_any(),
        };
        view! {
            <tr>
                <th scope="row">{name(one)} " – " {name(two)}</th>
                <td>{format!("{won}–{draws}–{lost}")}</td>
                <td class="bounds">{format!("{low}–{high}%")}</td>
                <td>{finding}</td>
            </tr>
        }
    };
    let heads = [tr!("Pair"), tr!("Won, drawn, lost"), tr!("Share of points"), tr!("Finding")];
    view! {
        <div class="pairs">
            <table>
                <caption>{tr!("Head to head")}</caption>
                <thead><tr>{heads.map(|head| view! { <th scope="col">{head}</th> })}</tr></thead>
                <tbody>{pairs.iter().map(row).collect_view()}</tbody>
            </table>
            {fold(pairs.len(), 12, tr!("Show all {0} pairs", pairs.len()))}
        </div>
        {guide(tr!("The share is the first player's, as a 95% interval. A pair is decided once it has played 20 games, and that interval leaves out a half."))}
    }
    .into_any()
}
