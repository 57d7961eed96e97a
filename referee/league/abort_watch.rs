//! Stops a league whose games keep being aborted, since each may be paid for and gives nothing.

use anyhow::anyhow;

use crate::budget::Paused;

/// So many deals in a row are tried, each taken to be of two games at least.
const DEALS_MAX: u32 = 3;
/// A script that has finished a game is given this many times as long.
const PATIENCE: u32 = 3;

#[derive(Default)]
pub struct AbortWatch {
    legs: u32,
    has_finished_a_game: bool,
    in_a_row: u32,
}

impl AbortWatch {
    pub fn new(legs: u32, has_finished_a_game: bool) -> Self {
        Self { legs, has_finished_a_game, in_a_row: 0 }
    }

    pub fn note_finish(&mut self) {
        (self.has_finished_a_game, self.in_a_row) = (true, 0);
    }

    pub fn note_abort(&mut self) {
        self.in_a_row += 1;
    }

    /// Why no more games should be begun, if none should.
    pub fn stop(&self) -> Option<anyhow::Error> {
        let (games, most) = (self.in_a_row, DEALS_MAX * self.legs.max(2));
        if self.has_finished_a_game {
            let why = format!("{games} games in a row were aborted");
            return (games >= PATIENCE * most).then(|| Paused::Because(why).into());
        }
        (games >= most).then(|| {
            anyhow!(
                "all {games} games of this run were aborted, so the league is stopped. `gyoji check` \
                 helps to mend a script, and the mended one needs another folder"
            )
        })
    }
}
