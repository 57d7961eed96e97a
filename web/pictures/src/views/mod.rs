//! A picture, as components.

mod block;
mod canvas;
mod cards;
mod dice;
mod grid;
mod paint;
mod piece;
mod scores;
mod seats;
mod shapes;
mod table;

pub use block::Painter;
pub use canvas::Canvas;
pub use scores::Scores;
pub use seats::{Names, Seated};
