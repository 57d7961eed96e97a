//! Land Wars, rules 1 to 3: six players fight over 127 hexes for 12 simultaneous turns, and talk
//! in public. `docs/landwars.md` gives the rules.

mod board;
pub mod bots;
mod event;
mod fallback;
mod fault;
mod full_view;
mod game;
mod hex;
mod key_moments;
mod legality;
mod outcome;
mod playable;
mod recent;
mod resolve;
pub mod results;
mod round;
mod season;
mod seat;
mod setup;
mod sheet;
mod steppable;
mod story;
pub mod transcript;
mod view;
mod view_kind;

pub use board::{Board, State, TURNS};
pub use event::{Battle, Cancellation, Event, odds};
pub use fault::{Fault, Flaw, Member};
pub use full_view::{BattleWithLosses, FullView, MapCell, SeatTotals};
pub use game::LandWars;
pub use gyoji_core::Absence;
pub use hex::{Cell, CellSet};
pub use key_moments::{Clash, KeyMoment};
pub use legality::{LegalOrders, March};
pub use outcome::{Condition, Coverage, Holdings, Outcome};
pub use playable::Start;
pub use recent::{PastBattle, PastMessage, PublicMessage};
pub use resolve::Fortune;
pub use round::{Answer, Round};
pub use season::Handover;
pub use seat::{PerSeat, Seat};
pub use setup::{Newcomer, RawBoard, Setup};
pub use sheet::{Attitude, Input, Inputs, Message, Move, Reinforcement, Sheet, limits};
pub use story::{Chapter, Story};
pub use view::{BoardCell, Front, OwnCell, Ranks, Sight, View};
pub use view_kind::ViewKind;

/// This crate's words in Japanese, as a JSON object.
pub const JAPANESE: &str = include_str!("../ja.json");
