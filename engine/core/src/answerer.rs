//! Which model answered for a seat, by its provider's word. It is among a turn's public notes, so
//! that ratings are the same when the replies are withheld.

use serde::Serialize;

use crate::{Game, Json, Meta, Replay};

/// Two show that a seat's model changed. The limit keeps a provider, or a log, from listing more and
/// more.
pub const MODELS_NOTED_MAX: usize = 8;

/// The first turn on which a model answers for a seat, or does so from another host, notes one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answerer {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    pub model: String,
    pub seat: u32,
}

impl Answerer {
    /// Notes are the publisher's own, so one of another form is passed over.
    fn read(note: Json<'_>) -> Option<Self> {
        let text = |name| note.get(name)?.string();
        let seat = note.get("seat")?.integer()?.try_into().ok()?;
        Some(Self { host: text("host"), model: text("model")?, seat })
    }
}

/// Who answered for one seat in one game. Each list is in order of first appearance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AnsweredBy {
    pub models: Vec<String>,
    pub hosts: Vec<String>,
}

impl AnsweredBy {
    /// For each of so many seats, from the notes of a game's turns.
    pub fn of_seats(seats: usize, notes: &mut dyn Iterator<Item = &Meta>) -> Vec<Self> {
        let mut by_seat = vec![Self::default(); seats];
        let lists = notes.filter_map(|notes| notes.json().get(Meta::ANSWERED_BY));
        for Answerer { host, model, seat } in lists.flat_map(Json::items).filter_map(Answerer::read)
        {
            let Some(own) = by_seat.get_mut(seat as usize) else { continue };
            for (names, name) in [(&mut own.models, Some(model)), (&mut own.hosts, host)] {
                let is_wanted =
                    |name: &String| names.len() < MODELS_NOTED_MAX && !names.contains(name);
                let name = name.filter(is_wanted);
                names.extend(name);
            }
        }
        by_seat
    }

    /// Whether more than one model answered. Another host alone is no change.
    pub fn has_changed(&self) -> bool {
        self.models.len() > 1
    }
}

impl<G: Game> Replay<G> {
    /// By seat.
    pub fn answered_by(&self) -> Vec<AnsweredBy> {
        let seats = self.header().map_or(0, |header| header.seats.len());
        AnsweredBy::of_seats(seats, &mut self.turns.iter().filter_map(|turn| turn.meta.as_ref()))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read(turns: &[Value]) -> Vec<AnsweredBy> {
        let notes = Vec::from_iter(turns.iter().map(|it| Meta::new(&json!({ "answered_by": it }))));
        AnsweredBy::of_seats(2, &mut notes.iter())
    }

    #[test]
    fn another_model_is_a_change_and_another_host_is_not() {
        let seats = read(&[
            json!([{"seat": 0, "model": "a", "host": "x"}, {"seat": 1, "model": "b"}]),
            json!([{"seat": 0, "model": "a", "host": "y"}, {"seat": 1, "model": "a"}]),
        ]);
        assert_eq!(json!([seats[0].models, seats[0].hosts]), json!([["a"], ["x", "y"]]));
        assert_eq!(json!([seats[1].models, seats[1].hosts]), json!([["b", "a"], []]));
        assert_eq!([seats[0].has_changed(), seats[1].has_changed()], [false, true]);
    }

    #[test]
    fn notes_of_any_other_form_say_nothing_and_a_long_list_is_cut() {
        let odd = json!([7, {"seat": 2, "model": "a"}, {"seat": -1, "model": "a"}, {"seat": 0, "model": 1}]);
        assert_eq!(read(&[json!("a"), json!({"seat": 0}), odd]), vec![AnsweredBy::default(); 2]);
        let many = (0..100).map(|number| json!({"seat": 0, "model": number.to_string()}));
        assert_eq!(read(&[many.collect()])[0].models.len(), MODELS_NOTED_MAX);
    }
}
