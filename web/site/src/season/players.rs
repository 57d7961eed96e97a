//! Each player's record over a season's games that count.

use std::{cmp::Reverse, collections::BTreeMap};

use gyoji_web_kit::{phrase, tr};
use leptos::prelude::*;

use super::{
    SEATS,
    chain::Game,
    parts::{chip, fold, name, text},
};

#[derive(Default)]
struct Record {
    games: u32,
    wins: u32,
    eliminations: u32,
}

/// Most wins first.
fn records<'a>(run: &[Game<'a>]) -> Vec<(&'a str, Record)> {
    let mut records = BTreeMap::<_, Record>::new();
    for &game in run {
        let Some(outcome) = game.recorded() else { continue };
        for (seat, player) in (0..SEATS).filter_map(|seat| Some((seat, game.player(seat)?))) {
            let record = records.entry(player).or_default();
            record.games += 1;
            record.wins += u32::from(outcome.winner == Some(seat));
            record.eliminations += u32::from(outcome.eliminated == Some(seat));
        }
    }
    let mut records: Vec<_> = records.into_iter().collect();
    records.sort_by_key(|(_, own)| (Reverse(own.wins), own.eliminations, Reverse(own.games)));
    records
}

fn counted(run: &[Game]) -> u32 {
    run.iter().filter(|game| game.recorded().is_some()).count() as u32
}

/// Who leads, if any game counts.
pub fn headline(run: &[Game]) -> Option<AnyView> {
    let records = records(run);
    let (leader, Record { wins, .. }) = *records.first()?;
    let leaders = records.iter().filter(|(_, own)| own.wins == wins).count();
    let parts = match leaders {
        1 if run.len() == 1 => phrase!("{a} wins the only game so far", [name(leader)]),
        1 => phrase!(
            "{a} leads, with {0 win} in {1 counted game}",
            [name(leader)],
            wins,
            counted(run)
        ),
        2 => {
            phrase!("{a} and {b} lead, with {0 win} each", [name(leader), name(records[1].0)], wins)
        }
        _ => vec![text(tr!("{0} players share the lead, with {1 win} each", leaders, wins))],
    };
    Some(parts.into_any())
}

pub fn table(run: &[Game]) -> AnyView {
    let records = records(run);
    let Some(most) = records.first().map(|(_, own)| own.wins) else { return ().into_any() };
    let latest = run.iter().rfind(|game| game.is_sound());
    let row = |(player, own): &(&str, Record)| {
        let seat = latest.and_then(|game| {
            let eliminated = game.counted().and_then(|outcome| outcome.eliminated);
            (0..SEATS).find(|&seat| game.player(seat) == Some(player) && eliminated != Some(seat))
        });
        view! {
            <tr>
                <th scope="row"><span class="named">{seat.map(chip)}{name(player)}</span></th>
                <td>{own.games.to_string()}</td>
                <td class="wins"><span style=("--share", format!("{}%", own.wins * 100 / most))>{own.wins.to_string()}</span></td>
                <td>{own.eliminations.to_string()}</td>
            </tr>
        }
    };
    let guide = tr!(
        "Only games that are verified and qualify count: {0} of {1}. A seat marks those who are still in.",
        counted(run),
        run.len()
    );
    view! {
        <section class="players">
            <h2>{tr!("The players")}</h2>
            <p class="guide">{guide}</p>
            <table>
                <thead><tr><th scope="col">{tr!("Player")}</th><th scope="col">{tr!("Games")}</th><th scope="col" class="wins">{tr!("Wins")}</th><th scope="col">{tr!("Eliminated")}</th></tr></thead>
                <tbody>{records.iter().map(row).collect_view()}</tbody>
            </table>
            {fold(records.len(), 12, tr!("Show all {0} players", records.len()))}
        </section>
    }
    .into_any()
}
