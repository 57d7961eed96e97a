//! A league of Land Wars, in which every game has a balanced start.

use anyhow::{Result, anyhow};
use gyoji_core::{Digest, Extras, Game, Opening, Recorder, Replay, Seed};
use gyoji_landwars::{LandWars, PerSeat, Seat, Setup, bots};

use super::{
    fixture::{Fixture, Slot},
    seating::seating,
};
use crate::{
    players::{Entrant, Player},
    secrets,
    table::{self, Lineage, Money, Purse, Sitting, Terms, trial},
};

pub struct OfLandWars;

impl Fixture for OfLandWars {
    type Game = LandWars;
    const ROTATED: &'static str = "Seats";

    fn seats(&self) -> usize {
        Seat::COUNT
    }

    fn board(&self) -> Option<Digest> {
        None
    }

    fn seating(&self, Slot { players, game, .. }: Slot<'_>) -> Vec<usize> {
        seating(players, game).0.into()
    }

    fn lineage(&self, _: &str) -> Lineage {
        Lineage::default()
    }

    fn between_bots(&self, seats: &[Entrant], seed: Seed) -> Result<String> {
        let bots = PerSeat::from_fn(|seat| seats[seat.index()].player.bot().expect("all are bots"));
        let opening = Opening {
            seats: seats.iter().map(Entrant::in_header).collect(),
            setup: Setup::default(),
            seed,
            previous: None,
            signing_key: Some(secrets::signing_key()?),
        };
        let mut recorder =
            Recorder::start(opening, Extras::default()).map_err(|fault| anyhow!(fault))?;
        bots::play_into(&mut recorder, bots, &seed);
        Ok(recorder.log().into())
    }

    async fn greet(
        &self,
        players: &mut [Player],
        briefing: &str,
        terms: Terms,
        purse: &Purse,
    ) -> Result<()> {
        trial::greet(players, briefing, terms.turn_time, purse).await
    }

    async fn play(
        sitting: Sitting,
        players: &mut [Player],
        terms: Terms,
        purse: &Purse,
    ) -> Result<String> {
        table::play(sitting, players, terms, purse).await
    }

    fn admits(&self, _: &Setup) -> bool {
        true
    }

    fn qualifies(replay: &Replay<LandWars>) -> bool {
        gyoji_landwars::results::contest(replay).is_ok()
    }

    fn cost(turn: &<LandWars as Game>::Transcript) -> Money {
        Money::of(turn.seats.0.iter().flat_map(|seat| &seat.attempts).map(|attempt| &attempt.reply))
    }
}
