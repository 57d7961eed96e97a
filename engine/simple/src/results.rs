//! What a simple game gives to the ratings and the tables.

use gyoji_core::{Absence, Game, Replay};
use gyoji_research::{RatingMethod, Results, SeatResult, Table, Unfit, listed};
use serde_json::json;

use crate::{Simple, SimpleGame};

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
        let unasked = |place| SeatResult { place, asked: 0, missed: 0, unanswered: 0 };
        let places = replay.finished()?.outcome()?.places;
        let mut results = Vec::from_iter(places.into_iter().map(unasked));
        for input in replay.turns.iter().flat_map(|turn| &turn.inputs) {
            let own = &mut results[input.seat as usize];
            own.asked += 1;
            own.missed += u32::from(input.absence.is_some());
            own.unanswered += u32::from(input.absence.is_some_and(|why| why != Absence::Invalid));
        }
        Some(results)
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
