//! Ratings by side and by role, for a terminal. A name comes last on its line, since its width in a terminal
//! is anyone's guess.

use std::io::{self, Write};

use gyoji_core::{Kind, count, inert};
use gyoji_research::teams::{BoardRatings, Rating, Record, Wins};

use super::notes;
use crate::commands::collection::NAMESAKES;

const RATING: &str = "rating  95% interval";
const RECORD: &str = "games   wins   95% won  survived  on target  fallbacks  kind   player";

const LEGEND: &str = "\
The average is 1500. A player 100 ahead, in the seat of an average one, makes an even game 64 to 36.
places: the best and worst that each may hold, with 95% confidence for all at once.
on target: the share of its own open ballots that named someone of another side.";

pub fn print(out: &mut impl Write, boards: &[BoardRatings]) -> io::Result<()> {
    for board in boards {
        let has_pools = boards.iter().any(|other| other.board == board.board && other.pool > 1);
        let pool = if has_pools { format!(", pool {}", board.pool) } else { String::new() };
        let (title, games) = (inert(&board.title), count(board.games, "qualified game"));
        writeln!(out, "“{title}” (board {:.8}{pool}): {games} at a table", board.board)?;
        print_overall(out, board)?;
        print_sides(out, board)?;
        print_roles(out, board)?;
        writeln!(out)?;
    }
    writeln!(out, "{LEGEND}")?;
    if boards.len() > 1 {
        writeln!(out, "Each board and pool is rated apart, so compare ratings only within one.")?;
    }
    if boards
        .iter()
        .flat_map(|board| &board.players)
        .any(|player| player.who.label != player.who.name)
    {
        writeln!(out, "{NAMESAKES}")?;
    }
    if boards.iter().flat_map(|board| &board.players).any(|player| player.who.kind == Kind::Bot) {
        writeln!(out, "Built-in bots are scripts, not language models.")?;
    }
    let players = boards.iter().flat_map(|board| &board.players);
    notes::print(out, players.map(|it| &it.who))
}

fn print_overall(out: &mut impl Write, board: &BoardRatings) -> io::Result<()> {
    writeln!(out, "\nOverall\n{RATING}  places  {RECORD}")?;
    for player in &board.players {
        let (rating, places) =
            (rating(Some((player.rating, player.rating_95))), span(player.rank_95));
        writeln!(out, "{rating}  {places:>6}  {}", record(&player.record, player))?;
    }
    if !board.tells_players_apart() {
        writeln!(out, "These games cannot tell any two players apart: the order may be chance.")?;
    }
    Ok(())
}

fn print_sides(out: &mut impl Write, board: &BoardRatings) -> io::Result<()> {
    for (at, side) in board.sides.iter().enumerate() {
        let Wins { games, wins, wins_95 } = side.wins;
        let (name, interval) = (inert(&side.side), span(wins_95));
        writeln!(out, "\nSide {name}: won {wins} of {games} ({interval}%)\n{RATING}  {RECORD}")?;
        for player in &board.players {
            let own = &player.sides[at];
            let rating = rating(own.rating.zip(own.rating_95));
            writeln!(out, "{rating}  {}", record(&own.record, player))?;
        }
    }
    let blurred = board.players.iter().filter(|player| !player.sides_told_apart);
    let blurred = Vec::from_iter(blurred.map(|player| inert(&player.who.label)));
    if !blurred.is_empty() {
        let is_everyone = blurred.len() == board.players.len();
        writeln!(
            out,
            "{} sat in every game, so wins cannot show on which side a player is stronger:\n\
             to be on one is to be missing from the other. That takes more players than seats.",
            if is_everyone { "Everyone".into() } else { blurred.join(", ") }
        )?;
    }
    Ok(())
}

fn print_roles(out: &mut impl Write, board: &BoardRatings) -> io::Result<()> {
    let roles = board.sides.iter().flat_map(|side| side.roles.iter().map(move |role| (role, side)));
    // A role that is a side by itself has had its table.
    for (at, (role, _)) in roles.enumerate().filter(|(_, (_, side))| side.roles.len() > 1) {
        writeln!(out, "\nRole {}\n{RECORD}", inert(role))?;
        for player in &board.players {
            writeln!(out, "{}", record(&player.roles[at].record, player))?;
        }
    }
    Ok(())
}

fn span<T: PartialEq + std::fmt::Display>([low, high]: [T; 2]) -> String {
    if low == high { low.to_string() } else { format!("{low}–{high}") }
}

fn rating(rating: Option<(i32, [i32; 2])>) -> String {
    let (points, interval) = rating.map_or(("-".into(), "-".into()), |(points, interval)| {
        (points.to_string(), span(interval))
    });
    format!("{points:>6}  {interval:>12}")
}

fn record(record: &Record, player: &Rating) -> String {
    let &Record { wins: Wins { games, wins, wins_95 }, survived, ballots, fallbacks, .. } = record;
    let on_target = (100 * record.ballots_at_opponents + ballots / 2).checked_div(ballots);
    let on_target = on_target.map_or("-".into(), |share| format!("{share}%"));
    let (won, kind, name) = (span(wins_95) + "%", player.who.kind.name(), inert(&player.who.label));
    format!(
        "{games:>5}  {wins:>5}  {won:>8}  {survived:>8}  {on_target:>9}  {fallbacks:>9}  {kind:<5}  {name}"
    )
}
