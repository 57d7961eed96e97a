//! A league's ratings, under a headline that is read from them.

use gyoji_core::Kind;
use gyoji_research::RatingMethod;
use gyoji_summary::page::{League, Pool, Rating};
use gyoji_web_kit::{Figure, FigureSource, Name, phrase, tr};
use leptos::prelude::*;

use super::{LeftOutLogs, pairs::HeadToHead, sides::SideTables, table::RatingTable};
use crate::{Drawer, words};

/// `source` is set once the figure may be saved and embedded. With `is_unfolded`, even a league
/// that tells how its games ended is shown at once.
#[component]
pub fn LeagueView(
    league: League,
    #[prop(optional_no_strip)] source: Option<FigureSource>,
    /// How much of their plans the games account for.
    #[prop(optional)]
    scope: String,
    #[prop(optional)] is_unfolded: bool,
) -> impl IntoView {
    let (title, guide, cautions) = (headline(&league), guide(&league), cautions(&league));
    let League { game, script, method, has_spoilers, pools, pairs, left_out, .. } = league;
    let game = script.as_ref().map(words::script).or(game);
    let kicker = game.map_or_else(|| tr!("Ratings"), |game| tr!("Ratings in {0}", game));
    let source = source.filter(|_| !pools.is_empty());
    let table = |pool: Pool| match method {
        RatingMethod::Teams => view! { <SideTables pool /> }.into_any(),
        _ => view! { <RatingTable pool method /> }.into_any(),
    };
    let tables = pools.into_iter().map(table).collect_view();
    let ratings = view! {
        <section class=if method == RatingMethod::Duel { "part ratings league" } else { "part ratings" }>
            <Figure kind="ratings" source>
                <p class="kicker">{kicker}</p>
                <h2>{title}</h2>
                <p class="guide">{guide}</p>
                {tables}
                {(!cautions.is_empty()).then(|| view! { <p class="guide">{cautions}</p> })}
                {(!scope.is_empty()).then(|| view! { <p class="guide">{scope}</p> })}
            </Figure>
            {(pairs.total > 0).then(|| view! { <HeadToHead pairs /> })}
            <LeftOutLogs logs=left_out />
        </section>
    };
    if !has_spoilers || is_unfolded {
        return ratings.into_any();
    }
    let guide = tr!(
        "From the games at a table that are verified and qualify. These tell how the games ended."
    );
    view! { <Drawer class="sides" title=tr!("Ratings by side and role") guide>{ratings}</Drawer> }
        .into_any()
}

/// Ratings of different pools cannot be compared, so only a league of one pool has a leader.
fn headline(league: &League) -> AnyView {
    let players = match &league.pools[..] {
        [] => return words::headline(tr!("Nobody is rated")),
        [pool] => &pool.players,
        pools => return words::headline(tr!("The players are in {0} pools", pools.len())),
    };
    if !players.iter().all(Rating::is_rated) {
        return words::headline(tr!("The mean scores of {0 game}", league.games));
    }
    let leaders =
        players.chunk_by(|one, next| one.rating == next.rating).next().unwrap_or_default();
    let name = |at: usize| view! { <Name name=leaders[at].label.clone() /> };
    match leaders.len() {
        1 => phrase!("{a} leads the ratings after {0 game}", [name(0)], league.games).into_any(),
        2 => phrase!("{a} and {b} share the lead after {0 game}", [name(0), name(1)], league.games)
            .into_any(),
        leaders => {
            words::headline(tr!("{0} players share the lead after {1 game}", leaders, league.games))
        }
    }
}

fn guide(league: &League) -> String {
    match league.method {
        _ if league.has_too_many_players => tr!("There are too many players to rate."),
        _ if league.games == 0 => tr!("No game counts, so nobody is rated."),
        RatingMethod::Order => tr!(
            "From the finishing order of {0 qualified game}. The average is 1500, and a player 100 ahead finishes above the other about 64 times in 100. Where two intervals overlap much, these games do not settle who is stronger.",
            league.games
        ),
        RatingMethod::Duel => tr!(
            "From {0 game}. The rating is on the Elo scale, with an average of 1500. TrueSkill takes the games in the order of their seeds' hashes, and has its standard deviation beside it.",
            league.games
        ),
        RatingMethod::Scores => {
            let is_alone = league.script.as_ref().is_some_and(|script| script.seats == 1);
            let method = match is_alone {
                true => tr!("A mean score is for one game."),
                false => tr!(
                    "The rating says who outscores whom, and its average is 1500. The mean score says by how much: it is for one game, against the players that were met."
                ),
            };
            let setting = league.script.as_ref().map(words::setting).unwrap_or_default();
            format!("{setting} {method}")
        }
        RatingMethod::Teams => tr!(
            "From {0 game}. Each rating has its 95% interval, and the average is 1500.",
            league.games
        ),
    }
}

fn cautions(league: &League) -> String {
    let players = || league.pools.iter().flat_map(|pool| &pool.players);
    let cautions = [
        league.pools.iter().any(|pool| pool.number.is_some()).then(|| {
            tr!("No game joins one pool to another, so compare ratings only within a pool.")
        }),
        players().any(|player| player.name != player.label).then(|| {
            tr!("Players that share a name are kept apart, and the brackets say what played under it.")
        }),
        players().any(|player| player.answered_by.is_some()).then(|| {
            tr!("Which model answered is its provider's word, in the games that record it. Nothing checks it.")
        }),
        (league.inherited > 0).then(|| {
            tr!(
                "In {0 game} the board was carried over, and with it any lead. The intervals take no account of that, and may be too narrow.",
                league.inherited
            )
        }),
        (league.deals > 0).then(|| {
            tr!("Played from each seat, and ranked by total score: {0 deal}.", league.deals)
        }),
        (league.repeats > 0).then(|| {
            tr!(
                "Games that repeat another move for move: {0}. A seating that never gave another game counts once.",
                league.repeats
            )
        }),
        (1..league.games).contains(&league.comparisons).then(|| {
            tr!("So the intervals rest on {0 comparison}.", league.comparisons)
        }),
        league.script.is_some().then(|| {
            tr!("The rules are those of the script in these logs, and not a game that is built into Gyoji.")
        }),
        (league.friendly > 0).then(|| {
            tr!("In {0 game} the host could have looked: they were friendly matches.", league.friendly)
        }),
        players().any(|player| player.has_several_seats).then(words::several_seats),
        players().any(|player| player.kind == Kind::Bot).then(|| tr!("Bots are programs, not language models.")),
    ];
    Vec::from_iter(cautions.into_iter().flatten()).join(" ")
}
