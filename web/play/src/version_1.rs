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

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_str, json};

    use super::*;

    #[test]
    fn a_game_of_version_1_becomes_the_same_game_of_version_2_unless_it_was_altered() {
        let old = include_str!("../../../tests/browser/saved/version-1-turn-10.json");
        let new = include_str!("../../../tests/browser/saved/version-2-turn-10.json");
        assert_eq!(json!(migrate(old)), from_str::<Value>(new).unwrap());
        assert!(Saved::read(new).is_some() && Saved::read(old).is_none());
        assert!(migrate(&old.replace("Aki", "Ako")).is_none());
    }
}
