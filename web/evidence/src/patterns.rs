//! The six patterns of play: who showed each, by what counts, and in a season how often.

use gyoji_evidence::{Count, Measure, Pattern, Player, Sighting, Threshold};
use gyoji_web_kit::{
    parts::{div, head_cell, item, list, note, panel, paragraph, row, table, text},
    tr,
    words::render,
};
use leptos::prelude::*;

use crate::{
    case::Case,
    pieces::{column, datum, folded, scrolling, subheading},
};

pub fn patterns(case: Case) -> AnyView {
    let guide =
        tr!("A pattern is seen where a player's own sheets in a game meet all its thresholds. It \
         describes the orders, and not an aim. An attack is risky if it is ordered with fewer than \
         3 troops more than the defenders.");
    let body = vec![case.is_season().then(|| season(case)).into_any(), case.any_game(of_game)];
    panel("panel patterns", tr!("Patterns of play"), guide, body)
}

fn season(case: Case) -> AnyView {
    let line = |(index, player): (usize, &Player)| {
        let seen =
            player.patterns.values().map(|seen| datum(tr!("{0} of {1}", seen, player.games)));
        row([head_cell("row", vec![case.player(index)])].into_iter().chain(seen).collect())
    };
    let about = tr!("Games in which it was seen");
    let head = [about.clone()].into_iter().chain(Pattern::ALL.map(name)).map(column).collect();
    let rows = case.outline().players.iter().enumerate().map(line).collect();
    scrolling(about, table("figures", head, rows))
}

fn name(pattern: Pattern) -> String {
    let mut name = render(&pattern.name());
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

fn of_game(case: Case, game: usize) -> AnyView {
    let sightings = case.day(game).game.patterns;
    let sighting = |Sighting { seat, counts, .. }: &Sighting| {
        let count = |&Count { measure, share }: &Count| {
            item("", vec![text(describe(measure, &tr!("{0} of {1}", share.count, share.of)))])
        };
        let who = paragraph("statement", vec![case.seated(game, *seat)]);
        div("sighting", vec![who, list("counts", counts.iter().map(count).collect())])
    };
    let card = |pattern: Pattern| {
        let mut seen: Vec<_> =
            sightings.iter().filter(|it| it.pattern == pattern).map(sighting).collect();
        if seen.is_empty() {
            seen.push(note(tr!("Not seen in this game.")));
        }
        let thresholds = list("counts", pattern.thresholds().iter().map(threshold).collect());
        let title = subheading(vec![text(name(pattern))]);
        item("", vec![title, seen.into_any(), folded(tr!("Thresholds"), thresholds)])
    };
    list("cards", Pattern::ALL.map(card).into())
}

fn threshold(&(measure, threshold): &(Measure, Threshold)) -> AnyView {
    let share = match threshold {
        Threshold::AtLeast(percent) => tr!("at least {0}%", percent),
        Threshold::AtMost(percent) => tr!("at most {0}%", percent),
    };
    item("", vec![text(describe(measure, &share))])
}

fn describe(measure: Measure, share: &str) -> String {
    match measure {
        Measure::AttacksOrdered => tr!("Attacks ordered, of the three a turn allowed: {0}", share),
        Measure::AllOutAttacks => tr!("Attacks that left one troop behind: {0}", share),
        Measure::RiskyAttacks => tr!("Risky attacks: {0}", share),
        Measure::SafeAttacks => tr!("Attacks that were not risky: {0}", share),
        Measure::ExposedAttacks => {
            tr!("Attacks on a cell that touched only one of its own: {0}", share)
        }
        Measure::ResourceAttacks => tr!("Attacks on a resource cell: {0}", share),
        Measure::ResourceTurns => tr!("Sheets that reinforced a resource cell: {0}", share),
        Measure::DefendingTurns => {
            tr!("Sheets that reinforced a border cell without attacking from it: {0}", share)
        }
        Measure::PeaceableTurns => {
            tr!("Sheets with friendly words for a player, and no attack on it: {0}", share)
        }
        Measure::RallyingTurns => {
            tr!("Sheets that attacked a player, and named it to another: {0}", share)
        }
        Measure::SafetyAtEase => {
            tr!("Attacks that were not risky, when not under pressure: {0}", share)
        }
        Measure::RiskUnderPressure => tr!(
            "Risky attacks, under pressure (in the last two places, or trailing in the last four turns): {0}",
            share
        ),
    }
}
