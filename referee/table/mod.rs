//! Refereeing one game between players that take time, cost money, and may fail.

mod charter;
mod driver;
mod landwars;
mod refereed;
mod sitting;
mod terms;
pub mod trial;

use gyoji_landwars::LandWars;

pub use charter::{Charter as CharterOf, Entry, changed_seats, seats_among, time_note};
pub use driver::{effort, play};
pub use landwars::Lineage;
pub use refereed::{Beginning, Refereed};
pub use sitting::{Sitting as SittingOf, Upshot};
pub use terms::{Money, Pace, Paused, Purse, Terms, TurnTime};

pub type Charter = CharterOf<LandWars>;
pub type Sitting = SittingOf<LandWars>;
