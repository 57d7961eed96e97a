//! The games that this process knows.

use std::sync::OnceLock;

use gyoji_core::{Checked, Pins};
use gyoji_games::Registry;

static REGISTRY: OnceLock<Registry> = OnceLock::new();

/// It has no effect once [`registry`] has been called.
pub fn install(games: Registry) {
    REGISTRY.get_or_init(|| games);
}

pub fn registry() -> &'static Registry {
    REGISTRY.get_or_init(Registry::built_in)
}

/// Verifies a log of any game.
pub fn check(file: &[u8], pins: &Pins) -> Checked {
    registry().verify(file, pins).into_checked()
}
