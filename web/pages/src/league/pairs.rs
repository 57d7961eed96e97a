//! What each pair's own games show.

use gyoji_summary::page::{Few, Pair};
use gyoji_web_kit::{Name, tr};
use leptos::prelude::*;

use crate::folded::{Folded, extra};

const SHOWN: usize = 12;

#[component]
pub fn HeadToHead(pairs: Few<Pair>) -> impl IntoView {
    let row = |(place, pair): (usize, Pair)| {
        let Pair { labels: [one, two], wins: [won, lost], draws, share: [low, high], is_decided } =
            pair;
        let finding = match is_decided {
            true => view! { <strong>{tr!("Decided")}</strong> }.into_any(),
            false => tr!("Undecided").into_any(),
        };
        view! {
            <tr class=extra(place, SHOWN)>
                <th scope="row"><Name name=one /> " – " <Name name=two /></th>
                <td>{format!("{won}–{draws}–{lost}")}</td>
                <td class="bounds">{format!("{low}–{high}%")}</td>
                <td>{finding}</td>
            </tr>
        }
    };
    let kept = pairs.first.len();
    let more = (kept > SHOWN).then(|| tr!("Show {0} more", kept - SHOWN));
    let rest = (pairs.total > kept)
        .then(|| tr!("And {0} more, which are not listed here.", pairs.total - kept));
    let heads = [tr!("Pair"), tr!("Won, drawn, lost"), tr!("Share of points"), tr!("Finding")];
    let heads = heads.into_iter().map(|head| view! { <th scope="col">{head}</th> }).collect_view();
    let rows = pairs.first.into_iter().enumerate().map(row).collect_view();
    let guide = tr!(
        "The share is the first player's, as a 95% interval. A pair is decided once it has played 20 games, and that interval does not include 50%."
    );
    view! {
        <div class="pairs">
            <Folded more>
                <table><caption>{tr!("Head to head")}</caption><thead><tr>{heads}</tr></thead><tbody>{rows}</tbody></table>
            </Folded>
            <p class="guide">{rest} " " {guide}</p>
        </div>
    }
}
