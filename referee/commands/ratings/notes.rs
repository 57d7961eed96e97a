//! What the foot of any table of ratings says of its players.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use gyoji_core::inert;
use gyoji_research::Profile;

use crate::money::Money;

/// Who had several seats, who answered, and what each cost.
pub fn print<'a>(
    out: &mut impl Write,
    players: impl Iterator<Item = &'a Profile> + Clone,
) -> io::Result<()> {
    let mut list = |title: &str, fact: fn(&Profile) -> Option<String>| {
        let known = players.clone().filter_map(|player| Some((&player.label, fact(player)?)));
        for (at, (label, fact)) in BTreeSet::from_iter(known).into_iter().enumerate() {
            if at == 0 {
                writeln!(out, "{title}")?;
            }
            writeln!(out, "  {}: {}", inert(label), inert(&fact))?;
        }
        io::Result::Ok(())
    };
    list("Seats in one game, each of which counts among the player's games:", |player| {
        player.seats.map(|seats| seats.to_string())
    })?;
    list("Who answered, by the providers' word, in the games that record it:", |player| {
        player.answered_by.clone()
    })?;
    list(
        "Cost of one seat for one game, at the roster's prices or by the providers' word:",
        |player| player.cost_micros_per_game.map(|micros| Money(micros).to_string()),
    )
}
