//! Ratings from duels, for a terminal.

use std::io::{self, Write};

use gyoji_core::{count, inert};
use gyoji_research::{
    Rating,
    duels::{DECISIVE_GAMES, Duellist, Pair, Ratings, Record, TrueSkill},
};

use super::notes;
use crate::commands::collection::NAMESAKES;

pub fn print(out: &mut impl Write, title: &str, ratings: &Ratings) -> io::Result<()> {
    writeln!(out, "Ratings from {} of {title}", count(ratings.games, "game"))?;
    let pools = Vec::from_iter(ratings.players.chunk_by(|a, b| a.elo.pool == b.elo.pool));
    for pool in &pools {
        if pools.len() > 1 {
            write!(out, "\nPool {}, which no game joins to another", pool[0].elo.pool)?;
        }
        writeln!(
            out,
            "\n  Elo  95% interval    TrueSkill  games   wins  draws  missed ticks  player"
        )?;
        for Duellist { elo, draws, trueskill: TrueSkill { mu, sigma } } in *pool {
            let Rating { who, rating, rating_95: [low, high], games, wins, fallbacks, .. } = elo;
            let (interval, skill, name) =
                (format!("{low}–{high}"), format!("{mu:.1} ± {sigma:.1}"), inert(&who.label));
            writeln!(
                out,
                "{rating:>5}  {interval:>12}  {skill:>11}  {games:>5}  {wins:>5}  {draws:>5}  {fallbacks:>12}  {name}"
            )?;
        }
    }
    writeln!(out, "\n  won  drawn   lost  95% interval  verdict    pair")?;
    for Pair {
        labels,
        record: Record { wins: [won, lost], draws, share_95: [low, high], decided },
        ..
    } in &ratings.pairs
    {
        let (interval, [one, two]) =
            (format!("{low}–{high}%"), labels.each_ref().map(|label| inert(label)));
        let (verdict, verb) =
            if *decided { ("decided", "beats") } else { ("undecided", "against") };
        writeln!(
            out,
            "{won:>5}  {draws:>5}  {lost:>5}  {interval:>12}  {verdict:<9}  {one} {verb} {two}"
        )?;
    }
    writeln!(
        out,
        "\nA pair is decided once it has {DECISIVE_GAMES} games, and its interval leaves out 50%."
    )?;
    writeln!(
        out,
        "TrueSkill has one standard deviation, and takes the games in the order of their seeds' hashes."
    )?;
    if ratings.players.iter().any(|player| player.elo.who.label != player.elo.who.name) {
        writeln!(out, "{NAMESAKES}")?;
    }
    if ratings.friendly > 0 {
        writeln!(
            out,
            "In {} the host could have looked.",
            count(ratings.friendly, "friendly game")
        )?;
    }
    let players = ratings.players.iter().map(|it| &it.elo);
    notes::print(out, players.map(|it| &it.who))
}
