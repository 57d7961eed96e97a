//! What every method of rating says of a player, beside how well it played.

use std::collections::BTreeMap;

use gyoji_core::Kind;
use serde::Serialize;

use super::pools::{Field, Labels};
use crate::Identity;

#[derive(Clone, Debug, Serialize)]
pub struct Profile {
    pub name: String,
    pub kind: Kind,
    /// Its name, with what tells it from others of that name. No two players have the same.
    pub label: String,
    /// Its name with what played, as the exported tables have it.
    pub identity: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    /// The model that answered for it, by its provider's word, in those of its games that record one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answered_by: Option<String>,
    /// The most seats that it had in one game, if that is several. Each counts among its games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<u32>,
    /// What its replies cost for one seat, on average, in the games that record that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_micros_per_game: Option<u64>,
}

impl Profile {
    pub(super) fn of_all<'a>(
        games: &[&'a impl Field],
        labels: &Labels<'_>,
    ) -> BTreeMap<&'a Identity, Self> {
        let mut tallies = BTreeMap::<_, Tally>::new();
        for (at, game) in games.iter().enumerate() {
            for (player, cost) in game.seats() {
                tallies.entry(player).or_default().add(at, cost);
            }
        }
        let profile = |(player, tally): (&'a Identity, Tally)| {
            let profile = Self {
                name: player.name.clone(),
                kind: player.kind,
                label: labels[player].clone(),
                identity: player.to_string(),
                condition: player.condition.clone(),
                answered_by: player.answered_by.first().cloned(),
                seats: Some(tally.seats_max).filter(|&seats| seats > 1),
                cost_micros_per_game: (tally.micros + tally.priced / 2).checked_div(tally.priced),
            };
            (player, profile)
        };
        tallies.into_iter().map(profile).collect()
    }
}

#[derive(Default)]
struct Tally {
    /// The latest game, and how many seats the player had in it.
    latest: (usize, u32),
    seats_max: u32,
    priced: u64,
    micros: u64,
}

impl Tally {
    fn add(&mut self, game: usize, cost: Option<u64>) {
        let seats = if self.latest.0 == game { self.latest.1 + 1 } else { 1 };
        (self.latest, self.seats_max) = ((game, seats), self.seats_max.max(seats));
        self.priced += u64::from(cost.is_some());
        self.micros += cost.unwrap_or_default();
    }
}
