//! Shapes and labels in a drawing. A place in it is a share of its width from the left, and of its
//! height from the bottom.

use gyoji_landwars::Seat;

pub type Place = (f64, f64);

/// A drawing is this wide and this high, whatever its shape on the page.
pub const SIDE: f64 = 1000.0;
/// How far apart, in height, two labels must be in one turn.
const LABEL_ROOM: f64 = 0.08;

/// The outline of a line through some places.
pub fn line(places: impl IntoIterator<Item = Place>) -> String {
    let mut outline = String::new();
    for (x, y) in places {
        let verb = if outline.is_empty() { 'M' } else { 'L' };
        outline += &format!("{verb}{} {}", (x * SIDE) as i32, ((1.0 - y) * SIDE) as i32);
    }
    outline
}

pub fn block((left, right): (f64, f64), (bottom, top): (f64, f64)) -> String {
    line([(left, bottom), (right, bottom), (right, top), (left, top)]) + "z"
}

/// The turn at which to name each seat's line: where it stands furthest from the others, and clear
/// of their names. `first` chooses first. A line with no room goes unnamed.
pub fn label_turns(turns: u32, first: Seat, height: impl Fn(u32, Seat) -> f64) -> Vec<(Seat, u32)> {
    let mut named: Vec<(Seat, u32)> = Vec::new();
    for seat in [first].into_iter().chain(first.others()) {
        let gap = |turn, other, at| (height(at, other) - height(turn, seat)).abs();
        let is_free = |&turn: &u32| {
            named.iter().all(|&(other, at)| at != turn || gap(turn, other, at) > LABEL_ROOM)
        };
        let clearance =
            |turn| seat.others().map(|other| gap(turn, other, turn)).fold(1.0, f64::min);
        let best =
            (1..=turns).filter(is_free).max_by(|&a, &b| clearance(a).total_cmp(&clearance(b)));
        named.extend(best.map(|turn| (seat, turn)));
    }
    named
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_measured_from_the_bottom() {
        assert_eq!(block((0.25, 0.5), (0.0, 0.75)), "M250 1000L500 1000L500 250L250 250z");
    }

    #[test]
    fn a_line_is_named_where_it_stands_apart_and_no_two_names_meet() {
        let [first, second, ..] = Seat::ALL;
        let named =
            label_turns(3, second, |turn, seat| if (turn, seat) == (2, first) { 0.9 } else { 0.1 });
        assert_eq!(named[..2], [(second, 3), (first, 2)]);
        // The five level lines have three turns between them.
        assert_eq!(named.len(), 4);
    }
}
