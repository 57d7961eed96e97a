//! Scenarios: reading an author's files, and refereeing their games.

mod audience;
mod driver;
mod lint;
mod load;
mod night;
mod person;
mod practice;
mod simulate;
mod sitting;

pub use audience::Audience;
pub use driver::play;
pub use lint::lint;
pub use load::{Finding, load, schema};
pub use person::{Front, Left};
pub use practice::{between_bots, check, greet};
pub use simulate::Tally;
pub use sitting::{Sitting, Staging};
