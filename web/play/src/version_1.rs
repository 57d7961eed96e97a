//! The first form of a saved game, which had no `version` and held only the person's sheets.
//!
//! It is opened by playing the bots again, so it needs bots that play, and notes that read, as they
//! did when it was written. `tests/browser/saved/` holds such games, and fails if either changes.

use gyoji_core::{Digest, Seed};
use gyoji_landwars::{Seat, Sheet};
use serde::Deserialize;

use crate::game::{Draft, Saved};

#[derive(Deserialize)]
struct Version1 {
    name: String,
    seat: Seat,
    seed: Seed,
    turns: Vec<Submission>,
    digest: Digest,
    draft: Draft,
}

#[derive(Deserialize)]
struct Submission {
    sheet: Sheet,
    advised: bool,
}

/// `None` if the text is of another form, or does not give the log that it gave when it was saved.
pub fn migrate(text: &str) -> Option<Saved> {
    let Version1 { name, seat, seed, turns, digest, draft } = serde_json::from_str(text).ok()?;
    let mut saved = Saved::begin(name, seat, seed).ok()?;
    for Submission { sheet, advised } in turns {
        saved = saved.play_turn(sheet, advised).ok()?;
    }
    saved.draft = draft;
    (saved.digest() == digest).then_some(saved)
}
