//! A player's own page.

mod career;
mod page;
mod trend;

pub use page::PlayerView;
