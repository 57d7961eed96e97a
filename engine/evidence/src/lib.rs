//! What Land Wars players declared, said and did, from verified logs.
//!
//! Make a [`Reading`] of each log, and then the [`Evidence`] of them all. Only players' own sheets
//! in verified, qualified games count. `docs/evidence.md` gives the methods and their limits.

mod acts;
mod admission;
mod channel;
mod cohesion;
mod highlights;
mod measures;
mod patterns;
mod rarity;
mod reading;
mod report;
mod score;
mod sequels;
mod tone;

pub use acts::{Attack, AttackResult, Chance, Declaration};
pub use admission::{LeftOut, Log};
pub use channel::{Channel, Logged};
pub use cohesion::{Cohesion, Share};
pub use highlights::{Feat, Highlight};
pub use measures::Measure;
pub use patterns::{Count, ODDS_RATIO, ONE_IN, Pattern, Sighting};
pub use reading::{Fallbacks, Reading};
pub use report::{Evidence, Game, Pair, Player};
pub use score::Score;
pub use sequels::Sequel;
pub use tone::{Excluded, Exclusion, Lean, Match, Names, Sense, Setting, Wording};
