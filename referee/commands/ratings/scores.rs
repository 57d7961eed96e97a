//! Ratings from the scores of scripts' games, for a terminal.

use std::io::{self, Write};

use gyoji_core::{Kind, count, excerpt, inert};
use gyoji_research::scores::{Rating, Ratings, figure};

use super::notes;
use crate::commands::collection::NAMESAKES;

const HEADS: [&str; 7] =
    ["rating", "95% interval", "mean score", "95% interval", "games", "wins", "fallbacks"];

pub fn print(out: &mut impl Write, scripts: &[Ratings]) -> io::Result<()> {
    for (at, ratings) in scripts.iter().enumerate() {
        out.write_all(if at == 0 { b"" } else { b"\n" })?;
        print_one(out, ratings)?;
    }
    let players = || scripts.iter().flat_map(|ratings| &ratings.players);
    writeln!(out, "\nA mean score is for one game, against the players that were met.")?;
    if players().any(|player| player.rating.is_some()) {
        writeln!(
            out,
            "The average rating is 1500. A lead of 100 means outscoring the other about 64 times in 100."
        )?;
    }
    if players().any(|player| player.who.label != player.who.name) {
        writeln!(out, "{NAMESAKES}")?;
    }
    if players().any(|player| player.who.kind == Kind::Bot) {
        writeln!(out, "Bots are programs, not language models.")?;
    }
    notes::print(out, players().map(|it| &it.who))
}

fn print_one(out: &mut impl Write, ratings: &Ratings) -> io::Result<()> {
    let Ratings { conditions: of, games, comparisons, deals, repeats, players } = ratings;
    let options =
        (!of.options.is_empty()).then(|| format!(" and {}", excerpt(&of.options_in_words())));
    writeln!(
        out,
        "Ratings from {} of the script {:.8}, \"{}\", with {}{}",
        count(*games, "game"),
        of.hash,
        inert(&of.title),
        count(of.seats as u64, "seat"),
        options.unwrap_or_default()
    )?;
    let pools = Vec::from_iter(players.chunk_by(|one, next| one.pool == next.pool));
    for pool in &pools {
        if pools.len() > 1 {
            write!(out, "\nPool {}, which no game joins to another", pool[0].pool)?;
        }
        print_table(out, pool)?;
    }
    if *deals > 0 {
        let deals = count(*deals, "deal");
        writeln!(out, "Played from each seat, and ranked by total score: {deals}.")?;
    }
    if *repeats > 0 {
        writeln!(
            out,
            "Games that repeat another move for move: {repeats}. A seating that never gave another game counts once."
        )?;
    }
    if comparisons < games {
        writeln!(out, "So the intervals rest on {}.", count(*comparisons, "comparison"))?;
    }
    Ok(())
}

/// The name comes last, since its width in a terminal is anyone's guess.
fn print_table(out: &mut impl Write, players: &[Rating]) -> io::Result<()> {
    let cells = |player: &Rating| {
        let score_95 = player.score.mean_score_95.map(|ends| ends.map(figure).join(" to "));
        let cells = [
            player.rating.map(|rating| rating.to_string()),
            player.rating_95.map(|[low, high]| format!("{low}–{high}")),
            Some(figure(player.score.mean_score)),
            score_95,
            Some(player.games.to_string()),
            Some(player.wins.to_string()),
            Some(player.fallbacks.to_string()),
        ];
        let who = format!("{:<5}  {}", player.who.kind.name(), inert(&player.who.label));
        (cells.map(|cell| cell.unwrap_or("–".into())), who)
    };
    let heads = (HEADS.map(String::from), "kind   player".into());
    let rows = Vec::from_iter([heads].into_iter().chain(players.iter().map(cells)));
    let widths: [usize; HEADS.len()] = std::array::from_fn(|column| {
        rows.iter().map(|row| row.0[column].chars().count()).max().unwrap_or(0)
    });
    writeln!(out)?;
    for (cells, who) in &rows {
        for (cell, width) in cells.iter().zip(widths) {
            write!(out, "{cell:>width$}  ")?;
        }
        writeln!(out, "{who}")?;
    }
    Ok(())
}
