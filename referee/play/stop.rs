//! Stopping a game for a fault of the operator's own account. To play on would hand the seat's turns
//! to the fallback, while the other seats are still paid for.

use anyhow::anyhow;

use super::{entry::Entry, journal::Journal};
use crate::{
    budget::Paused,
    players::{Cause, Player, Silence},
};

/// The error that stops the game, for a silence that has a remedy. The seat is still awaited.
pub fn stop_for(
    journal: &Journal,
    seat: usize,
    player: &Player,
    silence: &Silence,
    has_people: bool,
) -> anyhow::Error {
    let name = &player.entrant.name;
    // A provider's words may repeat a prompt, which a person who plays must not see.
    let why = if has_people { silence.cause.to_string() } else { silence.to_string() };
    // A referee that was started without its keys could not run at all.
    if silence.cause == Cause::BadKey && !player.has_replied {
        return anyhow!("{name} cannot play: {why}");
    }
    if silence.cause == Cause::NoModel
        && let Err(error) = journal.append(&Entry::Vacated { seat })
    {
        return error;
    }
    Paused::Because(format!(
        "{name} cannot be asked: {why}. {}",
        silence.remedy().unwrap_or_default()
    ))
    .into()
}
