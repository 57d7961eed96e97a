//! What a shelf's plans promised, beside what the shelf has.

use gyoji_core::{Digest, Sentence};
use serde::{Deserialize, Serialize};

use super::{Few, Link};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plans {
    pub plans: Vec<Coverage>,
    /// On the logs whose plans are not at hand.
    pub absent: Option<Sentence>,
    /// Set if ratings pool games that are not all of one plan.
    pub pooling: Option<Sentence>,
    /// `None` if no planned game is verified.
    pub seals: Option<Seals>,
    /// The plan that every game belongs to, if there is one.
    pub common: Option<Digest>,
    /// Whether the sentences on single games may tell a role.
    pub has_spoilers: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    pub digest: Digest,
    /// That of its last amendment.
    pub amended: Option<Digest>,
    /// Whether a game is missing, cancelled, aborted or invalid. One that is still being played is not.
    pub falls_short: bool,
    pub headline: Sentence,
    pub amendments: Few<Sentence>,
    /// On the games that have a log, but do not count or were not sealed in time.
    pub games: Few<Sentence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seals {
    /// How many planned games are verified, and in how many of them the seals hold.
    pub games: usize,
    pub holding: usize,
    /// In how many the plan is sealed, but not the turns.
    pub replayable: usize,
    pub doubts: Few<(Link, Sentence)>,
}
