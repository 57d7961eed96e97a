//! What the evidence rests on, and what was left out of it.

use gyoji_core::{Kind, inert};
use gyoji_evidence::LeftOut;
use gyoji_web_kit::{
    parts::{div, item, label, list, note, paragraph, quoted, text},
    phrase, tr,
    words::{render, render_problem},
};
use leptos::prelude::*;

use crate::{
    case::Case,
    dossier::Entry,
    pieces::{folded, scrolling},
};

pub fn scope(case: Case) -> AnyView {
    let outline = case.outline();
    let sheets: u32 = outline.players.iter().map(|player| player.sheets).sum();
    let fallbacks: u32 = outline.players.iter().map(|player| player.fallbacks.total()).sum();
    let games = outline.games.len();
    let mut words = vec![tr!(
        "From {0} of the players' own sheets, in {1 verified, qualified game}.",
        sheets,
        games
    )];
    words.extend(
        (fallbacks > 0).then(|| tr!("Left out: {0 sheet} that the fallback played.", fallbacks)),
    );
    let bots = outline.players.iter().filter(|player| player.kind == Kind::Bot).count();
    if bots == outline.players.len() {
        words.push(tr!("All the players are bots, so none of this is a finding about models."));
    } else if bots > 0 {
        words.push(tr!(
            "Bots among the players: {0}. Their scores are no finding about models.",
            bots
        ));
    }
    let remarks = remarks(case);
    let summary = tr!("{0 log} left out, or following a gap", remarks.len());
    let remarks = (!remarks.is_empty())
        .then(|| folded(summary.clone(), scrolling(summary, list("remarks", remarks))));
    let sentences = words.into_iter().map(|sentence| label("", sentence)).collect();
    div("scope", vec![paragraph("standfirst", sentences), remarks.into_any()])
}

pub fn nothing_counts(case: Case) -> AnyView {
    let statement =
        tr!("There is no evidence to show: only a verified game that qualifies counts.");
    let why = match &case.outline().logs[..] {
        [only] => note(remark(only).unwrap_or_default()),
        _ => list("remarks", remarks(case)),
    };
    div("scope", vec![paragraph("statement", vec![text(statement)]), why])
}

fn remarks(case: Case) -> Vec<AnyView> {
    let line = |log: &Entry| Some(item("", phrase!("{a}: {0}", [quoted(&log.file)], remark(log)?)));
    case.outline().logs.iter().filter_map(line).collect()
}

fn remark(log: &Entry) -> Option<String> {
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
