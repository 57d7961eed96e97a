//! The top of the replay. A script chooses its own title, so that is always quoted, under its hash.

use gyoji_core::{Status, Verdict, inert};
use gyoji_web_kit::{
    Name, Phrases, Quoted, phrase,
    replay::{Headline, cast, problem, trouble},
    tr,
};
use leptos::prelude::*;

use super::reader::Reader;
use crate::report::Outline;

#[component]
pub fn GameHeadline() -> impl IntoView {
    let reader = Reader::get();
    let about = untrack(|| {
        let hash = format!("{:.8}", reader.story.read().outline.hash);
        format!("{} · {}", tr!("Script game {0}", hash), cast(&reader.host.verdict().seats))
    });
    let title = move || title(&reader.host.verdict(), &reader.story.read().outline);
    let deck =
        move || deck(&reader.host.verdict(), &reader.story.read().outline, reader.host.is_live());
    view! { <Headline about title=title.into_any() deck=deck.into_any() /> }
}

fn has_run_out(verdict: &Verdict) -> bool {
    verdict.problem.as_ref().is_some_and(|problem| problem.data.has_code("script.past_limit"))
}

fn title(verdict: &Verdict, outline: &Outline) -> Vec<AnyView> {
    let game = view! { <bdi>{inert(&outline.title)}</bdi> };
    let Some(ending) = &outline.ending else {
        let words = match verdict.status {
            Status::Incomplete => return phrase!("“{a}”, after {0 turn}", [game], outline.turns),
            _ if has_run_out(verdict) => tr!("This log's script ran past a limit"),
            _ => trouble(verdict),
        };
        return vec![view! { <Phrases words /> }.into_any()];
    };
    let best = ending.scores.iter().max();
    let firsts = verdict.seats.iter().zip(&ending.scores).filter(|&(_, score)| Some(score) == best);
    match &Vec::from_iter(firsts)[..] {
        [(player, score)] if verdict.seats.len() == 1 => {
            phrase!("{a} scores {0} at “{b}”", [view! { <Name name=&player.name /> }, game], score)
        }
        [(player, _)] => phrase!("{a} wins at “{b}”", [view! { <Name name=&player.name /> }, game]),
        firsts => phrase!("{0 player} tie at “{a}”", [game], firsts.len()),
    }
}

fn deck(verdict: &Verdict, outline: &Outline, is_live: bool) -> AnyView {
    let words = match (verdict.status, outline.ending.as_ref().and_then(|it| it.summary.clone())) {
        (Status::Verified, Some(words)) => {
            return phrase!("The script says: “{a}”", [view! { <Quoted words /> }]).into_any();
        }
        (Status::Verified, None) => tr!("The game took {0 turn}.", outline.turns),
        (Status::Incomplete, _) => problem(verdict, is_live),
        _ => {
            problem(verdict, false)
                + " "
                + &tr!("The replay below shows the part that holds, and names no winner.")
        }
    };
    view! { <Quoted words /> }.into_any()
}
