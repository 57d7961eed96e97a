//! Refereeing one game, of any kind, between players that take time, cost money, and may fail.

mod allowance;
mod answerers;
mod config;
mod context;
mod entry;
mod journal;
mod ledger;
pub mod practice;
mod presenter;
mod real_time;
mod run;
mod seals;
mod stop;
mod turns;
mod workload;

pub use allowance::cut_off;
pub use config::GameConfig;
pub use context::GameContext;
pub use journal::{check_free, discard};
pub use ledger::{LEAGUE_LEDGER, Ledger, SEASON_LEDGER};
pub use presenter::{Event, NextQuestion, PlainPresenter, Presenter};
pub use run::{Finished, GameRun, play_bots};
pub use workload::Workload;
