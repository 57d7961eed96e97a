//! Numbers in words and signs.

use gyoji_landwars::TURNS;
use gyoji_luck::{Estimate, Share};

/// Rounding never makes a thing impossible or certain, and neither do playouts.
pub fn percent(share: f64) -> String {
    match points(share) {
        ..=0 => "<1%".into(),
        100.. => ">99%".into(),
        points => format!("{points}%"),
    }
}

pub fn chance(share: Share) -> String {
    percent(share.value())
}

/// The end of the game is a fact, and no estimate.
pub fn chance_after(turn: u32, share: Share) -> String {
    if turn == TURNS { format!("{}%", points(share.value())) } else { chance(share) }
}

/// In percentage points.
pub fn points(share: f64) -> i32 {
    (share * 100.0).round() as i32
}

pub fn signed(number: i32) -> String {
    format!("{}{}", sign(number), number.abs())
}

/// To one decimal place, without its sign.
pub fn decimal(number: f64) -> String {
    let tenths = (number.abs() * 10.0).round() as u32;
    format!("{}.{}", tenths / 10, tenths % 10)
}

pub fn signed_decimal(number: f64) -> String {
    format!("{}{}", sign((number * 10.0).round() as i32), decimal(number))
}

/// A margin in whole points, rounded up.
pub fn margin(estimate: Estimate) -> i32 {
    (estimate.margin * 100.0).ceil() as i32
}

pub fn thousands(number: u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

fn sign(number: i32) -> &'static str {
    match number {
        ..0 => "−",
        0 => "",
        1.. => "+",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_end_of_the_game_is_certain() {
        let [never, always] = [0, 2000].map(|count| Share { count, of: 2000 });
        assert_eq!([never, always].map(|it| chance_after(TURNS - 1, it)), ["<1%", ">99%"]);
        assert_eq!([never, always].map(|it| chance_after(TURNS, it)), ["0%", "100%"]);
    }

    #[test]
    fn what_rounds_to_nothing_has_no_sign_and_a_margin_is_rounded_up() {
        assert_eq!([-0.04, -0.26, 1.0].map(signed_decimal), ["0.0", "−0.3", "+1.0"]);
        assert_eq!([-3, 0, 3].map(signed), ["−3", "0", "+3"]);
        assert_eq!(margin(Estimate { mean: 0.0, margin: 0.011 }), 2);
        assert_eq!([999, 2000, 1_000_005].map(thousands), ["999", "2,000", "1,000,005"]);
    }
}
