//! Ratings from finishing orders, for a terminal.

use std::io::{self, Write};

use gyoji_core::{Kind, count, inert};
use gyoji_research::{Rating, Ratings};

use super::notes;
use crate::commands::collection::NAMESAKES;

pub fn print(out: &mut impl Write, ratings: &Ratings) -> io::Result<()> {
    writeln!(
        out,
        "Ratings from the finishing order of {}",
        count(ratings.games, "qualified game")
    )?;
    let pools = Vec::from_iter(ratings.players.chunk_by(|a, b| a.pool == b.pool));
    for pool in &pools {
        match (pools.len() > 1, pool[0].view.as_deref()) {
            (true, Some(view)) => write!(out, "\nPool {}, with the {view} view", pool[0].pool)?,
            (true, None) => write!(out, "\nPool {}", pool[0].pool)?,
            (false, Some(view)) => write!(out, "\nWith the {view} view")?,
            (false, None) => {}
        }
        // The name comes last, since its width in a terminal is anyone's guess.
        writeln!(out, "\nrating  95% interval  games   wins  fallbacks  kind   player")?;
        for Rating { who, rating, rating_95: [low, high], games, wins, fallbacks, .. } in *pool {
            let (interval, kind, name) =
                (format!("{low}–{high}"), who.kind.name(), inert(&who.label));
            writeln!(
                out,
                "{rating:>6}  {interval:>12}  {games:>5}  {wins:>5}  {fallbacks:>9}  {kind:<5}  {name}"
            )?;
        }
    }
    writeln!(
        out,
        "\nThe average is 1500. A lead of 100 means finishing ahead about 64 times in 100."
    )?;
    if pools.len() > 1 {
        writeln!(out, "No game joins one pool to another, so compare ratings only within a pool.")?;
    }
    if ratings.players.iter().any(|player| player.who.label != player.who.name) {
        writeln!(out, "{NAMESAKES}")?;
    }
    if ratings.transcripts.len() > 1 {
        let versions = Vec::from_iter(ratings.transcripts.iter().cloned()).join(", ");
        writeln!(out, "The games' prompts are of more than one version: {versions}.")?;
    }
    if ratings.inherited > 0 {
        let games = count(ratings.inherited, "game");
        writeln!(
            out,
            "In {games} the board was carried over, so the intervals may be too narrow."
        )?;
    }
    if ratings.players.iter().any(|player| player.who.kind == Kind::Bot) {
        writeln!(out, "Built-in bots are scripts, not language models.")?;
    }
    let players = ratings.players.iter();
    notes::print(out, players.map(|it| &it.who))
}
