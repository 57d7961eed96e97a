//! What a simple game gives to the ratings and the tables.

use gyoji_core::{Game, Replay};
use gyoji_research::{
    FilledIn, RatingMethod, RecordedReply, Results, SeatResult, Table, Unfit, each_exchange,
    listed, table,
};

use crate::{Input, Simple, SimpleGame, Turn};

impl<G: SimpleGame> Results for Simple<G> {
    const RATING: RatingMethod = RatingMethod::Order;

    fn seat_results(replay: &Replay<Self>) -> Option<Vec<SeatResult>> {
        let places = replay.finished()?.outcome()?.places;
        Some(Input::results(replay.turns.iter().flat_map(|turn| &turn.inputs), &places))
    }

    fn scores(replay: &Replay<Self>) -> Option<Vec<i64>> {
        Some(replay.finished()?.outcome()?.scores.into_iter().map(i64::from).collect())
    }

    fn each_reply(replay: &Replay<Self>, take: &mut dyn FnMut(RecordedReply<'_>)) {
        each_exchange(replay, |game, _| game.briefing.as_deref().map(Turn::new), take);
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
    let seats = table!(G::NAME, for (seat, (player, own)) in seats.enumerate() => {
        game: digest,
        file: file,
        seat: seat,
        player: player.name,
        kind: player.kind,
        identity: FilledIn,
        score: state.score(seat),
        place: own.place,
        fallbacks: own.missed,
        answered_by: listed(&answered_by[seat].models),
        host: listed(&answered_by[seat].hosts),
    });
    Some([seats].into_iter().chain(state.tables(digest)).collect())
}
