//! The one leaderboard of each game.

mod left_out;
mod pairs;
mod sides;
mod table;
mod view;

pub use left_out::LeftOutLogs;
pub use view::LeagueView;
