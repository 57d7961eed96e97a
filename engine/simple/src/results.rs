//! What a simple game gives to the ratings and the tables.

use gyoji_core::{Game, Replay};
use gyoji_research::{RatingMethod, Results, SeatResult, Table, Unfit, listed};
use serde_json::json;

use crate::{Input, Simple, SimpleGame};

const COLUMNS: [&str; 11] = [
    "game",
    "file",
    "seat",
    "player",
    "kind",
    "identity",
    "score",
    "place",
    "fallbacks",
    "answered_by",
    "host",
];

impl<G: SimpleGame> Results for Simple<G> {
    const RATING: RatingMethod = RatingMethod::Order;

    fn seat_results(replay: &Replay<Self>) -> Option<Vec<SeatResult>> {
        let places = replay.finished()?.outcome()?.places;
        Some(Input::results(replay.turns.iter().flat_map(|turn| &turn.inputs), &places))
    }

    fn tables(file: &str, replay: &Replay<Self>) -> Result<Vec<Table>, Unfit> {
        tables_of_verified(file, replay).ok_or(Unfit::unverified(replay))
    }
}

/// The first is named after the game, and has a row for each seat.
fn tables_of_verified<G: SimpleGame>(file: &str, replay: &Replay<Simple<G>>) -> Option<Vec<Table>> {
    let (state, digest) = (&replay.finished()?.state, replay.verdict.digest?);
    let seats = replay.header()?.seats.iter().zip(Simple::seat_results(replay)?);
    let answered_by = replay.answered_by();
    let rows = seats.enumerate().map(|(seat, (player, own))| {
        vec![
            json!(digest),
            json!(file),
            json!(seat),
            json!(player.name),
            json!(player.kind),
            json!(Simple::<G>::identity(player).to_string()),
            json!(state.score(seat)),
            json!(own.place),
            json!(own.missed),
            json!(listed(&answered_by[seat].models)),
            json!(listed(&answered_by[seat].hosts)),
        ]
    });
    Some([Table::new(G::NAME, &COLUMNS, rows)].into_iter().chain(state.tables(digest)).collect())
}
