//! A script's colours, as classes. Each sets `--paint`, `--on` for what stands on that, and
//! `--lettering` for text of that colour on the paper.

use gyoji_script::picture::Color;
use gyoji_web_kit::tr;

pub fn class(color: Option<Color>) -> String {
    match color {
        None => "paint plain".into(),
        Some(Color::Seat(seat)) => format!("paint of-seat s{seat}"),
        Some(named) => format!("paint {named:?}").to_lowercase(),
    }
}

/// For a screen reader.
pub fn name(color: Color) -> String {
    match color {
        Color::Black => tr!("black"),
        Color::White => tr!("white"),
        Color::Gray => tr!("gray"),
        Color::Red => tr!("red"),
        Color::Orange => tr!("orange"),
        Color::Yellow => tr!("yellow"),
        Color::Green => tr!("green"),
        Color::Blue => tr!("blue"),
        Color::Purple => tr!("purple"),
        Color::Brown => tr!("brown"),
        Color::Seat(seat) => tr!("seat {0}'s", seat),
    }
}
