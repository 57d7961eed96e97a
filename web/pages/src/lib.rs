//! The pages of a site. The command draws them ahead of time, and the browser draws them again
//! from its own results. They show what `gyoji-summary` gives, and know no game's rules.

// The command is built without `erase_components`, so there a view's type is as deep as its markup.
#![recursion_limit = "256"]

mod archive;
mod check;
mod citation;
mod drawer;
mod drawing;
mod faults;
mod folded;
mod frame;
mod front;
mod game;
mod league;
mod links;
mod part;
mod player;
mod published;
mod timeline;
mod words;

#[cfg(not(target_arch = "wasm32"))]
mod ahead;
#[cfg(target_arch = "wasm32")]
pub mod survey;

pub use archive::ArchiveView;
pub use check::{Check, CheckStatus, Checking};
pub use citation::Citation;
pub use drawer::Drawer;
pub use faults::Faults;
pub use frame::{About, Footer, Frame, Masthead};
pub use front::{FrontView, PlanDetails, coverage};
pub use game::GameView;
pub use league::{LeagueView, LeftOutLogs};
pub use links::{Go, Links, Opened, PIN_NAMES, pin_values, pins_from};
pub use part::{Part, piece};
pub use player::PlayerView;
pub use published::{Published, describe, site_title};
pub use timeline::TimelineView;
#[cfg(not(target_arch = "wasm32"))]
pub use {
    ahead::{Drawn, draw, feed_entry},
    drawing::{picture, preview},
};
