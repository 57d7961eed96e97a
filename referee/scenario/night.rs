//! Keeps a person at a table from learning who is asked by night.
//!
//! Saying nothing is not enough. With one model among bots, a night that takes no time, or that
//! stops for a refused key or at the spending cap, would tell whether the model has a night role.
//! So each of those is made to happen in the same way, whoever is asked.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use anyhow::Result;
use gyoji_core::Reply;
use gyoji_scenario::{Phase, Play};
use tokio::time::sleep;

use super::{Sitting, practice};
use crate::{
    players::Player,
    table::{Money, Paused, Purse},
};

#[derive(Default)]
pub struct NightCover {
    /// The night turns in which a reply was paid for, since the last that was paid for by day.
    paid_turns: BTreeSet<u32>,
    /// By seat, how long its latest reply took.
    reply_times: BTreeMap<usize, Duration>,
    /// The first seat that this night has neither asked nor passed over.
    next_seat: usize,
    has_tried_keys: bool,
}

pub fn is_night(game: &Play) -> bool {
    game.view(None, &[]).phase == Phase::Night
}

fn living_seats(game: &Play) -> Vec<usize> {
    let cast = game.view(None, &[]).cast;
    cast.iter().filter(|one| one.alive).filter_map(|one| game.setup().seat(one.id)).collect()
}

impl NightCover {
    /// Comes before each question, and before the turn closes, when `awaited` is `None`.
    pub async fn before_asking(
        &mut self,
        awaited: Option<usize>,
        sitting: &Sitting,
        players: &mut [Player],
        purse: &Purse,
    ) -> Result<()> {
        let game = sitting.recorder.game();
        if !is_night(game) {
            self.next_seat = 0;
            return Ok(self.check_cap(awaited.as_slice(), sitting, purse)?);
        }
        let living = living_seats(game);
        self.check_cap(&living, sitting, purse)?;
        if !std::mem::replace(&mut self.has_tried_keys, true) {
            self.try_keys(&living, sitting, players, purse).await?;
            self.check_cap(&living, sitting, purse)?;
        }
        // Replies vary in length, so a wait of exactly the last one's would stand out.
        let jitter = f64::from(getrandom::u32().unwrap_or(0)) / f64::from(u32::MAX);
        sleep(self.pass_over(&living, awaited).mul_f64(0.7 + 0.6 * jitter)).await;
        Ok(())
    }

    pub fn note_reply(&mut self, seat: usize, reply: &Reply, game: &Play) {
        self.note_time(seat, reply);
        if Money::of([reply]) == Money::default() {
            return;
        }
        if is_night(game) {
            self.paid_turns.insert(game.records());
        } else {
            self.paid_turns.clear();
        }
    }

    fn note_time(&mut self, seat: usize, reply: &Reply) {
        self.reply_times.insert(seat, Duration::from_millis(reply.usage.milliseconds.into()));
    }

    /// Pauses if any of these seats may not be asked. What one night cost counts only once a model
    /// has been paid by day, so that the pause could be due to that. A second night counts at once,
    /// or a game with no days would have no cap.
    fn check_cap(&self, seats: &[usize], sitting: &Sitting, purse: &Purse) -> Result<(), Paused> {
        if self.paid_turns.len() == 1 {
            return Ok(());
        }
        match seats.iter().try_for_each(|&seat| purse.allows(&sitting.charter.seats[seat])) {
            Err(Paused::AtCap { cap, .. }) => Err(Paused::AtCap { spent: None, cap }),
            other => other,
        }
    }

    /// After a resume, a model may not have been asked yet. Each such model is tried before anyone
    /// is asked by night, so that a refused key can be named.
    async fn try_keys(
        &mut self,
        living: &[usize],
        sitting: &Sitting,
        players: &mut [Player],
        purse: &Purse,
    ) -> Result<()> {
        let untried = players.iter_mut().filter(|one| one.entrant.is_model() && !one.has_replied);
        let seated = untried.filter_map(|player| {
            let holds = |&&seat: &&usize| sitting.charter.seats[seat].name == player.entrant.name;
            Some((*living.iter().find(holds)?, player))
        });
        let (staging, turn_time) = (&sitting.charter.lineage, sitting.terms.turn_time);
        for (seat, reply) in practice::try_keys(seated, staging, turn_time, purse).await? {
            self.note_time(seat, &reply);
        }
        Ok(())
    }

    /// How long the seats before `awaited` that were not asked would have taken. Waiting that long
    /// makes a night last as if every living player were asked.
    fn pass_over(&mut self, living: &[usize], awaited: Option<usize>) -> Duration {
        let skipped = self.next_seat..awaited.unwrap_or(usize::MAX);
        self.next_seat = self.next_seat.max(skipped.end.saturating_add(1));
        let skipped = living.iter().filter(|seat| skipped.contains(seat));
        skipped.filter_map(|seat| self.reply_times.get(seat)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_night_lasts_as_long_whoever_is_asked() {
        let time = |seat: usize| Duration::from_secs(1 << seat);
        let living = [0, 1, 3, 4];
        for asked in [&[][..], &[0], &[4], &[1, 3], &living] {
            let reply_times = (0..5).map(|seat| (seat, time(seat))).collect();
            let mut cover = NightCover { reply_times, ..NightCover::default() };
            let mut elapsed = Duration::ZERO;
            for &seat in asked {
                elapsed += cover.pass_over(&living, Some(seat));
                let earlier = living.into_iter().filter(|&other| other < seat);
                assert_eq!(elapsed, earlier.map(time).sum(), "{seat} of {asked:?}");
                elapsed += time(seat);
                assert_eq!(cover.pass_over(&living, Some(seat)), Duration::ZERO, "a second try");
            }
            elapsed += cover.pass_over(&living, None);
            assert_eq!(elapsed, living.into_iter().map(time).sum(), "{asked:?}");
            assert_eq!(cover.pass_over(&living, None), Duration::ZERO, "a second turn");
        }
    }
}
