//! The columns that an export adds to the tables of every game.

use serde_json::json;

use super::column::{Column, ColumnType};
use crate::selection::Selected;

const fn text(name: &'static str, is_nullable: bool) -> Column {
    Column { name, holds: ColumnType::String, is_nullable }
}

/// For each table that has a column `seat`.
pub(super) const OF_SEAT: [Column; 5] = [
    text("player", false),
    text("identity", false),
    text("kind", false),
    text("condition", true),
    text("answering_model", true),
];

/// For every table.
pub(super) const OF_GAME: [Column; 2] = [
    text("plan", true),
    Column { name: "plan_game", holds: ColumnType::Integer, is_nullable: true },
];

/// One game's cells of those columns, each as JSON.
pub struct CommonCells {
    pub(super) by_seat: Vec<[String; OF_SEAT.len()]>,
    pub(super) of_game: [String; OF_GAME.len()],
}

impl CommonCells {
    pub(crate) fn of<T>(game: &Selected<'_, T>) -> Self {
        let (verdict, as_noted) = (game.log.verdict, game.log.id.iter().flat_map(|id| &id.players));
        let seats = verdict.seats.iter().zip(&game.players).zip(as_noted);
        let by_seat = seats.map(|((seat, player), as_noted)| {
            [
                json!(seat.name),
                json!(player.to_string()),
                json!(seat.kind),
                json!(player.condition),
                json!(listed(&as_noted.answered_by)),
            ]
            .map(|cell| cell.to_string())
        });
        let place = verdict.plan.as_ref().map(|plan| plan.place);
        let of_game = [json!(place.map(|it| it.digest)), json!(place.map(|it| it.number))];
        Self { by_seat: by_seat.collect(), of_game: of_game.map(|cell| cell.to_string()) }
    }
}

/// The value of a cell that lists some names, each once. `None` if there are none.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name.as_str()) {
            distinct.push(name);
        }
    }
    (!distinct.is_empty()).then(|| distinct.join(", "))
}
