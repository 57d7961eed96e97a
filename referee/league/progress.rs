//! How far a league has come, and what it shows of games that are played side by side.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use anyhow::Result;
use gyoji_games::{Played, TurnState};

use crate::{
    money::Spent,
    play::{Event, Presenter},
    say::say,
};

pub struct Progress {
    pub games: u32,
    pub jobs: usize,
    pub done: u32,
    /// When each game that is under way was taken up.
    running: BTreeMap<u32, Instant>,
    /// How many games this run has finished, and how long they took together.
    timed: (u32, Duration),
}

impl Progress {
    pub fn new(games: u32, done: u32, jobs: usize) -> Self {
        Self { games, jobs, done, running: BTreeMap::new(), timed: (0, Duration::ZERO) }
    }

    pub fn running(&self) -> u32 {
        self.running.len() as u32
    }

    pub fn begin(&mut self, game: u32) {
        self.running.insert(game, Instant::now());
    }

    pub fn end(&mut self, game: u32, is_finished: bool) {
        if let Some(begun) = self.running.remove(&game).filter(|_| is_finished) {
            self.done += 1;
            self.timed = (self.timed.0 + 1, self.timed.1 + begun.elapsed());
        }
    }

    /// "3 of 120"
    pub fn count(&self) -> String {
        format!("{} of {}", self.done, self.games)
    }

    /// "3 of 120 games are over, and 8 under way; 1.25 spent so far; about 2h 10m left"
    pub fn line(&self, spent: Spent) -> String {
        let elapsed = Vec::from_iter(self.running.values().map(Instant::elapsed));
        let left = self.time_left(&elapsed).map(|time| format!("; about {} left", roughly(time)));
        let (count, running) = (self.count(), elapsed.len());
        format!(
            "{count} games are over, and {running} under way{}{}",
            spent.so_far(),
            left.unwrap_or_default()
        )
    }

    /// If every game took as long as the finished ones have on average. `None` until one has.
    fn time_left(&self, elapsed: &[Duration]) -> Option<Duration> {
        let (mean, left) = (self.timed.1.checked_div(self.timed.0)?, self.games - self.done);
        let rests = elapsed.iter().map(|&elapsed| mean.saturating_sub(elapsed));
        let work = rests.clone().sum::<Duration>() + mean * (left - elapsed.len() as u32);
        let shared = work.checked_div(left.min(self.jobs as u32))?;
        rests.chain([shared]).max()
    }
}

/// To the minute or, if it is less, to the second.
pub fn roughly(time: Duration) -> String {
    let seconds = time.as_secs().max(1);
    let rounded = if seconds < 60 { seconds } else { (seconds + 30) / 60 * 60 };
    humantime::format_duration(Duration::from_secs(rounded)).to_string()
}

/// Shows only what goes wrong, under the game's number, since many games share the terminal.
pub struct FaultsOnly {
    pub game: u32,
}

impl Presenter for FaultsOnly {
    fn progress(&mut self, _: &str) {}

    fn show(&mut self, seat: usize, name: &str, event: Event<'_>) {
        if !matches!(event, Event::Replied { is_played: true, .. }) {
            say(format!("  Game {}, {}", self.game, event.line(seat, name)));
        }
    }

    fn turn_played(&mut self, _: &dyn TurnState, _: &Played, _: Spent) -> Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_shared_among_the_jobs_but_is_no_less_than_the_slowest_game_needs() {
        let minutes = Duration::from_mins;
        let mut progress = Progress::new(100, 10, 4);
        assert_eq!(progress.time_left(&[]), None);
        progress.timed = (10, minutes(80));
        assert_eq!(progress.time_left(&[minutes(2), minutes(30)]), Some(minutes(88 * 8 + 6) / 4));
        progress.done = 98;
        assert_eq!(progress.time_left(&[minutes(1), minutes(7)]), Some(minutes(7)));
        assert_eq!([roughly(minutes(130) / 3), roughly(minutes(1) / 8)], ["43m", "7s"]);
    }
}
