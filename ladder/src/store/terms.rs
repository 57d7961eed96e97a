//! What the operator has chosen for new matches.

use crate::{games::Game, sandbox::Caps};

#[derive(Clone)]
pub struct Terms {
    pub games: Vec<Game>,
    pub pair_games: u32,
    pub time_limit_ms: u32,
    pub caps: Caps,
}
