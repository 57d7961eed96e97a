//! How far the figures can be relied on.

use gyoji_evidence::{Fallbacks, Player};
use gyoji_web_kit::{Panel, tr, words::render};
use leptos::prelude::*;

use super::{
    case::Case,
    table::{PlayerRow, PlayerTable},
};

#[component]
pub fn Method(case: Case) -> impl IntoView {
    let guide = tr!(
        "When a player gave no legal sheet, the fallback played. That is missing data, and never counts as its behaviour."
    );
    let intervals =
        tr!("One game's interval treats its turns as independent, which they are not, so it is \
         too narrow to say how a player behaves in general. With several games, it widens \
         to cover how much they differ. Among so many scores, some stand out by chance.");
    let tone = tr!(
        "Fixed rules read each English or Japanese clause for who acts toward whom, from Gyoji's own \
         model-labelled lexicon. Words about third players, the past or others' speech are set aside, and a \
         declaration outweighs any courtesy. They miss irony and unusual wording. A message in which nothing \
         counts has no signal, and is not scored as neutral."
    );
    let limits =
        tr!("A declared attitude is what a player wrote, and no more. Nothing here shows a \
         motive, a feeling or a belief. Players are named by the referee, and a log does \
         not prove who wrote a sheet.");
    view! {
        <div class="method">
            <Panel title=tr!("Limits of the data") guide>
                <Coverage case />
                <div class="cards">
                    <div><h4>{tr!("Intervals")}</h4><p>{intervals}</p></div>
                    <div><h4>{tr!("Tone")}</h4><p>{tone}</p></div>
                    <div><h4>{tr!("What is not shown")}</h4><p>{limits}</p></div>
                </div>
            </Panel>
        </div>
    }
}

#[component]
fn Coverage(case: Case) -> impl IntoView {
    let row = move |(index, player): (usize, &Player)| {
        let Fallbacks { missing, unavailable, invalid } = player.fallbacks;
        let counts = [player.games, player.sheets, missing, unavailable, invalid]
            .map(|count| count.to_string());
        let figures = [render(&player.kind.word())].into_iter().chain(counts).collect();
        view! { <PlayerRow player=case.player(index) figures /> }
    };
    let head = vec![
        tr!("Player"),
        tr!("Kind"),
        tr!("Games"),
        tr!("Own sheets"),
        tr!("No answer in time"),
        tr!("Could not be reached"),
        tr!("Sheet rejected"),
    ];
    let rows = case.outline().players.iter().enumerate().map(row).collect_view();
    view! { <PlayerTable about=tr!("Own sheets") head>{rows}</PlayerTable> }
}
