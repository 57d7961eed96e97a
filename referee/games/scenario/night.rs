//! Keeps a person at a table from learning who is asked by night.
//!
//! Saying nothing is not enough. With one model among bots, a night that takes no time, or that
//! stops for a refused key or at the spending cap, would tell whether the model has a night role.
//! So each of those is made to happen in the same way, whoever is asked.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use anyhow::{Result, ensure};
use gyoji_core::{Game, Reply};
use gyoji_games::TypedTurns;
use gyoji_scenario::{Phase, Play};
use serde_json::json;
use tokio::time::sleep;

use crate::{
    budget::Paused,
    money::Money,
    play::{NextQuestion, practice::Practice},
    players::{Cause, Silence},
    registry::registry,
    terms::Timing,
};

#[derive(Default)]
pub struct NightCover {
    /// The turn that is being asked, if it is a night's.
    night: Option<u32>,
    /// What had been spent before the latest question.
    spent: Option<Money>,
    /// The night turns in which a request was paid for, since the last that was paid for by day.
    paid_turns: BTreeSet<u32>,
    /// By seat, how long its latest reply took.
    reply_times: BTreeMap<usize, Duration>,
    /// The first seat that this night has neither asked nor passed over.
    next_seat: usize,
    has_tried_keys: bool,
}

impl NightCover {
    pub fn is_night(&self) -> bool {
        self.night.is_some()
    }

    pub async fn before_asking(&mut self, mut next: NextQuestion<'_>) -> Result<()> {
        self.note_payment(next.account.budget.spent().cost);
        let game = TypedTurns::<Play>::of(next.state).game();
        let view = game.view(None, &[]);
        self.night = (view.phase == Phase::Night).then(|| game.records());
        if !self.is_night() {
            self.next_seat = 0;
            return Ok(self.check_cap(next.awaited, &next)?);
        }
        let living = view.cast.iter().filter(|one| one.alive);
        let living = Vec::from_iter(living.filter_map(|one| game.setup().seat(one.id)));
        self.check_cap(&living, &next)?;
        if !std::mem::replace(&mut self.has_tried_keys, true) {
            self.try_keys(&living, &mut next).await?;
            self.spent = Some(next.account.budget.spent().cost);
            self.check_cap(&living, &next)?;
        }
        // Replies vary in length, so a wait of exactly the last one's would stand out.
        let jitter = f64::from(getrandom::u32().unwrap_or(0)) / f64::from(u32::MAX);
        sleep(self.pass_over(&living, next.awaited.first().copied()).mul_f64(0.7 + 0.6 * jitter))
            .await;
        Ok(())
    }

    /// Notes whether the latest question cost anything.
    fn note_payment(&mut self, spent: Money) {
        if self.spent.replace(spent).is_some_and(|before| before != spent) {
            match self.night {
                Some(turn) => drop(self.paid_turns.insert(turn)),
                None => self.paid_turns.clear(),
            }
        }
    }

    pub fn note_time(&mut self, seat: usize, reply: &Reply) {
        self.reply_times.insert(seat, Duration::from_millis(reply.usage.milliseconds.into()));
    }

    /// Pauses if any of these seats may not be asked. What one night cost counts only once a model
    /// has been paid by day, so that the pause could be due to that. A second night counts at once,
    /// or a game with no days would have no cap.
    fn check_cap(&self, seats: &[usize], next: &NextQuestion<'_>) -> Result<(), Paused> {
        if self.paid_turns.len() == 1 {
            return Ok(());
        }
        match next.check_budget(seats) {
            Err(Paused::AtCap { cap, .. }) => Err(Paused::AtCap { spent: None, cap }),
            other => other,
        }
    }

    /// After a resume, a model may not have been asked yet. Each such model is tried before anyone
    /// is asked by night, so that a refused key can be named.
    async fn try_keys(&mut self, living: &[usize], next: &mut NextQuestion<'_>) -> Result<()> {
        let practice = Practice {
            rules: registry().named(Play::NAME).expect("it is built in"),
            start: json!(TypedTurns::<Play>::of(next.state).start),
            briefing: "",
            seats: next.players.len(),
            turn_time: next.terms.turn_time,
            timing: Timing::default(),
        };
        let untried = next.players.iter_mut().enumerate().filter(|(seat, player)| {
            living.contains(seat) && player.entrant.is_model() && !player.has_replied
        });
        let mut refusals = Vec::new();
        for (seat, entrant, answer) in practice.ask_each(untried, next.account).await? {
            match answer {
                Ok(reply) => self.note_time(seat, &reply),
                Err(why @ Silence { cause: Cause::BadKey, .. }) => {
                    refusals.push(format!("{} cannot play: {why}", entrant.name))
                }
                Err(_) => {}
            }
        }
        ensure!(refusals.is_empty(), "{}", refusals.join("; "));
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
