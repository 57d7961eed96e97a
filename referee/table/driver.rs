//! Asks the players, turn by turn. The engine decides whom to ask and what becomes of each reply.

use std::{cell::RefCell, time::Duration};

use anyhow::{Result, bail};
use futures_util::{StreamExt, stream::FuturesUnordered};
use gyoji_core::{Usage, count};
use gyoji_landwars::{Absence, Inputs, Seat, TURNS, transcript::Attempt};
use tokio::time::{Instant, sleep_until};

use super::{Money, Pace, Paused, Purse, Sitting, Terms, charter::Entry, sitting::Upshot};
use crate::{
    clock,
    players::{Player, Question, Silence, Topic},
    say::say,
    secrets,
};

/// A referee's downtime is no player's fault: after it, those still to answer get this long, or a
/// whole turn if that is shorter.
const GRACE: Duration = Duration::from_mins(10);

/// Plays to the end, and gives the log. After any error, the game can be resumed.
pub async fn play(
    mut sitting: Sitting,
    players: &mut [Player],
    terms: Terms,
    purse: &Purse,
) -> Result<String> {
    if terms != sitting.terms {
        sitting.record(Entry::Amended(terms))?;
    }
    let sitting = RefCell::new(sitting);
    while !sitting.borrow().is_over() {
        let turn = sitting.borrow().recorder.game().turns_played() + 1;
        let deadline = open(&mut sitting.borrow_mut(), turn, terms)?;
        hear_all(&sitting, players, deadline, purse).await?;
        if terms.pace == Pace::Clock {
            sleep_until(deadline).await;
        }
        let closed = Entry::Closed { at: clock::now(), salt: secrets::salt()? };
        if let Upshot::Played(inputs) = sitting.borrow_mut().record(closed)? {
            announce(turn, &inputs, purse.spent());
        }
    }
    sitting.into_inner().finish()
}

fn open(sitting: &mut Sitting, turn: u32, terms: Terms) -> Result<Instant> {
    let now = clock::now();
    let time_left = match sitting.deadline {
        None => terms.turn_time,
        Some(deadline) => {
            let is_awaited = Seat::ALL.into_iter().any(|seat| sitting.hearing.ask(seat).is_some());
            let least = if is_awaited { GRACE } else { Duration::ZERO };
            deadline.duration_since(now).unwrap_or_default().max(least).min(terms.turn_time)
        }
    };
    let deadline = now + time_left;
    sitting.record(Entry::Opened { deadline })?;
    let by = if terms.pace == Pace::Clock { "at" } else { "by" };
    say(format!(
        "Turn {turn} of {TURNS} closes {by} {}",
        humantime::format_rfc3339_seconds(deadline)
    ));
    Ok(Instant::now() + time_left)
}

/// If one seat must stop the game, the others' replies are still awaited, since they are paid for,
/// unless they could not be saved.
async fn hear_all(
    sitting: &RefCell<Sitting>,
    players: &mut [Player],
    deadline: Instant,
    purse: &Purse,
) -> Result<()> {
    let mut hearings: FuturesUnordered<_> = Seat::ALL
        .into_iter()
        .zip(players)
        .map(|(seat, player)| {
            // Before anyone is asked, or a quick reply could reach the cap ahead of a slower seat.
            let leave = purse.allows(&player.entrant);
            hear(sitting, seat, player, deadline, purse, leave)
        })
        .collect();
    let mut stop: Option<anyhow::Error> = None;
    while let Some(heard) = hearings.next().await {
        let Err(error) = heard else { continue };
        if sitting.borrow().is_broken() {
            return Err(error);
        }
        // A pause must not hide a fault.
        if stop.as_ref().is_none_or(anyhow::Error::is::<Paused>) {
            stop = Some(error);
        }
    }
    stop.map_or(Ok(()), Err)
}

async fn hear(
    sitting: &RefCell<Sitting>,
    seat: Seat,
    player: &mut Player,
    deadline: Instant,
    purse: &Purse,
    first_leave: Result<(), Paused>,
) -> Result<()> {
    let mut first_leave = Some(first_leave);
    let (seed, name) = (sitting.borrow().charter.seed, player.entrant.name.clone());
    loop {
        let Some(ask) = sitting.borrow().hearing.ask(seat) else { return Ok(()) };
        first_leave.take().unwrap_or_else(|| purse.allows(&player.entrant))?;
        let entry = match player
            .ask(&Question { topic: Topic::LandWars(&ask), deadline, practice: false, seed: &seed })
            .await
        {
            Ok(reply) => {
                purse.pay(Money::of([&reply]));
                Entry::Replied { seat, reply }
            }
            // A referee restarted without its keys must not play on as if the players had left.
            Err(Silence::BadKey(why)) if !player.has_replied => {
                say(format!("  {name} (seat {seat}): its key is refused, so the game will stop"));
                bail!("{name} cannot play: {why}")
            }
            Err(silence) => {
                say(format!("  {name} (seat {seat}): {silence}"));
                let why =
                    if silence == Silence::Late { Absence::Missing } else { Absence::Unavailable };
                Entry::Silent { seat, why, words: silence.to_string() }
            }
        };
        if let Upshot::Heard(attempt) = sitting.borrow_mut().record(entry)?
            && !player.entrant.player.is_bot()
        {
            say(format!("  {name} (seat {seat}): {}", describe(&attempt)));
        }
    }
}

/// "12.3 s, 2410 tokens in, 388 out"
pub fn effort(usage: Usage) -> String {
    let tokens = usage
        .input_tokens
        .zip(usage.output_tokens)
        .map(|(input, output)| format!(", {input} tokens in, {output} out"));
    format!("{:.1} s{}", f64::from(usage.milliseconds) / 1000.0, tokens.unwrap_or_default())
}

pub fn describe(attempt: &Attempt) -> String {
    let effort = effort(attempt.reply.usage);
    match &attempt.rejection {
        None => format!("a legal sheet ({effort})"),
        Some(rejection) => format!(
            "rejected ({effort}). {:.240}",
            rejection.replacen("\n-", "", 1).replace("\n-", ";")
        ),
    }
}

fn announce(turn: u32, inputs: &Inputs, spent: Money) {
    let sheets = inputs.0.iter().filter(|input| input.sheet().is_some()).count() as u32;
    let fallbacks = count(Seat::COUNT as u32 - sheets, "fallback");
    let bill =
        if spent == Money::default() { String::new() } else { format!("; {spent} spent so far") };
    say(format!("  Turn {turn} is played: {}, {fallbacks}{bill}", count(sheets, "sheet")));
}
