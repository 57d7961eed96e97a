//! What a site's pages say of its games. The command and the reader's browser both work it out here.
//!
//! [`replay`] makes a small [`Record`] of one log, which can be stored. An [`Overview`] checks the
//! records of a [`Shelf`] against each other, and gives the plain data of each [`page`].

mod address;
mod catalogue;
mod contents;
mod finding;
mod games;
mod overview;
pub mod page;
mod record;
mod sketch;
mod time;

pub use address::Address;
pub use catalogue::{Entry, Next, Settings, Shelf, read_shelves};
pub use contents::{Contents, Moment, Phrase, Quote, Row, Scene, ScriptLabel, Standings, Unit};
pub use finding::{Finding, Tally};
pub use games::{japanese, replay};
pub use overview::Overview;
pub use record::{Draft, Record, Seat, hash_of};
pub use sketch::{Ink, Label, Outline, Sketch};
pub use time::Time;
