//! The rows and columns of a matrix of players.

/// A row and a column.
pub type Place = (usize, usize);

/// Where an arrow key leads, stepping over the diagonal. `None` for another key.
pub fn step(from: Place, key: &str, side: usize) -> Option<Place> {
    let (down, across) = match key {
        "ArrowUp" => (-1, 0),
        "ArrowDown" => (1, 0),
        "ArrowLeft" => (0, -1),
        "ArrowRight" => (0, 1),
        _ => return None,
    };
    let moved = |at: usize, by: isize| at.checked_add_signed(by).filter(|&at| at < side);
    let mut places =
        (1..=2).filter_map(|steps| moved(from.0, steps * down).zip(moved(from.1, steps * across)));
    Some(places.find(|(row, column)| row != column).unwrap_or(from))
}

/// Gives a row to a player. If it had another, the two rows change places.
pub fn seat(shown: &mut [usize], row: usize, player: usize) {
    match shown.iter().position(|&other| other == player) {
        Some(other) => shown.swap(row, other),
        None => shown[row] = player,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_step_over_the_diagonal_and_stop_at_the_edge() {
        assert_eq!(step((0, 1), "ArrowDown", 6), Some((2, 1)));
        assert_eq!(step((0, 1), "ArrowRight", 6), Some((0, 2)));
        assert_eq!(step((0, 1), "ArrowLeft", 6), Some((0, 1)));
        assert_eq!(step((4, 5), "ArrowDown", 6), Some((4, 5)));
        assert_eq!(step((0, 1), "Enter", 6), None);
    }

    #[test]
    fn no_player_has_two_rows() {
        let mut shown = [0, 1, 2];
        seat(&mut shown, 0, 7);
        seat(&mut shown, 2, 7);
        assert_eq!(shown, [2, 1, 7]);
    }
}
