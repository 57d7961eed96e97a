//! Asks a scenario's seats, one at a time. The engine says whom, and what becomes of each reply.

use anyhow::{Context, Result, bail};
use gyoji_scenario::{Absence, Event, Play, transcript::Exchange, words};
use tokio::time::Instant;

use super::{Audience, Sitting};
use crate::{
    players::{Player, Question, Silence, Topic},
    say::say,
    secrets,
    table::{Entry, Money, Purse, Terms, Upshot, effort},
};

/// With no person to give up, a narrator that keeps failing would be paid until the turns ran out.
const NOT_TAKEN_IN_A_ROW_MAX: u32 = 3;

/// Plays to the end, and gives the log. After any error, the game can be resumed.
/// `players` are found by name, and `audience` holds the seats of people.
pub async fn play(
    mut sitting: Sitting,
    players: &mut [Player],
    audience: &mut Audience,
    terms: Terms,
    purse: &Purse,
) -> Result<String> {
    if terms != sitting.terms {
        sitting.record(Entry::Amended(terms))?;
    }
    // People may be reading the terminal, where a name by night or a refusal would betray a role.
    let is_open = audience.is_empty();
    players.iter_mut().for_each(|player| player.is_incognito = !is_open);
    let mut not_taken = 0;
    while !sitting.is_over() {
        audience.show(&sitting);
        if let Some(seat) = sitting.hearing.awaits(sitting.recorder.game()) {
            let leaving = audience.leaving();
            let answer = async {
                match audience.ask(seat, &sitting).await? {
                    Some(reply) => Ok(Entry::Replied { seat, reply }),
                    None => ask(seat, &sitting, players, audience, purse).await,
                }
            };
            let entry = tokio::select! {
                entry = answer => entry,
                left = leaving => Err(left.into()),
            };
            if entry.is_err() {
                audience.dismiss().await;
            }
            if let Upshot::Heard(exchange) = sitting.record(entry?)?
                && is_open
            {
                report(&exchange, &sitting);
            }
            continue;
        }
        let known = sitting.recorder.game().history().len();
        sitting.record(Entry::Closed { at: crate::clock::now(), salt: secrets::salt()? })?;
        if is_open {
            not_taken = if announce(sitting.recorder.game(), known) { 0 } else { not_taken + 1 };
            if not_taken == NOT_TAKEN_IN_A_ROW_MAX && !sitting.is_over() {
                bail!("the narrator failed on {not_taken} turns in a row");
            }
        }
    }
    audience.show(&sitting);
    if is_open && purse.spent() != Money::default() {
        say(format!("{} spent so far", purse.spent()));
    }
    sitting.finish()
}

async fn ask(
    seat: usize,
    sitting: &Sitting,
    players: &mut [Player],
    audience: &mut Audience,
    purse: &Purse,
) -> Result<Entry<Play>> {
    let Sitting { charter, hearing, terms, .. } = sitting;
    let (game, name) = (sitting.recorder.game(), &charter.seats[seat].name);
    let player = players.iter_mut().find(|player| player.entrant.name == *name);
    let player = player.with_context(|| format!("\"{name}\" holds a seat, but is not here"))?;
    purse.allows(&player.entrant)?;
    let ask = hearing.ask(game, &charter.lineage.briefings).expect("the seat is awaited");
    let question = Question {
        topic: Topic::Scenario { ask: &ask, game, hearing },
        deadline: Instant::now() + terms.turn_time,
        practice: false,
        seed: &charter.seed,
    };
    match player.ask(&question).await {
        Ok(reply) => {
            purse.pay(Money::of([&reply]));
            Ok(Entry::Replied { seat, reply })
        }
        // A referee restarted without its keys must not play on as if the players had left.
        Err(Silence::BadKey(why)) if !player.has_replied => bail!("{name} cannot play: {why}"),
        Err(silence) => {
            if audience.is_empty() {
                say(format!("  {name} (seat {seat}): {silence}"));
            } else if ask.who.is_none() {
                audience.tell(&format!("{name}: {silence}"));
            }
            let why =
                if silence == Silence::Late { Absence::Missing } else { Absence::Unavailable };
            Ok(Entry::Silent { seat, why, words: silence.to_string() })
        }
    }
}

pub(super) fn describe(Exchange { reply, rejection, .. }: &Exchange) -> String {
    let effort = effort(reply.as_ref().map(|reply| reply.usage).unwrap_or_default());
    match rejection {
        None => format!("accepted ({effort})"),
        Some(why) => format!("refused ({effort}). {:.240}", why.replace('\n', " ")),
    }
}

fn report(exchange: &Exchange, sitting: &Sitting) {
    let entrant = &sitting.charter.seats[exchange.seat as usize];
    if exchange.reply.is_some() && !entrant.player.is_bot() {
        say(format!("  {} (seat {}): {}", entrant.name, exchange.seat, describe(exchange)));
    }
}

/// Tells the turn as an onlooker saw it, and says whether it was taken.
fn announce(game: &Play, known: usize) -> bool {
    let news = || game.history()[known..].iter().filter(|told| told.reaches(None));
    for told in news() {
        words::event(&told.event, game.scenario(), game.scenario().language).lines().for_each(say);
    }
    news().all(|told| told.event != Event::NotTaken)
}
