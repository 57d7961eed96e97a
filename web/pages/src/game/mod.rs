//! One game: in a list, at the head of a page, and on a page of its own.

mod feature;
mod fixtures;
mod hexes;
mod page;
mod standings;
mod story;
mod talk;

pub use feature::{FeatureView, Role};
pub use fixtures::Fixtures;
pub use page::GameView;
pub use talk::Quotation;
