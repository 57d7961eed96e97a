//! What a script's game gives to the ratings and the tables.

use gyoji_core::{Game, Replay};
use gyoji_research::{RatingMethod, Results, SeatResult, Table, Unfit};
use gyoji_simple::Input;

use crate::ScriptGame;

impl Results for ScriptGame {
    const RATING: RatingMethod = RatingMethod::Order;

    fn seat_results(replay: &Replay<Self>) -> Option<Vec<SeatResult>> {
        let places = replay.finished()?.outcome()?.places;
        Some(Input::results(replay.turns.iter().flat_map(|turn| &turn.inputs), &places))
    }

    fn tables(_: &str, replay: &Replay<Self>) -> Result<Vec<Table>, Unfit> {
        replay.finished().map(|_| Vec::new()).ok_or(Unfit::unverified(replay))
    }
}
