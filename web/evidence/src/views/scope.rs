//! What the evidence rests on, and what was left out of it.

use gyoji_core::{Kind, inert};
use gyoji_evidence::LeftOut;
use gyoji_web_kit::{
    Fold, Name, phrase, tr,
    words::{render, render_problem},
};
use leptos::prelude::*;

use super::case::Case;
use crate::dossier::{LogStanding, Outline};

/// So many characters of a digest tell one plan from another.
const DIGEST_SHOWN: usize = 12;

#[component]
pub fn Scope(case: Case) -> impl IntoView {
    let count = case.outline().logs.iter().filter_map(remark).count();
    let title = tr!("{0 log} left out, or following a gap", count);
    let remarks =
        (count > 0).then(|| view! { <Fold class="unpictured" title><Remarks case /></Fold> });
    let sentences =
        sentences(&case.outline()).into_iter().map(|words| view! { <span>{words}" "</span> });
    view! { <div class="scope"><p class="note">{sentences.collect_view()}</p>{remarks}</div> }
}

fn sentences(outline: &Outline) -> Vec<String> {
    let sheets: u32 = outline.players.iter().map(|player| player.sheets).sum();
    let fallbacks: u32 = outline.players.iter().map(|player| player.fallbacks.total()).sum();
    let (games, left_out) = (outline.games.len(), outline.logs.len() - outline.games.len());
    let bots = match outline.players.iter().filter(|player| player.kind == Kind::Bot).count() {
        0 => None,
        all if all == outline.players.len() => {
            Some(tr!("All the players are bots, so none of this is a finding about models."))
        }
        bots => Some(tr!(
            "Bots among the players: {0}. Their scores are no finding about models.",
            bots
        )),
    };
    let sentences = [
        Some(tr!(
            "From {0} of the players' own sheets, in {1 verified, qualified game}.",
            sheets,
            games
        )),
        outline.plan.as_ref().map(|plan| tr!("Checked against plan {0}…", &plan[..DIGEST_SHOWN])),
        (left_out > 0).then(|| tr!("Left out: {0 log}.", left_out)),
        (fallbacks > 0).then(|| tr!("Left out: {0 sheet} that the fallback played.", fallbacks)),
        bots,
    ];
    sentences.into_iter().flatten().collect()
}

#[component]
pub fn NothingCounts(case: Case) -> impl IntoView {
    let why = match &case.outline().logs[..] {
        [] => ().into_any(),
        [only] => view! { <p class="note">{remark(only)}</p> }.into_any(),
        _ => view! { <Remarks case /> }.into_any(),
    };
    view! {
        <div class="scope">
            <p class="statement">
                {tr!("There is no evidence to show: only a verified game that qualifies counts.")}
            </p>
            {why}
        </div>
    }
}

#[component]
fn Remarks(case: Case) -> impl IntoView {
    let line = |log: &LogStanding| {
        let (file, remark) = (view! { <Name name=log.file.clone() /> }, remark(log)?);
        Some(view! { <li>{phrase!("{a}: {0}", [file], remark)}</li> })
    };
    let lines = Vec::from_iter(case.outline().logs.iter().filter_map(line));
    view! { <ul class="remarks" tabindex="0">{lines}</ul> }
}

fn remark(log: &LogStanding) -> Option<String> {
    Some(match log.left_out {
        Some(LeftOut::Copy) => tr!("It is a copy of another log, which counts once."),
        Some(LeftOut::Conflict) => {
            tr!("Another log gives a different account of this game, so neither counts.")
        }
        Some(LeftOut::Changed) => tr!("A player was changed in the middle of the game."),
        Some(LeftOut::Rerouted) => {
            tr!("More than one model answered for a player, by its provider's word.")
        }
        Some(LeftOut::Unqualified) => {
            tr!("The players gave too few sheets for the game to qualify.")
        }
        Some(LeftOut::Unverified) => {
            let problem =
                log.problem.as_ref().map(|it| inert(&render_problem(&it.message, &it.data)));
            tr!("It is {0}. {1}", render(&log.status.word()), problem.unwrap_or_default())
        }
        None if log.gap => {
            tr!("It counts, but follows a game that is not here, so its start is taken on trust.")
        }
        None => return None,
    })
}
