//! Where the reader is in a game, and through whose eyes.

const SPEEDS: [u32; 3] = [1, 2, 4];
const TURN_MS: u32 = 1200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// How many turns have been played.
    pub turn: usize,
    /// `None` is an onlooker.
    pub seat: Option<usize>,
    /// The turns that the author chose.
    pub range: Option<(usize, usize)>,
    pub is_playing: bool,
    pub speed: u32,
    turns: usize,
    seats: usize,
}

impl Place {
    pub fn new(turns: usize, seats: usize, range: Option<(usize, usize)>) -> Self {
        let mut place =
            Self { turn: 0, seat: None, range, is_playing: false, speed: 1, turns, seats };
        place.show(None, None);
        place
    }

    /// The first and the last turn that can be reached.
    pub fn bounds(self) -> (usize, usize) {
        let (first, last) = self.range.unwrap_or((0, self.turns));
        (first.min(self.turns), last.min(self.turns))
    }

    pub fn go_to(&mut self, turn: usize) {
        let (first, last) = self.bounds();
        (self.turn, self.is_playing) = (turn.clamp(first, last), false);
    }

    /// Goes where the page's author asks. Playback goes on if that is here.
    pub fn show(&mut self, turn: Option<u32>, seat: Option<u32>) {
        let usual = if self.range.is_some() { 0 } else { usize::MAX };
        let before = *self;
        self.go_to(turn.map_or(usual, |turn| turn as usize));
        self.is_playing = before.is_playing && self.turn == before.turn;
        self.seat = seat.map(|seat| seat as usize).filter(|&seat| seat < self.seats);
    }

    /// A reader at the latest turn is carried along.
    pub fn grow(&mut self, turns: usize) {
        let was_at_latest = self.turn == self.turns;
        self.turns = turns;
        let (first, last) = self.bounds();
        self.turn = if was_at_latest { last } else { self.turn.clamp(first, last) };
    }

    pub fn play_or_pause(&mut self) {
        let (first, last) = self.bounds();
        self.is_playing = !self.is_playing && first < last;
        if self.is_playing && self.turn == last {
            self.turn = first;
        }
    }

    pub fn play_on(&mut self) {
        self.go_to(self.turn + 1);
        self.is_playing = self.turn < self.bounds().1;
    }

    pub fn change_speed(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(SPEEDS[0]);
    }

    pub fn pause_ms(self) -> u32 {
        TURN_MS / self.speed
    }

    /// As the JSON of a `seek` event.
    pub fn describe(self) -> String {
        let seat = self.seat.map_or("null".into(), |seat| seat.to_string());
        format!(r#"{{"turn":{},"battle":null,"seat":{seat}}}"#, self.turn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_opens_at_the_end_or_at_the_start_of_a_range_and_stays_within_the_game() {
        assert_eq!(
            [None, Some((3, 5)), Some((20, 30))].map(|it| Place::new(9, 2, it).turn),
            [9, 3, 9]
        );
        let mut place = Place::new(9, 2, Some((3, 5)));
        place.show(Some(8), Some(2));
        assert_eq!(place.describe(), r#"{"turn":5,"battle":null,"seat":null}"#);
    }

    #[test]
    fn only_a_reader_at_the_latest_turn_is_carried_along() {
        let mut place = Place::new(4, 2, None);
        place.grow(6);
        assert_eq!(place.turn, 6);
        place.go_to(5);
        place.grow(8);
        assert_eq!(place.turn, 5);
    }

    #[test]
    fn playback_starts_again_from_the_end_outlasts_being_shown_its_own_turn_and_stops_at_the_end() {
        let mut place = Place::new(2, 2, None);
        place.play_or_pause();
        place.play_on();
        place.show(Some(1), Some(1));
        assert_eq!((place.turn, place.seat, place.is_playing), (1, Some(1), true));
        place.play_on();
        assert_eq!((place.turn, place.is_playing), (2, false));
    }
}
